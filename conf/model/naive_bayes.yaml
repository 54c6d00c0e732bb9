# Gaussian naive Bayes.
_target_: sklearn.naive_bayes.GaussianNB
var_smoothing: 0.01 # ours: a feature that is constant in a class must not decide alone
