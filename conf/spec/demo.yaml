layouts:
  demo: [duration, protocol, service, state, packets_sent, packets_received, bytes_sent,
    bytes_received, packets_per_second, bytes_per_second, syn_share, error_share,
    same_service_share, jitter, recent_flows, recent_hosts, failed_logins, label]
text: [protocol, service, state]
label: [label]
benign: Benign
classes:
  Benign: {Benign: []}
  DoS: {SYN Flood: [], UDP Flood: [], Slow HTTP: []}
  Probe: {Port Scan: [], Host Sweep: []}
  Brute Force: {SSH Guessing: [], FTP Guessing: []}
  Exploit: {SQL Injection: [], Backdoor: [], Rootkit: []}
