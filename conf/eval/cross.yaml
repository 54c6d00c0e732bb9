# Trains on `dataset` and tests on another, on their shared features and classes.
split: cross
test_dataset: ???
test_path: null # <data_dir>/<test_dataset>
