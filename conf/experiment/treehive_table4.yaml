# TreeHive, Table 4: four ensembles on five datasets, after SMOTE.
title: "TreeHive, Table 4: SMOTE"
citation: >-
  Sobhani, Rodela, Farid, "Adaptive TreeHive: Ensemble of trees for enhancing imbalanced intrusion
  classification", PLoS One 20(9): e0331307, 2025.

grids:
  - dataset: &datasets [nsl_kdd, unsw_nb15, cic_ids2017, cse_cic_ids2018, cic_ddos2019]
    balancing: smote
    model: &models [treehive_paper/random_forest, treehive_paper/adaboost, bagging, treehive]
    eval: treehive_paper
  - {dataset: *datasets, balancing: smote, model: *models, eval: auto}

table:
  rows: [dataset, model]
  metrics: [accuracy, precision_macro, recall_macro, f1_macro]
  percent: true

published:
  # The undersampling figures plus the stated gains of 32.73, 31, 32 and 32.
  - row: [cic_ddos2019, treehive]
    accuracy: 93.05
    precision_macro: 92
    recall_macro: 92
    f1_macro: 92
    derived: true

notes:
  - Published figures are those in the paper's text, not in the cells of its tables.
  - The paper does not say how it averages over classes. Ours are macro averages.
  - On NSL-KDD the paper's protocol scores Test-21, and the leak-free one Test+.
