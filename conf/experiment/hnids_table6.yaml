# HNIDS, Table 6: NSL-KDD's rows, benign and attack.
title: "HNIDS, Table 6: NSL-KDD's rows, benign and attack"
extends: hnids_table8

grids:
  - dataset: nsl_kdd
    dataset.level: binary
    balancing: none
    model: majority # only the rows are counted
    eval: official
    eval.test: [test_plus, test_21]

table:
  rows: [eval.test, class]
  metrics: [support, train_support]

published:
  - {row: [test_plus, Normal], support: 22544, train_support: 67343}
  - {row: [test_plus, Attack], support: 9711, train_support: 58630}
  - {row: [test_21, Normal], support: 2125, train_support: 67343}
  - {row: [test_21, Attack], support: 9698, train_support: 58630}

notes:
  - >-
    The figures are as printed. The row of Test+ is shifted by one column, and Test-21's do not add
    up to its 11,850.
  - support counts the test file's rows, and train_support those of Train+.
