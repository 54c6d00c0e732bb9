# HCNN, Section 3.2: the parameters of the hierarchical network and of the flat ones.
title: "HCNN, Section 3.2: parameters"
extends: hcnn_vs_flat

table:
  rows: [level, model]
  levels: [attack]
  metrics: [parameters]

published:
  - {row: [attack, hcnn], parameters: 1790}
  - {row: [binary, cnn], parameters: 882}
  - {row: [category, cnn], parameters: 933}
  - {row: [attack, cnn], parameters: 1035}
