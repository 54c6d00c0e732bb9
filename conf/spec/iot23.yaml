source: the captures' conn.log.labeled files, unpacked from the archive at
  stratosphereips.org/datasets-iot23
citation: Garcia, Parmisano, Erquiaga, Zenodo, 2020, doi 10.5281/zenodo.4743746
meter: Zeek

layouts:
  conn: [ts, uid, id.orig_h, id.orig_p, id.resp_h, id.resp_p, proto, service, duration, orig_bytes,
    resp_bytes, conn_state, local_orig, local_resp, missed_bytes, history, orig_pkts, orig_ip_bytes,
    resp_pkts, resp_ip_bytes, tunnel_parents, label, detailed-label]
editions:
  # Both counts are quoted for the 23 captures.
  conn: {layouts: [conn], rows: [325309946, 325307990]}
text: [proto, service, conn_state, local_orig, local_resp, history]
identifiers: [ts, uid, id.orig_h, id.orig_p, id.resp_h, id.resp_p, tunnel_parents]
label: [label, detailed-label]
time: ts

benign: Benign
# Each is spelt as both label columns give it, and as the detailed one does alone.
classes:
  Benign: {Benign: ["-"]}
  C&C:
    C&C: [Malicious C&C]
    C&C File Download: [Malicious C&C-FileDownload]
    C&C Heartbeat: [Malicious C&C-HeartBeat]
    C&C Heartbeat Attack: [Malicious C&C-HeartBeat-Attack]
    C&C Heartbeat File Download: [Malicious C&C-HeartBeat-FileDownload]
    C&C Mirai: [Malicious C&C-Mirai]
    C&C Port Scan: [Malicious C&C-PartOfAHorizontalPortScan, C&C-PartOfAHorizontalPortScan]
    C&C Torii: [Malicious C&C-Torii]
  DDoS: {DDoS: [Malicious DDoS]}
  File Download: {File Download: [Malicious FileDownload]}
  Okiru:
    Okiru: [Malicious Okiru]
    Okiru Attack: [Malicious Okiru-Attack]
  Other Attack:
    Attack: [Malicious Attack]
    Malicious: []
  Reconnaissance:
    Port Scan: [Malicious PartOfAHorizontalPortScan, PartOfAHorizontalPortScan]
    Port Scan Attack: [Malicious PartOfAHorizontalPortScan-Attack, PartOfAHorizontalPortScan-Attack]
