# Trains on the earliest rows, and tests on the latest.
split: temporal
test_share: 0.3
