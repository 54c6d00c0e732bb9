# HCNN, Table 2: the hyperparameter grid, one key at a time around the paper's optimum.
title: "HCNN, Table 2: hyperparameters"
extends: hcnn_table3

grids:
  - dataset: bot_iot
    balancing: none
    model: hcnn
    eval: [hcnn_paper, auto]
    model.activation: [tanh, relu, leaky_relu]
    model.batch_size: 32
    model.learning_rate: 0.001
    model.optimizer: adam
  - dataset: bot_iot
    balancing: none
    model: hcnn
    eval: [hcnn_paper, auto]
    model.activation: tanh
    model.batch_size: [8, 16, 64, 128]
    model.learning_rate: 0.001
    model.optimizer: adam
  - dataset: bot_iot
    balancing: none
    model: hcnn
    eval: [hcnn_paper, auto]
    model.activation: tanh
    model.batch_size: 32
    model.learning_rate: [0.01, 0.0001]
    model.optimizer: adam
  - dataset: bot_iot
    balancing: none
    model: hcnn
    eval: [hcnn_paper, auto]
    model.activation: tanh
    model.batch_size: 32
    model.learning_rate: 0.001
    model.optimizer: [sgd, rmsprop]

table:
  rows: [model.activation, model.batch_size, model.learning_rate, model.optimizer]
  metrics: [f1_macro]
  percent: true

published:
  - {row: [tanh, 32, 0.001, adam], f1_macro: 98} # from Table 6

notes:
  - >-
    The first row is the paper's optimum, and every other row changes one key of it: 11 of the
    grid's 135 combinations. The paper gives no score for the others.
  - These are test scores. To choose settings, sweep with eval=validation.
