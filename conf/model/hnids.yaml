# HNIDS (Sensors 22(16), 2022): EGA-PSO feature search, then the improved random forest (IRF).
_target_: idsbench.models.HNIDSClassifier
population: 50
generations: 30
selected_share: 0.264  # our reading of the paper's "initial size"
crossover_rate: 0.9  # ours: the paper says "close to one"
mutation_rate: 0.05  # ours: per feature, on average
inertia: 0.9  # ours
attraction: 2.0  # ours: towards a particle's own best mask, and the leader's
max_velocity: 4.0  # ours
tpr_weight: 0.5  # ours
fpr_weight: 0.45  # ours
size_weight: 0.05  # ours
fitness_trees: 10  # ours
fitness_depth: 10  # ours
holdout_share: 0.3  # ours
holdout_rows: 30000  # ours: the most rows that the search and IRF's trials use
drop_share: 0.1  # ours: of the features, per round of IRF
tolerance: 0.002  # ours: the loss of macro-F1 that ends the rounds
n_estimators: 1000  # the most; ours: the grid also tries 10% and 30% of it
max_depth: 10
min_samples_split: 4
min_samples_leaf: 2
