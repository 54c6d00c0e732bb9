extends: cicflowmeter
source: CSV-01-12.zip and CSV-03-11.zip from unb.ca/cic/datasets/ddos-2019.html
citation: Sharafaldin, Lashkari, Hakak, Ghorbani, ICCST 2019
kaggle: dhoogla/cicddos2019
siblings: [cic_ids2017, cse_cic_ids2018]

editions:
  publisher: {layouts: [ddos2019], rows: [70427637]}
  parquet: {layouts: [parquet], rows: [431371]}
# fwd_psh_flags equals rst_flag_count here, and syn_flag_count in 2017 and 2018.
meanings:
  publisher: &flags
    another flag than in 2017 and 2018: [fin_flag_count, syn_flag_count, rst_flag_count,
      psh_flag_count, ack_flag_count, urg_flag_count, cwe_flag_count, ece_flag_count]
  parquet: *flags

# The two days spell the same attack differently.
classes:
  Benign: {Benign: []}
  Reflection:
    DNS: [DrDoS_DNS]
    LDAP: [DrDoS_LDAP]
    MSSQL: [DrDoS_MSSQL]
    NetBIOS: [DrDoS_NetBIOS]
    NTP: [DrDoS_NTP]
    Portmap: []
    SNMP: [DrDoS_SNMP]
    SSDP: [DrDoS_SSDP]
    TFTP: []
  Exploitation:
    Syn: []
    UDP: [DrDoS_UDP]
    UDPLag: []
    WebDDoS: []
