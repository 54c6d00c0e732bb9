# Raw multi-class baselines, Section 4.5: RMSE, MAPE and out-of-bag score.
title: "Raw multi-class baselines, Section 4.5: RMSE, MAPE and out-of-bag score"
extends: multiclass_table3

table:
  rows: [model]
  metrics: [class_number_rmse, class_number_mape, oob_accuracy]
  decimals: 5

notes:
  - The paper names these measures, and gives no figure for them.
  - >-
    RMSE and MAPE need numbers, so the classes are numbered from 1 in alphabetical order. That order
    means nothing, and another gives other figures. Only the forest has an out-of-bag score.
