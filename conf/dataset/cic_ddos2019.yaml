# CICDDoS2019: reflection and exploitation floods.
name: cic_ddos2019
spec: cic_ddos2019  # layouts and labels: a name in conf/spec/, or the path of your own file
path: null  # a file, an archive or a folder; null is <data_dir>/cic_ddos2019
level: attack  # binary, category or attack
max_rows: null
max_rows_per_class: null
download: false  # true: with no files in place, get the Kaggle edition
