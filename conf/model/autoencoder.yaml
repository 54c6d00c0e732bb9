# How badly a small network reconstructs a flow. Learns from benign rows alone.
_target_: idsbench.models.AutoencoderDetector
false_alarm_budget: 0.01
units: 64 # in the layers on either side of the code
code: 16
optimizer: adam
learning_rate: 0.001
batch_size: 128
epochs: 30 # the most
patience: 3 # epochs without a lower validation loss
validation_share: 0.1 # rows held out for early stopping; 0 turns it off
