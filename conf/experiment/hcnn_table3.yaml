# HCNN, Table 3: MCC and kappa at each level of the hierarchy.
title: "HCNN, Table 3: MCC and kappa by level"
citation: >-
  Negera, Schwenker, Feyisa, Debelee, Melaku, "Hierarchical Classification of Botnet Using
  Lightweight CNN", Applied Sciences 14(10): 3966, 2024.

data: # the text rounds the rows to 72 million
  bot_iot: {edition: full, rows: 73370443, features: 26}

grids:
  - {dataset: bot_iot, balancing: none, model: hcnn, eval: [hcnn_paper, auto]}

table:
  rows: [level, metric]
  levels: [binary, category, attack]
  metrics: [mcc, kappa]
  decimals: 3

published:
  - {row: [binary], mcc: 0.992, kappa: 0.992}
  - {row: [category], mcc: 1.00, kappa: 1.00}
  - {row: [attack], mcc: 0.998, kappa: 0.998}
