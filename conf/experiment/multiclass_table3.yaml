# Raw multi-class baselines, Table 3: six models on CIC-IDS2017 and 2018 merged.
title: "Raw multi-class baselines, Table 3: six models on the merged dataset"
citation: >-
  "Machine Learning Algorithms for Raw and Unbalanced Intrusion Detection Data in a Multi-Class
  Classification Problem", Applied Sciences 13(12): 7328, 2023.

data: # 19,063,686 is every row of the two publisher's editions
  cic_ids2017: {edition: publisher, rows: 2830743}
  cse_cic_ids2018: {edition: publisher, rows: 16232943}
  cic_merged: {rows: 19063686}

grids:
  - dataset: cic_merged
    balancing: none
    model:
      - logistic
      - multiclass_paper/cart
      - multiclass_paper/id3
      - multiclass_paper/random_forest
      - mlp
      - dense
    eval: [multiclass_paper, auto]

table:
  rows: [model, metric]
  metrics: [accuracy, precision_weighted, recall_weighted, f1_weighted,
            precision_macro, recall_macro, f1_macro]
  decimals: 5

published:
  - row: [logistic]
    accuracy: 0.83741
    precision_weighted: 0.72454
    recall_weighted: 0.83741
    f1_weighted: 0.77504
    precision_macro: 0.14042
    recall_macro: 0.14438
    f1_macro: 0.13566
  - row: [multiclass_paper/cart]
    accuracy: 0.99874
    precision_weighted: 0.99874
    recall_weighted: 0.99874
    f1_weighted: 0.99874
    precision_macro: 0.97305
    recall_macro: 0.96603
    f1_macro: 0.96878
  - row: [multiclass_paper/id3]
    accuracy: 0.98552
    precision_weighted: 0.98327
    recall_weighted: 0.98552
    f1_weighted: 0.98436
    precision_macro: 0.74171
    recall_macro: 0.70811
    f1_macro: 0.71516
  - row: [multiclass_paper/random_forest]
    accuracy: 0.98489
    precision_weighted: 0.98106
    recall_weighted: 0.98489
    f1_weighted: 0.98237
    precision_macro: 0.88152
    recall_macro: 0.81499
    f1_macro: 0.83882
  - row: [mlp]
    accuracy: 0.93029
    precision_weighted: 0.87388
    recall_weighted: 0.93018
    f1_weighted: 0.90038
    precision_macro: 0.27089
    recall_macro: 0.27662
    f1_macro: 0.27127
  - row: [dense]
    accuracy: 0.83276
    precision_weighted: 0.72457
    recall_weighted: 0.83276
    f1_weighted: 0.76153
    precision_macro: 0.15026
    recall_macro: 0.05313
    f1_macro: 0.06269
