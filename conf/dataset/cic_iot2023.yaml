# CICIoT2023: 33 attacks on IoT devices, in windows of packets.
name: cic_iot2023
spec: cic_iot2023  # layouts and labels: a name in conf/spec/, or the path of your own file
path: null  # a file, an archive or a folder; null is <data_dir>/cic_iot2023
level: attack  # binary, category or attack
max_rows: null
max_rows_per_class: null
download: false  # true: with no files in place, get the Kaggle edition
