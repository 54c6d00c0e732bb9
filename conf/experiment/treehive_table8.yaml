# TreeHive, Table 8: TreeHive against BiLSTM and CNN-GRU.
title: "TreeHive, Table 8: against neural models"
extends: treehive_table3

grids:
  - dataset: [nsl_kdd, unsw_nb15, cic_ids2017, cse_cic_ids2018, cic_ddos2019]
    balancing: informative
    model: [bilstm, cnn_gru, treehive]
    eval: [treehive_paper, auto]

table:
  rows: [dataset, model]
  metrics: [accuracy, precision_weighted, recall_weighted, f1_weighted,
            precision_macro, recall_macro, f1_macro]
  percent: true

published:
  - {row: [nsl_kdd, treehive], accuracy: 99.96}
  - {row: [unsw_nb15, treehive], accuracy: 85.65}
  - {row: [cic_ids2017, treehive], accuracy: 99.83}
  - {row: [cse_cic_ids2018, treehive], accuracy: 99.77}
  - {row: [cic_ddos2019, treehive], accuracy: 95.54}
  # TreeHive's accuracy less its stated lead of 5.16, 2.61 and 2.95.
  - {row: [unsw_nb15, cnn_gru], accuracy: 80.49, derived: true}
  - {row: [cic_ids2017, cnn_gru], accuracy: 97.22, derived: true}
  - {row: [cic_ddos2019, cnn_gru], accuracy: 92.59, derived: true}
  # The undersampling figures plus the stated gains of 33, 34 and 35.
  - row: [cic_ddos2019, treehive]
    precision_weighted: 94
    recall_weighted: 94
    f1_weighted: 95
    derived: true

notes:
  - Published figures are those in the paper's text, not in the cells of its tables.
  - >-
    TreeHive's accuracies on informative instances are the abstract's. For the three CIC datasets
    the results section gives 99.85, 99.78 and 98.63.
  - >-
    The paper does not say how it averages over classes. Its figures lie close to its accuracies,
    so they stand beside our weighted averages.
  - On NSL-KDD the paper's protocol scores Test-21, and the leak-free one Test+.
