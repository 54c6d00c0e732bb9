# TreeHive, Table 4: four ensembles on five datasets, after SMOTE.
title: "TreeHive, Table 4: SMOTE"
extends: treehive_table3

grids:
  - dataset: [nsl_kdd, unsw_nb15, cic_ids2017, cse_cic_ids2018, cic_ddos2019]
    balancing: smote
    model: [treehive_paper/random_forest, treehive_paper/adaboost, bagging, treehive]
    eval: [treehive_paper, auto]

table:
  rows: [dataset, model]
  metrics: [accuracy, precision_weighted, recall_weighted, f1_weighted,
            precision_macro, recall_macro, f1_macro]
  percent: true

published:
  # The undersampling figures plus the stated gains of 32.73, 31, 32 and 32.
  - row: [cic_ddos2019, treehive]
    accuracy: 93.05
    precision_weighted: 92
    recall_weighted: 92
    f1_weighted: 92
    derived: true

notes:
  - Published figures are those in the paper's text, not in the cells of its tables.
  - >-
    The paper does not say how it averages over classes. Its figures lie close to its accuracies,
    so they stand beside our weighted averages.
  - On NSL-KDD the paper's protocol scores Test-21, and the leak-free one Test+.
