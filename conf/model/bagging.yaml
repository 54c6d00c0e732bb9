# Bagged naive Bayes.
_target_: idsbench.models.NaiveBayesBaggingClassifier
variant: gaussian # or multinomial
n_estimators: 10 # ours
var_smoothing: 0.01 # ours, for the Gaussian variant
