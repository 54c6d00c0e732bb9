# CIC-IDS2017 and CSE-CIC-IDS2018 stacked, as in the raw multi-class paper.
name: cic_merged
spec: cic_merged  # layouts and labels: a name in conf/spec/, or the path of your own file
path: null  # the folder that holds cic_ids2017/ and cse_cic_ids2018/; null is <data_dir>
level: attack  # binary, category or attack
max_rows: null
max_rows_per_class: null
download: false  # true: with no files in place, get the Kaggle edition
