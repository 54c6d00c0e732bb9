# Raw multi-class baselines, Figure 4: weighted F1 of six models on 2017, 2018 and both.
title: "Raw multi-class baselines, Figure 4: six models on three datasets"
extends: multiclass_table3

grids:
  - dataset: [cic_ids2017, cse_cic_ids2018, cic_merged]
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
  rows: [dataset, model]
  metrics: [f1_weighted]
  decimals: 5

published: # from Table 3
  - {row: [cic_merged, logistic], f1_weighted: 0.77504}
  - {row: [cic_merged, multiclass_paper/cart], f1_weighted: 0.99874}
  - {row: [cic_merged, multiclass_paper/id3], f1_weighted: 0.98436}
  - {row: [cic_merged, multiclass_paper/random_forest], f1_weighted: 0.98237}
  - {row: [cic_merged, mlp], f1_weighted: 0.90038}
  - {row: [cic_merged, dense], f1_weighted: 0.76153}

notes:
  - >-
    For the single years the text gives only means: 0.9148 on CIC-IDS2017 and 0.8881 on
    CSE-CIC-IDS2018 over the six models, and 0.9922 for CART over the three datasets.
