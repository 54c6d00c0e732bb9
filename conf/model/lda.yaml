# Linear discriminant analysis.
_target_: sklearn.discriminant_analysis.LinearDiscriminantAnalysis
solver: lsqr # ours
shrinkage: 0.01 # ours: flow features hold exact twins, so the covariance is singular
