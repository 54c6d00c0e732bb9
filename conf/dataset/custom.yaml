# Your own files: CSV, Parquet, spreadsheets, Zeek logs or JSON lines.
name: custom
spec: null  # the path of a spec file, which replaces `label` and the keys below it
path: null  # a file, an archive or a folder; null is <data_dir>/custom
test_path: null  # a separate test set
level: attack  # binary needs `benign`, and category needs `hierarchy`
max_rows: null
max_rows_per_class: null
label: null  # the label column
benign: null  # the label of benign rows
hierarchy: null  # category to labels, such as {DoS: [syn, udp], Probe: [scan]}
merge_spellings: null  # whether labels such as DoS and dos are one class; null stops to ask
ignore: []  # columns to leave out
text: []  # columns that are categories, whatever they look like
features: []  # columns that are features, though they look like ids, times or labels
time: null  # the column of times; null is the only one that looks so
day_first: null  # whether 03/04/2024 is in April; null is told from the values
day_starts: null  # on a 12-hour clock without AM or PM, earlier hours are in the afternoon
encoding: utf-8
decimal: null  # "." or ","; null is told from the values
