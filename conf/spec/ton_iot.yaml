source: train_test_network.csv, or the processed network files, from
  research.unsw.edu.au/projects/toniot-datasets
citation: Moustafa, Sustainable Cities and Society, 2021, 102994
kaggle: arnobbhowmik/ton-iot-network-dataset/versions/1
meter: Zeek

groups:
  - &columns [src_ip, src_port, dst_ip, dst_port, proto, service, duration, src_bytes, dst_bytes,
    conn_state, missed_bytes, src_pkts, src_ip_bytes, dst_pkts, dst_ip_bytes, dns_query, dns_qclass,
    dns_qtype, dns_rcode, dns_AA, dns_RD, dns_RA, dns_rejected, ssl_version, ssl_cipher,
    ssl_resumed, ssl_established, ssl_subject, ssl_issuer, http_trans_depth, http_method, http_uri,
    http_version, http_request_body_len, http_response_body_len, http_status_code, http_user_agent,
    http_orig_mime_types, http_resp_mime_types, weird_name, weird_addl, weird_notice, label, type]
layouts:
  train_test: *columns
  timed: [ts, *columns]
editions:
  train_test: {layouts: [train_test], rows: [211043]}
  # The older Train_Test_Network.csv, and the full data.
  timed: {layouts: [timed], rows: [461043, 22339021]}
# Zeek's own names, which IoT-23 has.
aliases:
  src_ip: [id.orig_h]
  src_port: [id.orig_p]
  dst_ip: [id.resp_h]
  dst_port: [id.resp_p]
  src_bytes: [orig_bytes]
  dst_bytes: [resp_bytes]
  src_pkts: [orig_pkts]
  dst_pkts: [resp_pkts]
  src_ip_bytes: [orig_ip_bytes]
  dst_ip_bytes: [resp_ip_bytes]
text: [proto, service, conn_state, dns_AA, dns_RD, dns_RA, dns_rejected, ssl_version, ssl_cipher,
  ssl_resumed, ssl_established, http_method, http_version, http_orig_mime_types,
  http_resp_mime_types, weird_name, weird_addl, weird_notice]
# The last five are free text that names the test bed's hosts and tools.
identifiers: [ts, src_ip, src_port, dst_ip, dst_port, dns_query, http_uri, http_user_agent,
  ssl_subject, ssl_issuer]
# The full data has it in src_bytes.
missing: [0.0.0.0]
label: [type]
flag: label
time: ts

benign: Benign
classes:
  Benign: {Benign: [normal]}
  Backdoor: {Backdoor: []}
  Brute Force: {Password Guessing: [password]}
  DDoS: {DDoS: []}
  DoS: {DoS: []}
  Ransomware: {Ransomware: []}
  Reconnaissance: {Reconnaissance: [scanning]}
  Spoofing: {MITM: []}
  Web Attack: {Web Injection: [injection], Web XSS: [xss]}
