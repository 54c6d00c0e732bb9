# TreeHive, Figure 9: F1 from one balancing to the next, as lines.
title: "TreeHive, Figure 9: F1 by balancing"
extends: treehive_table7

table:
  rows: [dataset, balancing]
  metrics: [f1_weighted, f1_macro]
  percent: true
  lines_along: balancing

published:
  - {row: [cic_ddos2019, undersample], f1_weighted: 60}
  # That figure plus the stated gains of 32 and 35.
  - {row: [cic_ddos2019, smote], f1_weighted: 92, derived: true}
  - {row: [cic_ddos2019, informative], f1_weighted: 95, derived: true}

notes:
  - Published figures are those in the paper's text, not in the cells of its tables.
  - >-
    The paper does not say how it averages over classes. Its figures lie close to its accuracies,
    so they stand beside our weighted averages.
  - On NSL-KDD the paper's protocol scores Test-21, and the leak-free one Test+.
