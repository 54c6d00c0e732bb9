# A 64-128-128-64 perceptron with early stopping.
_target_: idsbench.models.MLPClassifier
hidden_layer_sizes: [64, 128, 128, 64]
alpha: 0.001 # the paper also says 0.01
batch_size: 200 # ours
epochs: 30 # ours
patience: 4 # ours
validation_share: 0.1 # ours
