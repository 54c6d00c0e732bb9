# UNSW-NB15 as NetFlow records (v1, v2 or v3); the four nf_ datasets share their features.
name: nf_unsw_nb15
spec: nf_unsw_nb15  # layouts and labels: a name in conf/spec/, or the path of your own file
path: null  # a file, an archive or a folder; null is <data_dir>/nf_unsw_nb15
level: attack  # binary, category or attack
max_rows: null
max_rows_per_class: null
download: false  # true: with no files in place, get the Kaggle edition
