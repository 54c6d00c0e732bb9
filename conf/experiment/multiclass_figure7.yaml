# Raw multi-class baselines, Figures 6 and 7: F1 against test rows.
title: "Raw multi-class baselines, Figures 6 and 7: F1 against test rows"
extends: multiclass_table3

table:
  rows: [model, class]
  metrics: [f1, support]
  percent: true
  panels: against_support

published:
  - {row: [multiclass_paper/cart, Infiltration (2017)], f1: 68.96, support: 17}
  - {row: [multiclass_paper/cart, Web SQL Injection (2017)], f1: 85.71, support: 7}
  - {row: [multiclass_paper/cart, Web XSS (2018)], support: 100}
  - {row: [multiclass_paper/id3, Infiltration (2018)], f1: 11.09}
  - {row: [multiclass_paper/random_forest, Infiltration (2018)], f1: 13.45}

notes:
  - Published figures are those in the paper's text. The spelling of a label there tells its year.
