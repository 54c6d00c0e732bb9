# Softmax regression.
_target_: sklearn.linear_model.LogisticRegression
C: 1.0 # ours
max_iter: 300 # ours
