# TreeHive, Table 3: the five datasets. The paper's other presets extend this one.
title: "TreeHive, Table 3: the datasets"
citation: >-
  Sobhani, Rodela, Farid, "Adaptive TreeHive: Ensemble of trees for enhancing imbalanced intrusion
  classification", PLoS One 20(9): e0331307, 2025.

# The text's 160k, 257k, 2.3M, 6.6M and 431K rows are those of these editions.
data:
  nsl_kdd: {edition: txt, rows: [160367, 148517], features: 42}
  unsw_nb15: {edition: partition, rows: 257673}
  cic_ids2017: {edition: parquet, rows: 2313810}
  cse_cic_ids2018: {edition: parquet, rows: 6659532}
  cic_ddos2019: {edition: parquet, rows: 431371}

settings:
  - {when: {model: treehive}, set: {model.score_on: training}}
  # The text says 70/30, but the paper's CIC row counts are 80/20.
  - {when: {balancing: informative, eval: treehive_paper}, set: {eval.test_share: 0.2}}
  # Each budget is the share of its rows that the paper kept. Here, 63,103 of Train+'s 125,973.
  - {when: {balancing: informative, dataset: nsl_kdd}, set: {balancing.budget: 0.500925}}
  # Five times the 33,339 test rows. The 320,000 training rows exceed the dataset, so hold SMOTE's.
  - {when: {balancing: informative, dataset: unsw_nb15}, set: {balancing.budget: 0.646925}}
  # Training and test rows together: 368,980 + 92,246; 1,274,519 + 318,629; 45,731 + 11,433.
  - {when: {balancing: informative, dataset: cic_ids2017}, set: {balancing.budget: 0.199336}}
  - {when: {balancing: informative, dataset: cse_cic_ids2018}, set: {balancing.budget: 0.239228}}
  - {when: {balancing: informative, dataset: cic_ddos2019}, set: {balancing.budget: 0.132517}}

grids:
  - dataset: [nsl_kdd, unsw_nb15, cic_ids2017, cse_cic_ids2018, cic_ddos2019]
    balancing: informative
    model: treehive
    eval: [treehive_paper, auto]

table:
  rows: [dataset]
  metrics: [rows_read, features, classes, train_rows, fit_rows, test_rows]

published:
  - {row: [nsl_kdd], rows_read: 160000, features: 42, classes: 5, train_rows: 63103, test_rows: 11850}
  - {row: [unsw_nb15], rows_read: 257000, classes: 10, fit_rows: 320000, test_rows: 33339}
  - {row: [cic_ids2017], rows_read: 2300000, train_rows: 368980, test_rows: 92246}
  - row: [cse_cic_ids2018]
    rows_read: 6600000
    classes: 15
    train_rows: 1274519
    test_rows: 318629
  - {row: [cic_ddos2019], rows_read: 431000, train_rows: 45731, test_rows: 11433}

notes:
  - Published figures are those in the paper's text, which rounds the datasets' sizes.
  - >-
    fit_rows includes SMOTE's rows, and train_rows does not. Leak-free, train_rows is counted before
    the sampler selects.
  - On NSL-KDD our train_rows includes Test+'s 22,544 rows, and the paper's figure does not.
