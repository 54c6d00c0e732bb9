source: KDDTrain+.txt, KDDTest+.txt and KDDTest-21.txt from unb.ca/cic/datasets/nsl.html
citation: Tavallaee, Bagheri, Lu, Ghorbani, CISDA 2009
meter: KDD Cup 99's scripts
mirror:
  url: https://raw.githubusercontent.com/jmnwong/NSL-KDD-Dataset/9d544d0eb9b87d7e2f43ff65733bdb644631d12f/
  sha256:
    KDDTrain+.txt: 1b86d2f957b33082081bba410fe129b475efebcc13c9014c3f447c8271aadf95
    KDDTest+.txt: fa46b0935342616aa83b7c2578db355b6a7aaabbc492248172c7a1e8b7ab8f84
    KDDTest-21.txt: 746993ac9e25868827cacf09eab450050a2a1056e1ce48a1ad39f5dc801d531d

groups:
  - &features [duration, protocol_type, service, flag, src_bytes, dst_bytes, land, wrong_fragment,
    urgent, hot, num_failed_logins, logged_in, num_compromised, root_shell, su_attempted, num_root,
    num_file_creations, num_shells, num_access_files, num_outbound_cmds, is_host_login,
    is_guest_login, count, srv_count, serror_rate, srv_serror_rate, rerror_rate, srv_rerror_rate,
    same_srv_rate, diff_srv_rate, srv_diff_host_rate, dst_host_count, dst_host_srv_count,
    dst_host_same_srv_rate, dst_host_diff_srv_rate, dst_host_same_src_port_rate,
    dst_host_srv_diff_host_rate, dst_host_serror_rate, dst_host_srv_serror_rate,
    dst_host_rerror_rate, dst_host_srv_rerror_rate]
layouts:
  txt: [*features, label, difficulty]
  arff: [*features, label]
editions:
  # Train+ with Test+, with Test-21, and with both.
  txt: {layouts: [txt], rows: [148517, 137823, 160367]}
  arff: {layouts: [arff]}
aliases:
  label: [class, labels, attack, attack_type, outcome, target]
  difficulty: [level, difficulty_level, score, last_flag]
  # As many copies of KDD Cup 99 spell them.
  num_compromised: [lnum_compromised]
  root_shell: [lroot_shell]
  su_attempted: [lsu_attempted]
  num_root: [lnum_root]
  num_file_creations: [lnum_file_creations]
  num_shells: [lnum_shells]
  num_access_files: [lnum_access_files]
  num_outbound_cmds: [lnum_outbound_cmds]
text: [protocol_type, service, flag]
identifiers: [difficulty]
label: [label]

parts:
  train: {rows: 125973, name: train}
  test_21: {rows: 11850, name: test.?21}
  test: {rows: 22544, name: (?<!la)test}

benign: Normal
# Other groupings move worm, httptunnel and snmpgetattack. This one gives the papers' counts.
classes:
  Normal: {Normal: []}
  DoS: {back: [], land: [], neptune: [], pod: [], smurf: [], teardrop: [], apache2: [],
    mailbomb: [], processtable: [], udpstorm: [], worm: []}
  Probe: {ipsweep: [], nmap: [], portsweep: [], satan: [], mscan: [], saint: []}
  R2L: {ftp_write: [], guess_passwd: [], imap: [], multihop: [], phf: [], spy: [], warezclient: [],
    warezmaster: [], named: [], sendmail: [], snmpgetattack: [], snmpguess: [], xlock: [],
    xsnoop: [], httptunnel: []}
  U2R: {buffer_overflow: [], loadmodule: [], perl: [], rootkit: [], ps: [], sqlattack: [],
    xterm: []}
foreign_labels:
  KDD Cup 99: \.$
