# HCNN, Table 4: its scores at 2 classes.
title: "HCNN, Table 4: 2 classes"
citation: >-
  Negera, Schwenker, Feyisa, Debelee, Melaku, "Hierarchical Classification of Botnet Using
  Lightweight CNN", Applied Sciences 14(10): 3966, 2024.

grids:
  - {dataset: bot_iot, balancing: none, model: hcnn, eval: [hcnn_paper, auto]}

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
