# HCNN, Figures 8 to 10: the hierarchical network against one flat CNN for each level.
title: "HCNN, Figures 8 to 10: hierarchical against flat"
extends: hcnn_table3

grids:
  - {dataset: bot_iot, balancing: none, model: hcnn, eval: [hcnn_paper, auto]}
  - dataset: bot_iot
    dataset.level: [binary, category, attack]
    balancing: none
    model: cnn
    eval: [hcnn_paper, auto]

table:
  rows: [level, model]
  levels: [binary, category, attack]
  metrics: [f1_macro, precision_macro, recall_macro, accuracy]
  percent: true

published:
  # From Tables 4 to 6.
  - {row: [binary, hcnn], accuracy: 100, precision_macro: 100, recall_macro: 100, f1_macro: 100}
  - {row: [category, hcnn], accuracy: 100, precision_macro: 100, recall_macro: 99, f1_macro: 99}
  - {row: [attack, hcnn], accuracy: 100, precision_macro: 99, recall_macro: 97, f1_macro: 98}
  # From the text.
  - {row: [attack, cnn], f1_macro: 93}

notes:
  - The paper does not say how it averages over classes. Ours are macro averages.
