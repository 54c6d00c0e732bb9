# IoT-23 (2020): Zeek logs of infected and benign devices, with their times.
name: iot23
spec: iot23  # layouts and labels: a name in conf/spec/, or the path of your own file
path: null  # a file, an archive or a folder; null is <data_dir>/iot23
level: attack  # binary, category or attack
max_rows: null
max_rows_per_class: null
