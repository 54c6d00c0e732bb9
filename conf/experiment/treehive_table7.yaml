# TreeHive, Table 7: TreeHive under the paper's three balancings.
title: "TreeHive, Table 7: three balancings"
extends: treehive_table3

grids:
  - dataset: [nsl_kdd, unsw_nb15, cic_ids2017, cse_cic_ids2018, cic_ddos2019]
    balancing: [undersample, smote, informative]
    model: treehive
    eval: [treehive_paper, auto]

table:
  rows: [dataset, balancing]
  metrics: [accuracy, precision_weighted, recall_weighted, f1_weighted,
            precision_macro, recall_macro, f1_macro]
  percent: true

published:
  - {row: [nsl_kdd, informative], accuracy: 99.96}
  - {row: [unsw_nb15, informative], accuracy: 85.65}
  - {row: [cic_ids2017, informative], accuracy: 99.83}
  - {row: [cse_cic_ids2018, informative], accuracy: 99.77}
  - {row: [cic_ddos2019, informative], accuracy: 95.54}
  - row: [cic_ddos2019, undersample]
    accuracy: 60.32
    precision_weighted: 61
    recall_weighted: 60
    f1_weighted: 60
  # The undersampling figures plus the stated gains of 32.73, 31, 32 and 32.
  - row: [cic_ddos2019, smote]
    accuracy: 93.05
    precision_weighted: 92
    recall_weighted: 92
    f1_weighted: 92
    derived: true
  # The undersampling figures plus the stated gains of 33, 34 and 35.
  - row: [cic_ddos2019, informative]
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
