# Raw multi-class baselines, Figure 5: F1 by class.
title: "Raw multi-class baselines, Figure 5: F1 by class"
extends: multiclass_table3

table:
  rows: [model, class]
  metrics: [f1]
  percent: true
  panels: bars

published:
  - {row: [logistic, Benign], f1: 91.62}
  - {row: [logistic, Bot], f1: 0}
  - {row: [logistic, Heartbleed (2017)], f1: 0}
  - {row: [logistic, Infiltration (2017)], f1: 0}
  - {row: [logistic, Port Scan (2017)], f1: 0}
  - {row: [logistic, SSH Brute Force (2017)], f1: 0}
  - {row: [logistic, FTP Brute Force (2017)], f1: 0}
  - {row: [logistic, DoS Slowloris (2017)], f1: 0.18}
  - {row: [logistic, DoS Slowloris (2018)], f1: 40.73}
  - {row: [logistic, DDoS LOIC HTTP (2017)], f1: 54.25}
  - {row: [logistic, DDoS LOIC UDP (2018)], f1: 70.53}
  - {row: [multiclass_paper/cart, Infiltration (2017)], f1: 68.96}
  - {row: [multiclass_paper/cart, Web SQL Injection (2017)], f1: 85.71}
  - {row: [multiclass_paper/cart, Web SQL Injection (2018)], f1: 77.08}
  - {row: [multiclass_paper/id3, Heartbleed (2017)], f1: 0}
  - {row: [multiclass_paper/id3, Web SQL Injection (2017)], f1: 0}
  - {row: [multiclass_paper/id3, Web SQL Injection (2018)], f1: 0}
  - {row: [multiclass_paper/id3, Infiltration (2018)], f1: 11.09}
  - {row: [multiclass_paper/random_forest, Infiltration (2018)], f1: 13.45}
  - {row: [multiclass_paper/random_forest, SSH Brute Force (2017)], f1: 99.99}
  - {row: [dense, Benign], f1: 90.81}

notes:
  - Published figures are those in the paper's text. The spelling of a label there tells its year.
