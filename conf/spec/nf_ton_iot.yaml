extends: netflow
source: the CSV file of one version of NF-ToN-IoT from
  staff.itee.uq.edu.au/marius/NIDS_datasets
kaggle: dhoogla/nftoniotv2
siblings: [nf_bot_iot, nf_unsw_nb15, nf_cse_cic_ids2018]

editions:
  v2: {layouts: [v2], rows: [16940496]}
  v3: {layouts: [v3], rows: [27520260]}
  v1: {layouts: [v1], rows: [1379274]}

classes: ton_iot
