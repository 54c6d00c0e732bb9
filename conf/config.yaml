defaults:
  - _self_
  - dataset: demo
  - balancing: coverage
  - model: treehive
  - eval: auto
  - experiment: null
  - override hydra/job_logging: none
  - override hydra/hydra_logging: none

seed: 0
threads: null # all usable cores, divided among a launcher's workers
data_dir: data
output_dir: outputs
rerun: false # true makes a sweep repeat its finished jobs

# Keys that every model takes.
model:
  decision_weights: false # per-class weights, fitted out of fold for macro-F1
  max_false_alarm_rate: null # a ceiling for those weights; setting it switches them on
  false_alarm_budget: null # alert on as much as this share of held-out benign rows allows
  features: null # the names of those to use, or a number: the best so many on training rows
  without_features: []

# Keys that every protocol takes.
eval:
  keep_columns: [] # ids, addresses, ports or times to use as features
  group_by: null # a column whose values each stay on one side; null finds it in custom, false is none
  train_share: 1.0 # of the training side, in its own class mix
  explain: [] # shap, lime
  explain_rows: 50
  explain_classes: [] # the true classes to take those rows from; empty is all

hydra:
  job:
    name: idsbench
    chdir: false
  # The resolved config is an artifact of the run.
  output_subdir: null
  run:
    dir: ${output_dir}
  sweep:
    dir: ${output_dir}/sweeps/${now:%Y-%m-%d_%H-%M-%S}
    subdir: ${hydra.job.num}
  help:
    app_name: idsbench run
    header: |
      idsbench run: train one model on one dataset, and log it to MLflow.

        idsbench run dataset=nsl_kdd balancing=smote model=treehive eval=official seed=1
        idsbench run -m model=treehive,random_forest seed=0,1,2
        idsbench run -m experiment=treehive_table6
    footer: |
      `idsbench list` describes the choices, and --hydra-help Hydra's own flags.
