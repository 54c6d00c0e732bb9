# HCNN, Table 5: its scores at 5 classes.
title: "HCNN, Table 5: 5 classes"
extends: hcnn_table3

table:
  rows: [level, metric]
  levels: [category]
  metrics: [accuracy, precision_macro, recall_macro, f1_macro]
  percent: true

published:
  - {row: [category], accuracy: 100, precision_macro: 100, recall_macro: 99, f1_macro: 99}

notes:
  - The table's other rows quote other papers, and are not run here.
  - The paper does not say how it averages over classes. Ours are macro averages.
