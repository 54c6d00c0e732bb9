# The raw multi-class paper's protocol: keeps duplicates and the destination port. Leaks.
split: holdout
test_share: 0.3 # ours
stratify: false
drop_duplicates: false
paper_columns: [dst_port]
