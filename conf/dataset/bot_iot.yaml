# Bot-IoT (2018): botnet traffic on an IoT testbed, with very few benign rows.
name: bot_iot
spec: bot_iot  # layouts and labels: a name in conf/spec/, or the path of your own file
path: null  # a file, an archive or a folder; null is <data_dir>/bot_iot
level: attack  # binary, category or attack
max_rows: null
max_rows_per_class: null
download: false  # true: with no files in place, get the Kaggle edition
