# TreeHive, Table 5: four ensembles on five datasets, after random undersampling.
title: "TreeHive, Table 5: random undersampling"
citation: >-
  Sobhani, Rodela, Farid, "Adaptive TreeHive: Ensemble of trees for enhancing imbalanced intrusion
  classification", PLoS One 20(9): e0331307, 2025.

grids:
  - dataset: &datasets [nsl_kdd, unsw_nb15, cic_ids2017, cse_cic_ids2018, cic_ddos2019]
    balancing: undersample
    model: &models [treehive_paper/random_forest, treehive_paper/adaboost, bagging, treehive]
    eval: treehive_paper
  - {dataset: *datasets, balancing: undersample, model: *models, eval: auto}

table:
  rows: [dataset, model]
  metrics: [accuracy, precision_macro, recall_macro, f1_macro]
  percent: true

published:
  - row: [cic_ddos2019, treehive]
    accuracy: 60.32
    precision_macro: 61
    recall_macro: 60
    f1_macro: 60

notes:
  - Published figures are those in the paper's text, not in the cells of its tables.
  - The paper's forest leads TreeHive by 0.8935 points on NSL-KDD and by 0.57 on UNSW-NB15.
  - The paper does not say how it averages over classes. Ours are macro averages.
  - On NSL-KDD the paper's protocol scores Test-21, and the leak-free one Test+.
