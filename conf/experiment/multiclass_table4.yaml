# Raw multi-class baselines, Table 4: KNN and LSTM on CIC-IDS2017 and 2018 merged.
title: "Raw multi-class baselines, Table 4: KNN and LSTM on the merged dataset"
extends: multiclass_table3

grids:
  - dataset: cic_merged
    balancing: none
    model: [knn, lstm]
    eval: [multiclass_paper, auto]

table:
  rows: [model, metric]
  metrics: [accuracy, precision_weighted, recall_weighted, f1_weighted,
            precision_macro, recall_macro, f1_macro]
  decimals: 5

published:
  - row: [knn]
    accuracy: 0.99399
    precision_weighted: 0.99367
    recall_weighted: 0.99399
    f1_weighted: 0.99342
    precision_macro: 0.81778
    recall_macro: 0.78565
    f1_macro: 0.79845
  - row: [lstm]
    accuracy: 0.89023
    precision_weighted: 0.83573
    recall_weighted: 0.89029
    f1_weighted: 0.85358
    precision_macro: 0.21564
    recall_macro: 0.19212
    f1_macro: 0.18313

notes:
  - Our KNN searches a bounded sample of the training rows; model.max_rows sets its size.
