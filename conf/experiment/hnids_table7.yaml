# HNIDS, Table 7: NSL-KDD's rows by category.
title: "HNIDS, Table 7: NSL-KDD's rows by category"
extends: hnids_table8

grids:
  - dataset: nsl_kdd
    dataset.level: category
    balancing: none
    model: majority # only the rows are counted
    eval: official
    eval.test: [test_plus, test_21]

table:
  rows: [eval.test, class]
  metrics: [support, train_support]

published:
  - {row: [test_plus, Normal], support: 9711, train_support: 67343}
  - {row: [test_plus, DoS], support: 7460, train_support: 45927}
  - {row: [test_plus, Probe], support: 2421, train_support: 11656}
  - {row: [test_plus, R2L], support: 2885, train_support: 995}
  - {row: [test_plus, U2R], support: 67, train_support: 52}
  - {row: [test_21, Normal], support: 2125, train_support: 67343}
  - {row: [test_21, DoS], support: 4344, train_support: 45927}
  - {row: [test_21, Probe], support: 2421, train_support: 11656}
  - {row: [test_21, R2L], support: 2885, train_support: 995}
  - {row: [test_21, U2R], support: 67, train_support: 52}

notes:
  - The figures are as printed. Test-21's do not add up to its 11,850.
  - support counts the test file's rows, and train_support those of Train+.
