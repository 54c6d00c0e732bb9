source: UNSW_NB15_training-set.csv and UNSW_NB15_testing-set.csv from
  research.unsw.edu.au/projects/unsw-nb15-dataset
citation: Moustafa, Slay, MilCIS 2015
# It has 36 of the partition's 45 columns, and so loads as a copy that lacks 8 features.
kaggle: dhoogla/unswnb15
meter: Argus

layouts:
  partition: [id, dur, proto, service, state, spkts, dpkts, sbytes, dbytes, rate, sttl, dttl, sload,
    dload, sloss, dloss, sinpkt, dinpkt, sjit, djit, swin, stcpb, dtcpb, dwin, tcprtt, synack,
    ackdat, smean, dmean, trans_depth, response_body_len, ct_srv_src, ct_state_ttl, ct_dst_ltm,
    ct_src_dport_ltm, ct_dst_sport_ltm, ct_dst_src_ltm, is_ftp_login, ct_ftp_cmd, ct_flw_http_mthd,
    ct_src_ltm, ct_srv_dst, is_sm_ips_ports, attack_cat, label]
  raw: [srcip, sport, dstip, dsport, proto, state, dur, sbytes, dbytes, sttl, dttl, sloss, dloss,
    service, sload, dload, spkts, dpkts, swin, dwin, stcpb, dtcpb, smean, dmean, trans_depth,
    response_body_len, sjit, djit, stime, ltime, sinpkt, dinpkt, tcprtt, synack, ackdat,
    is_sm_ips_ports, ct_state_ttl, ct_flw_http_mthd, is_ftp_login, ct_ftp_cmd, ct_srv_src,
    ct_srv_dst, ct_dst_ltm, ct_src_ltm, ct_src_dport_ltm, ct_dst_sport_ltm, ct_dst_src_ltm,
    attack_cat, label]
editions:
  partition: {layouts: [partition], rows: [257673]}
  raw: {layouts: [raw], rows: [2540047]}
aliases:
  smean: [smeansz]
  dmean: [dmeansz]
  response_body_len: [res_bdy_len]
  sinpkt: [Sintpkt]
  dinpkt: [Dintpkt]
text: [proto, service, state]
identifiers: [id, srcip, sport, dstip, dsport, stime, ltime]
label: [attack_cat]
flag: label
time: stime

# Many copies swap the two files' names.
parts:
  train: {rows: 175341, starts: {dur: 0.121478}, name: train, layouts: [partition]}
  test: {rows: 82332, starts: {dur: 0.000011, sbytes: 496}, name: (?<!la)test, layouts: [partition]}

benign: Normal
# The publisher's nine categories are also its finest labels.
classes:
  Normal: {Normal: []}
  Analysis: {Analysis: []}
  Backdoor: {Backdoor: [Backdoors]}
  DoS: {DoS: []}
  Exploits: {Exploits: []}
  Fuzzers: {Fuzzers: []}
  Generic: {Generic: []}
  Reconnaissance: {Reconnaissance: []}
  Shellcode: {Shellcode: []}
  Worms: {Worms: []}
