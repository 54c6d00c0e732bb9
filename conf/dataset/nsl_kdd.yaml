# NSL-KDD (2009), with its official split. Downloads on first use.
name: nsl_kdd
spec: nsl_kdd  # layouts and labels: a name in conf/spec/, or the path of your own file
path: null  # a file, an archive or a folder; null is <data_dir>/nsl_kdd
level: category  # binary, category or attack
max_rows: null
max_rows_per_class: null
download: true  # with no files in place, get them from a pinned mirror
