source: the CSV files of one edition from research.unsw.edu.au/projects/bot-iot-dataset
citation: Koroniotis, Moustafa, Sitnikova, Turnbull, FGCS 100, 2019
kaggle: vigneshvenkateswaran/bot-iot/versions/1
meter: Argus

groups:
  - &statistics [ltime, seq, dur, mean, stddev, smac, dmac, sum, min, max, soui, doui, sco, dco]
  - &traffic [spkts, dpkts, sbytes, dbytes, rate, srate, drate]
  - &labels [attack, category, subcategory]
layouts:
  full: [pkSeqID, stime, flgs, proto, saddr, sport, daddr, dport, pkts, bytes, state, *statistics,
    *traffic, *labels]
  per_attack: [stime, flgs, proto, saddr, sport, dir, daddr, dport, pkts, bytes, state, srcid,
    *statistics, *traffic, record, *labels]
  five_percent: [pkSeqID, stime, flgs, flgs_number, proto, proto_number, saddr, sport, daddr, dport,
    pkts, bytes, state, state_number, ltime, seq, dur, mean, stddev, sum, min, max, *traffic,
    TnBPSrcIP, TnBPDstIP, TnP_PSrcIP, TnP_PDstIP, TnP_PerProto, TnP_Per_Dport, AR_P_Proto_P_SrcIP,
    AR_P_Proto_P_DstIP, N_IN_Conn_P_DstIP, N_IN_Conn_P_SrcIP, AR_P_Proto_P_Sport,
    AR_P_Proto_P_Dport, Pkts_P_State_P_Protocol_P_DestIP, Pkts_P_State_P_Protocol_P_SrcIP, *labels]
  ten_best: [pkSeqID, proto, saddr, sport, daddr, dport, seq, stddev, N_IN_Conn_P_SrcIP, min,
    state_number, mean, N_IN_Conn_P_DstIP, drate, srate, max, *labels]
editions:
  full: {layouts: [full], rows: [73370443]}
  per_attack: {layouts: [per_attack]}
  five_percent: {layouts: [five_percent], rows: [3668522]}
  ten_best: {layouts: [ten_best], rows: [3668522]}
# The *_number columns are arbitrary codes.
text: [flgs, proto, state, dir, flgs_number, proto_number, state_number]
identifiers: [pkSeqID, stime, ltime, seq, saddr, sport, daddr, dport, smac, dmac, soui, doui, sco,
  dco, srcid, record]
label: [category, subcategory]
flag: attack
time: stime

benign: Normal
classes:
  Normal: {Normal: []}
  DDoS: {DDoS TCP: [], DDoS UDP: [], DDoS HTTP: []}
  DoS: {DoS TCP: [], DoS UDP: [], DoS HTTP: []}
  Reconnaissance:
    Service Scan: [Reconnaissance Service_Scan]
    OS Fingerprint: [Reconnaissance OS_Fingerprint]
  Theft:
    Keylogging: [Theft Keylogging]
    Data Exfiltration: [Theft Data_Exfiltration]
