# TreeHive, Figures 3 to 7: its scores by class, on informative instances.
title: "TreeHive, Figures 3 to 7: scores by class"
extends: treehive_table3

table:
  rows: [dataset, class]
  metrics: [f1, precision, recall, roc_auc, support]
  decimals: 4

published:
  - {row: [nsl_kdd, U2R], f1: 1, precision: 1, recall: 1, roc_auc: 1, support: 67}
  - {row: [unsw_nb15, Worms], f1: 0.8, precision: 0.6792, recall: 0.973, support: 37}
  - {row: [unsw_nb15, Backdoor], f1: 0.4657, support: 448}
  - {row: [unsw_nb15, Analysis], f1: 0.5, support: 500}
  - {row: [unsw_nb15, Shellcode], f1: 0.7625, support: 315}
  - {row: [unsw_nb15, Reconnaissance], f1: 0.9685, support: 2070}
  - {row: [cic_ids2017, Heartbleed], f1: 1, precision: 1, recall: 1, support: 2}
  - {row: [cic_ids2017, Web SQL Injection], f1: 1, precision: 1, recall: 1, support: 4}
  - {row: [cic_ids2017, Bot], f1: 1, precision: 1, recall: 1, support: 288}
  - {row: [cic_ids2017, Infiltration], f1: 0.9231, precision: 1, recall: 0.8571, support: 7}
  - {row: [cic_ids2017, Port Scan], f1: 0.9898, precision: 0.9873, recall: 0.9923, support: 391}
  - {row: [cic_ids2017, Web XSS], f1: 0.6282, support: 131}
  - {row: [cic_ids2017, Web Brute Force], f1: 0.7844, support: 294}
  - {row: [cse_cic_ids2018, DDoS LOIC UDP], f1: 1, precision: 1, recall: 1, support: 346}
  - {row: [cse_cic_ids2018, Web Brute Force], f1: 1, precision: 1, recall: 1, support: 111}
  - {row: [cse_cic_ids2018, Web SQL Injection], f1: 0.9697, precision: 1, recall: 0.9412, support: 17}
  - {row: [cse_cic_ids2018, Web XSS], f1: 0.9535, precision: 1, recall: 0.9111, support: 45}
  - {row: [cse_cic_ids2018, DoS SlowHTTPTest], f1: 0.8696, support: 12}
  - {row: [cse_cic_ids2018, FTP Brute Force], f1: 0.9524, support: 10}
  - {row: [cic_ddos2019, NetBIOS], f1: 0.7619, precision: 0.8, recall: 0.7273, support: 11}
  - {row: [cic_ddos2019, UDPLag], f1: 0.6293, recall: 0.5328, support: 137}
  - {row: [cic_ddos2019, Portmap], f1: 0.6473, recall: 0.8211, support: 95}

notes:
  - Published figures are those in the paper's text. Each run has its confusion_matrix.png.
  - On NSL-KDD the paper's protocol scores Test-21, and the leak-free one Test+.
