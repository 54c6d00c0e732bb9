# The hierarchical CNN (Negera et al., 2024): one head per label level, and a dependency loss.
_target_: idsbench.models.HCNNClassifier
width: 16  # ours: of R3, halved for R2 and again for R1, which gives the published parameter count
alpha: 1.0  # ours: weighs the cross-entropies; one number, or a list with one per level
beta: 1.0  # ours: weighs the dependency losses; one number, or one per level after the first
filters: 16
activation: tanh  # Table 2 also tries relu and leaky_relu
optimizer: adam  # Table 2 also tries sgd and rmsprop
learning_rate: 0.001  # Table 2 also tries 0.01 and 0.0001
batch_size: 32  # Table 2 tries 8 to 128
epochs: 60  # ours: the most
patience: 10  # ours: epochs with neither a better validation macro-F1 nor a lower loss
validation_share: 0.1  # ours: real rows held out for early stopping; 0 turns it off
