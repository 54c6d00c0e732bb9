extends: netflow
source: the CSV file of one version of NF-UNSW-NB15 from
  staff.itee.uq.edu.au/marius/NIDS_datasets
kaggle: dhoogla/nfunswnb15v2
siblings: [nf_bot_iot, nf_ton_iot, nf_cse_cic_ids2018]

editions:
  v2: {layouts: [v2], rows: [2390275]}
  v3: {layouts: [v3], rows: [2365424]}
  v1: {layouts: [v1], rows: [1623118]}

classes:
  Benign: {Benign: []}
  Analysis: {Analysis: []}
  Backdoor: {Backdoor: [Backdoors]}
  DoS: {DoS: []}
  Exploits: {Exploits: []}
  Fuzzers: {Fuzzers: []}
  Generic: {Generic: []}
  Reconnaissance: {Reconnaissance: []}
  Shellcode: {Shellcode: []}
  Worms: {Worms: []}
