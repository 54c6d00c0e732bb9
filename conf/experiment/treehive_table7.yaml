# TreeHive, Table 7: TreeHive under the paper's three balancings.
title: "TreeHive, Table 7: three balancings"
citation: >-
  Sobhani, Rodela, Farid, "Adaptive TreeHive: Ensemble of trees for enhancing imbalanced intrusion
  classification", PLoS One 20(9): e0331307, 2025.

grids:
  - dataset: &datasets [nsl_kdd, unsw_nb15, cic_ids2017, cse_cic_ids2018, cic_ddos2019]
    balancing: [undersample, smote]
    model: treehive
    eval: treehive_paper
  - dataset: *datasets
    balancing: informative
    model: treehive
    eval: treehive_paper
    eval.test_share: 0.2 # the text says 70/30, but the paper's CIC row counts are 80/20
  - {dataset: *datasets, balancing: [undersample, smote, informative], model: treehive, eval: auto}

table:
  rows: [dataset, balancing]
  metrics: [accuracy, precision_macro, recall_macro, f1_macro]
  percent: true

published:
  - {row: [nsl_kdd, informative], accuracy: 99.96}
  - {row: [unsw_nb15, informative], accuracy: 85.65}
  - {row: [cic_ids2017, informative], accuracy: 99.83}
  - {row: [cse_cic_ids2018, informative], accuracy: 99.77}
  - {row: [cic_ddos2019, informative], accuracy: 95.54}
  - row: [cic_ddos2019, undersample]
    accuracy: 60.32
    precision_macro: 61
    recall_macro: 60
    f1_macro: 60
  # The undersampling figures plus the stated gains of 32.73, 31, 32 and 32.
  - row: [cic_ddos2019, smote]
    accuracy: 93.05
    precision_macro: 92
    recall_macro: 92
    f1_macro: 92
    derived: true
  # The undersampling figures plus the stated gains of 33, 34 and 35.
  - row: [cic_ddos2019, informative]
    precision_macro: 94
    recall_macro: 94
    f1_macro: 95
    derived: true

notes:
  - Published figures are those in the paper's text, not in the cells of its tables.
  - >-
    TreeHive's accuracies on informative instances are the abstract's. For the three CIC datasets
    the results section gives 99.85, 99.78 and 98.63.
  - The paper does not say how it averages over classes. Ours are macro averages.
  - On NSL-KDD the paper's protocol scores Test-21, and the leak-free one Test+.
