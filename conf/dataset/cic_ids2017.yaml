# CIC-IDS2017: five days of flows, in the original or the corrected edition.
name: cic_ids2017
spec: cic_ids2017  # layouts and labels: a name in conf/spec/, or the path of your own file
path: null  # a file, an archive or a folder; null is <data_dir>/cic_ids2017
level: attack  # binary, category or attack
max_rows: null
max_rows_per_class: null
download: false  # true: with no files in place, get the Kaggle edition
