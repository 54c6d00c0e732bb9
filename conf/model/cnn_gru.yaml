# A convolution and a GRU, a baseline of Sobhani, Rodela, Farid, 2025, who give no settings.
_target_: idsbench.models.CNNGRUClassifier
filters: 32  # ours
units: 32  # ours
optimizer: adam  # ours
learning_rate: 0.01  # ours
batch_size: 128  # ours
epochs: 20  # ours: the most
patience: 5  # ours: epochs with neither a better validation macro-F1 nor a lower loss
validation_share: 0.1  # ours: real rows held out for early stopping; 0 turns it off
