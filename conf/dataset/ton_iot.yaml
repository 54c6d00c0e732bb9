# ToN_IoT (2020): Zeek's records of nine attacks on an IoT testbed.
name: ton_iot
spec: ton_iot  # layouts and labels: a name in conf/spec/, or the path of your own file
path: null  # a file, an archive or a folder; null is <data_dir>/ton_iot
level: attack  # binary, category or attack
max_rows: null
max_rows_per_class: null
download: false  # true: with no files in place, get the Kaggle edition
