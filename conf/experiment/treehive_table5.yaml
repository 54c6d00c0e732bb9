# TreeHive, Table 5: four ensembles on five datasets, after random undersampling.
title: "TreeHive, Table 5: random undersampling"
extends: treehive_table3

grids:
  - dataset: [nsl_kdd, unsw_nb15, cic_ids2017, cse_cic_ids2018, cic_ddos2019]
    balancing: undersample
    model: [treehive_paper/random_forest, treehive_paper/adaboost, bagging, treehive]
    eval: [treehive_paper, auto]

table:
  rows: [dataset, model]
  metrics: [accuracy, precision_weighted, recall_weighted, f1_weighted,
            precision_macro, recall_macro, f1_macro]
  percent: true

published:
  - row: [cic_ddos2019, treehive]
    accuracy: 60.32
    precision_weighted: 61
    recall_weighted: 60
    f1_weighted: 60

notes:
  - Published figures are those in the paper's text, not in the cells of its tables.
  - The paper's forest leads TreeHive by 0.8935 points on NSL-KDD and by 0.57 on UNSW-NB15.
  - >-
    The paper does not say how it averages over classes. Its figures lie close to its accuracies,
    so they stand beside our weighted averages.
  - On NSL-KDD the paper's protocol scores Test-21, and the leak-free one Test+.
