# TreeHive's protocol: the sampler picks rows before the split. Leaks.
split: holdout
test_share: 0.3
drop_incomplete_rows: true
keep_conflicts: true # equal features under two labels are not duplicates there
select_before_split: true
# Ours: the reconstruction that reaches the published NSL-KDD figure.
train_on_test_plus: true
select_from_test_plus: false # the sampler selects from Train+ alone, and Test+ joins untouched
paper_columns: [difficulty]
