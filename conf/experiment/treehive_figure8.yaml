# TreeHive, Figure 8: accuracy beside the training size that each balancing gives.
title: "TreeHive, Figure 8: accuracy and training size"
extends: treehive_table7

table:
  rows: [dataset, balancing]
  metrics: [accuracy, fit_rows]
  percent: true
  lines_along: balancing

published:
  - {row: [nsl_kdd, informative], accuracy: 99.96}
  - {row: [unsw_nb15, informative], accuracy: 85.65, fit_rows: 320000}
  - {row: [cic_ids2017, informative], accuracy: 99.83}
  - {row: [cse_cic_ids2018, informative], accuracy: 99.77}
  - {row: [cic_ddos2019, informative], accuracy: 95.54}
  - {row: [cic_ddos2019, undersample], accuracy: 60.32}
  - {row: [cic_ddos2019, smote], accuracy: 93.05, derived: true} # the stated gain is 32.73

notes:
  - Published figures are those in the paper's text, not in the cells of its tables.
  - >-
    TreeHive's accuracies on informative instances are the abstract's. For the three CIC datasets
    the results section gives 99.85, 99.78 and 98.63.
  - fit_rows includes SMOTE's rows. treehive_table3 has the paper's counts of real rows.
  - On NSL-KDD the paper's protocol scores Test-21, and the leak-free one Test+.
