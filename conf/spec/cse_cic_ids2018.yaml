extends: cicflowmeter
source: the CSV files in "Processed Traffic Data for ML Algorithms" from
  registry.opendata.aws/cse-cic-ids2018
citation: Sharafaldin, Lashkari, Ghorbani, ICISSP 2018
kaggle: dhoogla/csecicids2018
siblings: [cic_ids2017, cic_ddos2019]

editions:
  publisher: {layouts: [processed, processed_with_addresses, per_attack], rows: [16232943]}
  corrected: {layouts: [corrected], rows: [63195145]}
  parquet: {layouts: [parquet], rows: [6659532]}

# An attack that CIC-IDS2017 also has bears the same name there.
classes:
  Benign: {Benign: []}
  Bot: {Bot: [Botnet, Botnet Ares]}
  Brute Force:
    FTP Brute Force: []
    SSH Brute Force: []
  DDoS:
    DDoS HOIC: [DDOS attack-HOIC]
    DDoS LOIC HTTP: [DDoS attacks-LOIC-HTTP]
    DDoS LOIC UDP: [DDOS attack-LOIC-UDP]
  DoS:
    DoS GoldenEye: [DoS attacks-GoldenEye]
    DoS Hulk: [DoS attacks-Hulk]
    DoS SlowHTTPTest: [DoS attacks-SlowHTTPTest]
    DoS Slowloris: [DoS attacks-Slowloris]
  Infiltration:
    Infiltration: [Infilteration, Infiltration - Communication Victim Attacker,
      Infiltration - Dropbox Download]
    Infiltration Port Scan: [Infiltration - NMAP Portscan]
  Web Attack:
    Web Brute Force: [Brute Force -Web, Web Attack - Brute Force]
    Web SQL Injection: [SQL Injection, Web Attack - SQL]
    Web XSS: [Brute Force -XSS, Web Attack - XSS]
