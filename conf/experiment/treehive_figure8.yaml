# TreeHive, Figure 8: accuracy beside the training size that each balancing gives.
title: "TreeHive, Figure 8: accuracy and training size"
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
  metrics: [accuracy, fit_rows]
  percent: true
  lines_along: balancing

published:
  - {row: [nsl_kdd, informative], accuracy: 99.96, fit_rows: 63103}
  - {row: [unsw_nb15, informative], accuracy: 85.65, fit_rows: 320000}
  - {row: [cic_ids2017, informative], accuracy: 99.83, fit_rows: 368980}
  - {row: [cse_cic_ids2018, informative], accuracy: 99.77, fit_rows: 1274519}
  - {row: [cic_ddos2019, informative], accuracy: 95.54, fit_rows: 45731}
  - {row: [cic_ddos2019, undersample], accuracy: 60.32}
  - {row: [cic_ddos2019, smote], accuracy: 93.05, derived: true} # the stated gain is 32.73

notes:
  - Published figures are those in the paper's text, not in the cells of its tables.
  - >-
    TreeHive's accuracies on informative instances are the abstract's. For the three CIC datasets
    the results section gives 99.85, 99.78 and 98.63.
  - Our row counts include SMOTE's rows. The paper's may not, at least on the CIC datasets.
  - On NSL-KDD the paper's protocol scores Test-21, and the leak-free one Test+.
