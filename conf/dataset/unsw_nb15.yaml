# UNSW-NB15: nine attack families, with an official split.
name: unsw_nb15
spec: unsw_nb15  # layouts and labels: a name in conf/spec/, or the path of your own file
path: null  # a file, an archive or a folder; null is <data_dir>/unsw_nb15
level: attack  # binary, category or attack
max_rows: null
max_rows_per_class: null
download: false  # true: with no files in place, get the Kaggle edition
