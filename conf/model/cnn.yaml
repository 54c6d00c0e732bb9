# The flat CNN (Negera et al., 2024): HCNN's backbone with a single head.
_target_: idsbench.models.CNNClassifier
filters: 16
activation: tanh  # Table 2 also tries relu and leaky_relu
optimizer: adam  # Table 2 also tries sgd and rmsprop
learning_rate: 0.001  # Table 2 also tries 0.01 and 0.0001
batch_size: 32  # Table 2 tries 8 to 128
epochs: 60  # ours: the most
patience: 10  # ours: epochs with neither a better validation macro-F1 nor a lower loss
validation_share: 0.1  # ours: real rows held out for early stopping; 0 turns it off
