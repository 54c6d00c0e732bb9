# HCNN, Table 4: its scores at 2 classes.
title: "HCNN, Table 4: 2 classes"
extends: hcnn_table3

table:
  rows: [level, metric]
  levels: [binary]
  metrics: [accuracy, precision_macro, recall_macro, f1_macro]
  percent: true

published:
  - {row: [binary], accuracy: 100, precision_macro: 100, recall_macro: 100, f1_macro: 100}

notes:
  - The table's other rows quote other papers, and are not run here.
  - The paper does not say how it averages over classes. Ours are macro averages.
