source: the CSV files of one edition from unb.ca/cic/datasets/iotdataset-2023.html
citation: Neto and others, Sensors 23(13), 5941, 2023
kaggle: madhavmalhotra/unb-cic-iot-dataset
meter: CICIoT2023's packet windows

groups:
  - &flags [fin_flag_number, syn_flag_number, rst_flag_number, psh_flag_number, ack_flag_number,
    ece_flag_number, cwr_flag_number, ack_count, syn_count, fin_count]
  - &protocols [HTTP, HTTPS, DNS, Telnet, SMTP, SSH, IRC, TCP, UDP, DHCP, ARP, ICMP]
  - &sizes [IPv, LLC, Tot sum, Min, Max, AVG, Std, Tot size, IAT, Number]
  - &features [Header_Length, Protocol Type, Time_To_Live, Rate, *flags, rst_count, *protocols, IGMP,
    *sizes, Variance]
layouts:
  per_class: *features
  merged: [*features, label]
  parts: [flow_duration, Header_Length, Protocol Type, Duration, Rate, Srate, Drate, *flags,
    urg_count, rst_count, *protocols, *sizes, Magnitue, Radius, Covariance, Variance, Weight, label]
editions:
  per_class: {layouts: [per_class], rows: [46776700]}
  merged: {layouts: [merged], rows: [45019243]}
  parts: {layouts: [parts], rows: [46686579]}
aliases:
  Magnitue: [Magnitude]
meanings:
  parts: {"no gap between packets, but about 83 million": [IAT]}
label: [label]
labelled_by_name: true

benign: Benign
classes:
  Benign: {Benign: [BenignTraffic, Benign_Final]}
  Brute Force: {Password Guessing: [DictionaryBruteForce]}
  DDoS:
    DDoS ACK Fragmentation: []
    DDoS HTTP: [DDoS-HTTP_Flood]
    DDoS ICMP: [DDoS-ICMP_Flood]
    DDoS ICMP Fragmentation: []
    DDoS PSH ACK: [DDoS-PSHACK_Flood]
    DDoS RST FIN: [DDoS-RSTFINFlood]
    DDoS Slowloris: []
    DDoS SYN: [DDoS-SYN_Flood]
    DDoS Synonymous IP: [DDoS-SynonymousIP_Flood]
    DDoS TCP: [DDoS-TCP_Flood]
    DDoS UDP: [DDoS-UDP_Flood]
    DDoS UDP Fragmentation: []
  DoS:
    DoS HTTP: [DoS-HTTP_Flood]
    DoS SYN: [DoS-SYN_Flood]
    DoS TCP: [DoS-TCP_Flood]
    DoS UDP: [DoS-UDP_Flood]
  Mirai:
    Mirai GRE Ethernet: [Mirai-greeth_flood]
    Mirai GRE IP: [Mirai-greip_flood]
    Mirai UDP Plain: []
  Reconnaissance:
    Host Discovery: [Recon-HostDiscovery]
    OS Fingerprint: [Recon-OSScan]
    Ping Sweep: [Recon-PingSweep]
    Port Scan: [Recon-PortScan]
    Vulnerability Scan: []
  Spoofing:
    DNS Spoofing: []
    MITM: [MITM-ArpSpoofing]
  Web Attack:
    Backdoor: [Backdoor_Malware]
    Browser Hijacking: []
    Web Command Injection: [CommandInjection]
    Web SQL Injection: [SqlInjection]
    Web Upload: [Uploading_Attack]
    Web XSS: [XSS]
