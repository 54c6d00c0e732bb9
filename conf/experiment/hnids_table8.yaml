# HNIDS, Table 8: HNIDS and six baselines on NSL-KDD, benign against attack.
title: "HNIDS, Table 8: NSL-KDD, benign against attack"
citation: >-
  "A Hybrid Intrusion Detection Model Using EGA-PSO and Improved Random Forest Method",
  Sensors 22(16), 2022.

data: # Train+ alone, with Test+, and with Test-21
  nsl_kdd: {edition: txt, rows: [125973, 148517, 137823], features: 41}

settings:
  - {when: {model: [random_forest, hnids]}, set: {+model.count_votes: true}}

grids:
  - dataset: nsl_kdd
    dataset.level: binary
    balancing: none # ours: the abstract speaks of balancing, and the method describes none
    model: [svm, lda, random_forest, naive_bayes, cart, logistic, hnids]
    eval: [hnids_paper, auto]

table:
  rows: [model]
  metrics: [accuracy, f1_macro, detection_rate, false_alarm_rate]
  percent: true
  decimals: 3

published:
  - {row: [svm], accuracy: 87.798}
  - {row: [lda], accuracy: 91.568}
  - {row: [random_forest], accuracy: 97.498}
  - {row: [naive_bayes], accuracy: 94.657}
  - {row: [cart], accuracy: 94.592}
  - {row: [logistic], accuracy: 92.314}
  - {row: [hnids], accuracy: 98.979}

notes:
  - >-
    Only accuracy is compared. The paper's other columns contradict each other: its TPR differs
    from its recall, and its false-alarm rate from its FPR. Ours follow the standard definitions.
  - The paper's protocol scores a random 30% of Train+, and the leak-free one Test+.
