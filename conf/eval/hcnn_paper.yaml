# HCNN's protocol: a random split, with row ids, times and addresses as features. Leaks.
split: holdout
test_share: 0.1
stratify: false
drop_duplicates: false
thin_classes_above: 1000000
thin_to_share: 0.2
max_empty_share: 0.2
drop_incomplete_rows: true
paper_columns: [pkSeqID, stime, ltime, seq, saddr, sport, daddr, dport]
