# A forest and two LightGBMs under decision weights: our choice for rare attacks.
_target_: idsbench.models.BlendClassifier
n_estimators: 100 # trees of the forest, and rounds of each LightGBM
forest_share: 0.2
folds: 3 # for fitting the decision weights
