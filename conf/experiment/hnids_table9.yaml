# HNIDS, Table 9: HNIDS and six baselines on NSL-KDD, five classes.
title: "HNIDS, Table 9: NSL-KDD, five classes"
extends: hnids_table8

grids:
  - dataset: nsl_kdd
    dataset.level: category
    balancing: none # ours: the abstract speaks of balancing, and the method describes none
    model: [svm, lda, random_forest, naive_bayes, cart, logistic, hnids]
    eval: [hnids_paper, auto]

table:
  rows: [model]
  metrics: [accuracy, f1_macro, detection_rate, false_alarm_rate]
  percent: true
  decimals: 3

published:
  - {row: [svm], accuracy: 84.171}
  - {row: [lda], accuracy: 82.814}
  - {row: [random_forest], accuracy: 82.898}
  - {row: [naive_bayes], accuracy: 86.771}
  - {row: [cart], accuracy: 83.252}
  - {row: [logistic], accuracy: 80.124}
  - {row: [hnids], accuracy: 88.149}

notes:
  - >-
    Only accuracy is compared. The paper's other columns contradict each other: its TPR differs
    from its recall, and its false-alarm rate from its FPR. Ours follow the standard definitions.
  - The paper's protocol scores a random 30% of Train+, and the leak-free one Test+.
