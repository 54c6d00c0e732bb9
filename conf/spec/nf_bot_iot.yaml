extends: netflow
source: the CSV file of one version of NF-BoT-IoT from
  staff.itee.uq.edu.au/marius/NIDS_datasets
kaggle: dhoogla/nfbotiotv2
siblings: [nf_ton_iot, nf_unsw_nb15, nf_cse_cic_ids2018]

editions:
  v2: {layouts: [v2], rows: [37763497]}
  v3: {layouts: [v3], rows: [16933808]}
  v1: {layouts: [v1], rows: [600100]}

classes:
  Benign: {Benign: []}
  DDoS: {DDoS: []}
  DoS: {DoS: []}
  Reconnaissance: {Reconnaissance: []}
  Theft: {Theft: []}
