# Synthetic flows, generated on the spot.
name: demo
rows: 20000
seed: 0  # of the rows, which stay the same under the run's own seed
level: attack  # binary, category or attack: 2, 5 or 11 classes
max_rows: null
max_rows_per_class: null
