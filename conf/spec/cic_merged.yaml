# The two years stacked. Every class but the shared ones is marked with its year.
extends: cicflowmeter
stack: {cic_ids2017: "2017", cse_cic_ids2018: "2018"}
shared_classes: [Benign, Bot]
