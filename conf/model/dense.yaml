# 23 dense layers with batch normalisation and residual adds (Applied Sciences 13(12): 7328, 2023).
_target_: idsbench.models.DenseClassifier
units: 352  # ours: gives about the published 2.7M parameters
blocks: 10  # ours: residual blocks of two layers, between two input layers and the head
optimizer: adam  # ours
learning_rate: 0.001  # ours
batch_size: 256  # ours
epochs: 3  # ours: the most
patience: 2  # ours: epochs with neither a better validation macro-F1 nor a lower loss
validation_share: 0.1  # ours: real rows held out for early stopping; 0 turns it off
