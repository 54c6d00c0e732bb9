# Raw multi-class baselines, Figure 8: what each attack was taken for.
title: "Raw multi-class baselines, Figure 8: what each attack was taken for"
extends: multiclass_table3

table:
  rows: [model, class]
  metrics: [recall, share_called_benign]
  percent: true
  panels: outcomes

published:
  # Of 17 rows, 6 were called benign and 1 another attack.
  - row: [multiclass_paper/cart, Infiltration (2017)]
    recall: 58.82
    share_called_benign: 35.29
    derived: true
  - {row: [multiclass_paper/id3, Infiltration (2018)], share_called_benign: 89.57}

notes:
  - Published figures are those in the paper's text. The spelling of a label there tells its year.
