# CSE-CIC-IDS2018 as NetFlow records (v1, v2 or v3).
name: nf_cse_cic_ids2018
spec: nf_cse_cic_ids2018  # layouts and labels: a name in conf/spec/, or the path of your own file
path: null  # a file, an archive or a folder; null is <data_dir>/nf_cse_cic_ids2018
level: attack  # binary, category or attack
max_rows: null
max_rows_per_class: null
download: false  # true: with no files in place, get the Kaggle edition
