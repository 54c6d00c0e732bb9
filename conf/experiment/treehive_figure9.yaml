# TreeHive, Figure 9: F1 from one balancing to the next, as lines.
title: "TreeHive, Figure 9: F1 by balancing"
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
  metrics: [f1_macro]
  percent: true
  lines_along: balancing

published:
  - {row: [cic_ddos2019, undersample], f1_macro: 60}
  # That figure plus the stated gains of 32 and 35.
  - {row: [cic_ddos2019, smote], f1_macro: 92, derived: true}
  - {row: [cic_ddos2019, informative], f1_macro: 95, derived: true}

notes:
  - Published figures are those in the paper's text, not in the cells of its tables.
  - The paper does not say how it averages over classes. Ours are macro averages.
  - On NSL-KDD the paper's protocol scores Test-21, and the leak-free one Test+.
