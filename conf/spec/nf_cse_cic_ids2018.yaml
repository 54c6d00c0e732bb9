extends: netflow
source: the CSV file of one version of NF-CSE-CIC-IDS2018 from
  staff.itee.uq.edu.au/marius/NIDS_datasets
kaggle: dhoogla/nfcsecicids2018v2
siblings: [nf_bot_iot, nf_ton_iot, nf_unsw_nb15]

editions:
  v2: {layouts: [v2], rows: [18893708]}
  v3: {layouts: [v3], rows: [20115529]}
  v1: {layouts: [v1], rows: [8392401]}

classes: cse_cic_ids2018
