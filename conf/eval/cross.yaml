# Trains on `dataset` and tests on another, on their shared features.
split: cross
test_dataset: ???
test_path: null # <data_dir>/<test_dataset>
