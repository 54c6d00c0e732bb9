# ToN_IoT as NetFlow records (v1, v2 or v3).
name: nf_ton_iot
spec: nf_ton_iot  # layouts and labels: a name in conf/spec/, or the path of your own file
path: null  # a file, an archive or a folder; null is <data_dir>/nf_ton_iot
level: attack  # binary, category or attack
max_rows: null
max_rows_per_class: null
download: false  # true: with no files in place, get the Kaggle edition
