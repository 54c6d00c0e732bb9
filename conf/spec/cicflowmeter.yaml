# What the CIC datasets share: CICFlowMeter's columns, whose four vocabularies map to one.
meter: CICFlowMeter
groups:
  - &endpoints [flow_id, src_ip, src_port, dst_ip, dst_port, protocol, timestamp]
  - &first [flow_duration, total_fwd_packets, total_backward_packets, fwd_packets_length_total,
    bwd_packets_length_total, fwd_packet_length_max, fwd_packet_length_min, fwd_packet_length_mean,
    fwd_packet_length_std, bwd_packet_length_max, bwd_packet_length_min, bwd_packet_length_mean,
    bwd_packet_length_std, flow_bytes_s, flow_packets_s, flow_iat_mean, flow_iat_std, flow_iat_max,
    flow_iat_min, fwd_iat_total, fwd_iat_mean, fwd_iat_std, fwd_iat_max, fwd_iat_min, bwd_iat_total,
    bwd_iat_mean, bwd_iat_std, bwd_iat_max, bwd_iat_min, fwd_psh_flags, bwd_psh_flags,
    fwd_urg_flags, bwd_urg_flags]
  - &second [fwd_header_length, bwd_header_length, fwd_packets_s, bwd_packets_s, packet_length_min,
    packet_length_max, packet_length_mean, packet_length_std, packet_length_variance,
    fin_flag_count, syn_flag_count, rst_flag_count, psh_flag_count, ack_flag_count, urg_flag_count,
    cwe_flag_count, ece_flag_count, down_up_ratio, avg_packet_size, avg_fwd_segment_size,
    avg_bwd_segment_size]
  - &third [fwd_avg_bytes_bulk, fwd_avg_packets_bulk, fwd_avg_bulk_rate, bwd_avg_bytes_bulk,
    bwd_avg_packets_bulk, bwd_avg_bulk_rate, subflow_fwd_packets, subflow_fwd_bytes,
    subflow_bwd_packets, subflow_bwd_bytes, init_fwd_win_bytes, init_bwd_win_bytes,
    fwd_act_data_packets, fwd_seg_size_min, active_mean, active_std, active_max, active_min,
    idle_mean, idle_std, idle_max, idle_min]
layouts:
  machine_learning_cve: [dst_port, *first, *second, fwd_header_length_1, *third, label]
  traffic_labelling: [*endpoints, *first, *second, fwd_header_length_1, *third, label]
  processed: [dst_port, protocol, timestamp, *first, *second, *third, label]
  processed_with_addresses: [*endpoints, *first, *second, *third, label]
  per_attack: [dst_port, protocol, *first, *second, *third, label]
  ddos2019: [row_number, *endpoints, *first, *second, fwd_header_length_1, *third, similar_http,
    inbound, label]
  parquet: [protocol, *first, *second, *third, label]
  corrected: [id, *endpoints, *first, fwd_rst_flags, bwd_rst_flags, *second, *third, icmp_code,
    icmp_type, total_tcp_flow_time, label, attempted_category]
identifiers: [id, flow_id, src_ip, src_port, dst_ip, dst_port, timestamp, similar_http, inbound]
# A row number, a twin of fwd_header_length, and a second label.
ignored: [row_number, fwd_header_length_1, attempted_category]
meanings:
  corrected:
    a count of packets, and not 0 or 1: [fwd_psh_flags, bwd_psh_flags, fwd_urg_flags, bwd_urg_flags,
      fin_flag_count, syn_flag_count, rst_flag_count, psh_flag_count, ack_flag_count,
      urg_flag_count, cwe_flag_count, ece_flag_count]
    measured, and not always 0: [fwd_avg_bytes_bulk, fwd_avg_packets_bulk, fwd_avg_bulk_rate,
      bwd_avg_bytes_bulk, bwd_avg_packets_bulk, bwd_avg_bulk_rate]
    a mean, and not the flow's total: [subflow_fwd_packets, subflow_fwd_bytes, subflow_bwd_packets,
      subflow_bwd_bytes]
    not cut to a whole number: [down_up_ratio]
label: [label]
time: timestamp
# The publisher's files of 2017 and 2018 write 7/7/2017 3:56 for 15:56.
day_first: true
day_starts: 7
benign: Benign
# The authors of the corrected editions advise to count these flows as benign.
benign_suffix: Attempted
# What the Java meter's versions write where a label belongs.
placeholders: [NeedManualLabel, No Label]
# The Python meter has written seconds since August 2024, under the header that it had before.
units:
  duration: flow_duration
  rate: flow_packets_s
  packets: [total_fwd_packets, total_backward_packets]
  times: [flow_iat_mean, flow_iat_std, flow_iat_max, flow_iat_min, fwd_iat_total, fwd_iat_mean,
    fwd_iat_std, fwd_iat_max, fwd_iat_min, bwd_iat_total, bwd_iat_mean, bwd_iat_std, bwd_iat_max,
    bwd_iat_min, active_mean, active_std, active_max, active_min, idle_mean, idle_std, idle_max,
    idle_min, total_tcp_flow_time]
  rates: [flow_bytes_s, fwd_packets_s, bwd_packets_s]
  caveat: The Python cicflowmeter, which writes seconds, also counts headers into packet lengths,
    and the Java meter does not. No conversion mends that, so train on flows from your own meter.
aliases:
  src_ip: [Source IP]
  src_port: [Source Port]
  dst_ip: [Destination IP]
  dst_port: [Destination Port]
  similar_http: [SimillarHTTP]
  total_fwd_packets: [Tot Fwd Pkts, Total Fwd Packet]
  total_backward_packets: [Tot Bwd Pkts, Total Bwd packets]
  fwd_packets_length_total: [Total Length of Fwd Packets, TotLen Fwd Pkts, Total Length of Fwd Packet]
  bwd_packets_length_total: [Total Length of Bwd Packets, TotLen Bwd Pkts, Total Length of Bwd Packet]
  fwd_packet_length_max: [Fwd Pkt Len Max]
  fwd_packet_length_min: [Fwd Pkt Len Min]
  fwd_packet_length_mean: [Fwd Pkt Len Mean]
  fwd_packet_length_std: [Fwd Pkt Len Std]
  bwd_packet_length_max: [Bwd Pkt Len Max]
  bwd_packet_length_min: [Bwd Pkt Len Min]
  bwd_packet_length_mean: [Bwd Pkt Len Mean]
  bwd_packet_length_std: [Bwd Pkt Len Std]
  flow_bytes_s: [Flow Byts/s]
  flow_packets_s: [Flow Pkts/s]
  fwd_iat_total: [Fwd IAT Tot]
  bwd_iat_total: [Bwd IAT Tot]
  fwd_header_length: [Fwd Header Len]
  bwd_header_length: [Bwd Header Len]
  fwd_packets_s: [Fwd Pkts/s]
  bwd_packets_s: [Bwd Pkts/s]
  packet_length_min: [Min Packet Length, Pkt Len Min]
  packet_length_max: [Max Packet Length, Pkt Len Max]
  packet_length_mean: [Pkt Len Mean]
  packet_length_std: [Pkt Len Std]
  packet_length_variance: [Pkt Len Var]
  fin_flag_count: [FIN Flag Cnt]
  syn_flag_count: [SYN Flag Cnt]
  rst_flag_count: [RST Flag Cnt]
  psh_flag_count: [PSH Flag Cnt]
  ack_flag_count: [ACK Flag Cnt]
  urg_flag_count: [URG Flag Cnt]
  cwe_flag_count: [CWR Flag Count]
  ece_flag_count: [ECE Flag Cnt]
  avg_packet_size: [Average Packet Size, Pkt Size Avg]
  avg_fwd_segment_size: [Fwd Seg Size Avg, Fwd Segment Size Avg]
  avg_bwd_segment_size: [Bwd Seg Size Avg, Bwd Segment Size Avg]
  fwd_avg_bytes_bulk: [Fwd Byts/b Avg, Fwd Bytes/Bulk Avg]
  fwd_avg_packets_bulk: [Fwd Pkts/b Avg, Fwd Packet/Bulk Avg]
  fwd_avg_bulk_rate: [Fwd Blk Rate Avg, Fwd Bulk Rate Avg]
  bwd_avg_bytes_bulk: [Bwd Byts/b Avg, Bwd Bytes/Bulk Avg]
  bwd_avg_packets_bulk: [Bwd Pkts/b Avg, Bwd Packet/Bulk Avg]
  bwd_avg_bulk_rate: [Bwd Blk Rate Avg, Bwd Bulk Rate Avg]
  subflow_fwd_packets: [Subflow Fwd Pkts]
  subflow_fwd_bytes: [Subflow Fwd Byts]
  subflow_bwd_packets: [Subflow Bwd Pkts]
  subflow_bwd_bytes: [Subflow Bwd Byts]
  init_fwd_win_bytes: [Init_Win_bytes_forward, Init Fwd Win Byts, FWD Init Win Bytes]
  init_bwd_win_bytes: [Init_Win_bytes_backward, Init Bwd Win Byts, Bwd Init Win Bytes]
  fwd_act_data_packets: [act_data_pkt_fwd, Fwd Act Data Pkts]
  fwd_seg_size_min: [min_seg_size_forward]
  total_tcp_flow_time: [Total Connection Flow Time]
