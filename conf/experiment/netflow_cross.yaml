# Each of the four NetFlow networks against each other one, and against its own held-out rows.
grids:
  - dataset: [nf_unsw_nb15, nf_ton_iot, nf_bot_iot, nf_cse_cic_ids2018]
    dataset.level: binary
    eval: auto
  - dataset: nf_unsw_nb15
    dataset.level: binary
    eval: cross
    eval.test_dataset: [nf_ton_iot, nf_bot_iot, nf_cse_cic_ids2018]
  - dataset: nf_ton_iot
    dataset.level: binary
    eval: cross
    eval.test_dataset: [nf_unsw_nb15, nf_bot_iot, nf_cse_cic_ids2018]
  - dataset: nf_bot_iot
    dataset.level: binary
    eval: cross
    eval.test_dataset: [nf_unsw_nb15, nf_ton_iot, nf_cse_cic_ids2018]
  - dataset: nf_cse_cic_ids2018
    dataset.level: binary
    eval: cross
    eval.test_dataset: [nf_unsw_nb15, nf_ton_iot, nf_bot_iot]
