# HCNN, Table 6: its scores at 11 classes.
title: "HCNN, Table 6: 11 classes"
extends: hcnn_table3

table:
  rows: [level, metric]
  levels: [attack]
  metrics: [accuracy, precision_macro, recall_macro, f1_macro]
  percent: true

published:
  - {row: [attack], accuracy: 100, precision_macro: 99, recall_macro: 97, f1_macro: 98}

notes:
  - The table's other rows quote other papers, and are not run here.
  - The paper does not say how it averages over classes. Ours are macro averages.
