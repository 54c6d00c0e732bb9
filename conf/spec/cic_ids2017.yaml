extends: cicflowmeter
source: MachineLearningCSV.zip or GeneratedLabelledFlows.zip from unb.ca/cic/datasets/ids-2017.html
citation: Sharafaldin, Lashkari, Ghorbani, ICISSP 2018
kaggle: dhoogla/cicids2017
siblings: [cse_cic_ids2018, cic_ddos2019]

editions:
  publisher: {layouts: [machine_learning_cve, traffic_labelling], rows: [2830743]}
  corrected: {layouts: [corrected], rows: [2099976]}
  parquet: {layouts: [parquet], rows: [2313810]}

# An attack that CSE-CIC-IDS2018 also has bears the same name there.
classes:
  Benign: {Benign: []}
  Bot: {Bot: [Botnet]}
  Brute Force:
    FTP Brute Force: [FTP-Patator]
    SSH Brute Force: [SSH-Patator]
  DDoS:
    DDoS LOIC HTTP: [DDoS]
  DoS: {DoS GoldenEye: [], DoS Hulk: [], DoS SlowHTTPTest: [], DoS Slowloris: []}
  Heartbleed: {Heartbleed: []}
  Infiltration:
    Infiltration: []
    Infiltration Port Scan: []
  Port Scan: {Port Scan: []}
  Web Attack:
    Web Brute Force: [Web Attack - Brute Force]
    Web SQL Injection: [Web Attack - Sql Injection]
    Web XSS: [Web Attack - XSS]
