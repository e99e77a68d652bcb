# What the manuals of past releases show, and so what users' programs rely on. Names are separated by spaces.
# A release adds what its manual newly shows; until then a new name needs no entry. Removing one needs an upgrade
# step in CHANGELOG.md.

commands:
  advisor: --install-completion --show-completion --version
  advisor baseline: --config --exclude-op --jobs --latest --op --output --repeats --scheduler --soc --step -o
  advisor check:
    --allow-incomplete --baseline --config --exclude-op --explain --fail-on --format --ignore --jobs --lang --latest
    --match --op --output --reference --repeats --rules --scheduler --select --soc --step --title -o
  advisor compare:
    --allow-incomplete --config --exclude-op --explain --fail-on --format --ignore --jobs --lang --latest --match --op
    --output --reference --repeats --rules --scheduler --select --soc --step --title -o
  advisor info: --collection-dir --config --format --lang --soc --write -dir
  advisor metrics: --config --exclude-op --format --group --jobs --latest --op --per --repeats --scheduler --soc --step
  advisor rules check: --config --rules
  advisor rules list: --config --format --lang --rules
  advisor rules new: --rules
  advisor rules show: --config --lang --rules
  advisor rules test: --config --rules

choices:
  check --format: text json markdown html sarif junit gitlab github
  check --fail-on: high medium low
  check --lang: en zh
  metrics --format: text csv json
  metrics --per: kernel task core cpu gpu
  info --format: text json

# Each rule with its parameters.
rules:
  aicpu-fallback: least_us hidden
  at-cube-roof: ""
  at-memory-roof: ""
  cast-churn: much round_trips short_us
  copy-churn: much
  core-imbalance: uneven mean_share least_gap_us wave_fill
  cpu-core-bound: backend bound severe tie saturated
  cpu-frontend-bound: bound severe tie
  cpu-idle-cores: busy
  cpu-memory-bound: backend bound severe tie l1 l2 l3 dram store bandwidth
  cpu-scalar-float: heavy
  cpu-unreliable-sample: ""
  cube-padding-waste: ""
  cube-starved: fed busy slow ridge
  cube-vector-serial: working busy
  data-dependent-shape-sync: least_us repeats
  exposed-communication: exposed least_tasks
  far-from-roof: slow
  fixpipe-bound: busy fed
  fp32-activations: much half
  fp32-heavy-vector: busy
  fp32-matmul: ""
  frequency-drop: drop
  fusable-chain: repeats much known_much gain
  gpu-benchmarks-disagree: factor
  gpu-compute-errors: ""
  gpu-fp32-under-peak: share
  gpu-hot: hot_c severe_c above_peers_c
  gpu-log-incomplete: ""
  gpu-lopsided-link: balance
  gpu-no-work: ""
  gpu-pageable-copies: share
  gpu-slow-link: slow_bw severe_bw
  gpu-slow-memory: share
  gpu-slow-peer: gap severe
  gpu-stalled: silence waits
  gpu-tensor-no-gain: gain
  gpu-throughput-sag: drop severe thermal_c
  gpu-watchdog: ""
  gpu-weak-fp64: weak off_design
  gpu-worker-died: ""
  host-bound: idle least_tasks
  icache-miss-high: miss_rate warm_us
  icache-thrash: miss_rate warm_us busy
  idle-pipes: busy least_sum hopeless
  kernel-prologue: busy alone
  l2-streaming-pollution: worthwhile
  l2-thrash: hit_rate passes line_bytes
  l2-warm-benchmark: repeats dominant above_peak
  long-stall: least_us much repeats lone
  low-l0-reuse: reuse least_bw
  mac-fixpipe-serial: least_sum most_sum working loading
  mac-ratio-low: busy cube_work
  matmul-on-vector: long_us long_by_name_us skinny loading hardly_loading very_long_us slow
  matrix-unit-light: light
  matrix-unit-unused: float_work
  memory-bound: bound copying
  mix-half-vector-cores: busy
  mix-launch-for-one-side: idle working short_us alone cost_us
  mix-vector-limited: busy fed
  mte1-bound: busy fed
  read-heavy-traffic: lopsided least_bw
  redundant-traffic: passes row_passes
  regression: min_slowdown noise_factor pooled_factor medium_share high_share
  same-address-contention: busy slow_gb_per_s shared_hits gain
  scalar-bound: busy others_idle lead hopeless saturated slow
  scalar-loop: busy vector_idle cube_idle transfers_idle leading long_us element_ns set_up_us
  scalar-ub-access: busy_bw of_vector
  serial-pipes: busy least_sum most_sum computing
  short-inner-axis: block_bytes slow
  skinny-matmul: rows much efficient
  slow-layout-op: slow
  slow-load: busy slow half computing hopeless
  slow-rank: common slower least_us much
  slow-store: busy slow
  slow-vector: busy slow
  small-transfers: small_bytes busy
  tiny-kernel: ""
  tiny-kernel-storm: much launches start_us
  too-few-cores: half least_bytes_per_core least_transfer_us_per_core tile_elements
  too-many-blocks: waves short_wave_us busy
  transdata-churn: much
  ub-bank-conflict: stalled
  ub-bank-group-conflict: stalled
  unaligned-inner-axis: roof gain hopeless
  uneven-core-traffic: skew
  unfriendly-conv-or-attention-shape: full fed
  untrustworthy-capture: skew
  vector-bound: busy
  wide-dtype-on-vector: least_elements slow scalar_busy

families: capture cores cpu cube dtypes gate gpu graph icache l2 memory overlap scalar shapes timeline vector verdict

# By unit.
metrics:
  B: loaded_bytes moved_bytes memory_line_bytes input_bytes output_bytes cost_bytes inner_axis_bytes unaligned_row_bytes
  count:
    cpu_instructions cpu_busy cpu_count cpu_workers calls runs valid_calls impossible_calls tasks steps peer_count
    profile_operators working_blocks block_dim mix_block_dim cores_used cube_fops aic_cube_fops vector_fops
    aiv_vector_fops write_cache_hit aic_write_cache_hit aiv_write_cache_hit write_cache_miss_allocate
    aic_write_cache_miss_allocate aiv_write_cache_miss_allocate r0_read_cache_hit aic_r0_read_cache_hit
    aiv_r0_read_cache_hit r0_read_cache_miss_allocate aic_r0_read_cache_miss_allocate aiv_r0_read_cache_miss_allocate
    r1_read_cache_hit aic_r1_read_cache_hit aiv_r1_read_cache_hit r1_read_cache_miss_allocate
    aic_r1_read_cache_miss_allocate aiv_r1_read_cache_miss_allocate l2_read_hits aic_l2_read_hits aiv_l2_read_hits
    l2_read_misses aic_l2_read_misses aiv_l2_read_misses l2_read_victims aic_l2_read_victims aiv_l2_read_victims
    l2_write_victims aic_l2_write_victims aiv_l2_write_victims mte2_instructions aic_mte2_instructions
    aiv_mte2_instructions mte3_instructions aic_mte3_instructions aiv_mte3_instructions idle_cores cube_cores
    vector_cores cores_available cost_flops matmul_m matmul_n matmul_k data_elements chain_length base_calls
    expected_calls gpu_errors gpu_suspects gpu_products gpu_samples gpu_matrix_width gpu_count gpu_missing_verdicts
    gpu_multiprocessors gpu_bus_bits gpu_cores_per_multiprocessor
  cycles: cpu_cycles total_cycles aic_total_cycles aiv_total_cycles
  factor:
    cpu_cpi cpu_ipc memory_bound aic_memory_bound aiv_memory_bound work_ratio_sum aic_work_ratio_sum aiv_work_ratio_sum
    traffic_skew core_imbalance gpu_tensor_gain gpu_nominal_fp64_factor gpu_fp64_factor gpu_benchmark_gap
  flag:
    sampled tiny waits_for_peers tunable whole_model incidental hf32 few_cores mixed random_access attention_like
    multi_pass can_reach_floor small_matrices loses_time library_call library_or_model proven_slow wastes_macs
    plain_fp32_cube at_memory_roof at_cube_roof at_roof broadcasts one_off comparable moved_to_ai_cpu cpu_lacks_sme
    cpu_uncounted cpu_roots_off cpu_short_run cpu_unreliable cpu_shared cpu_doubtful gpu_tensor_flag gpu_died gpu_mixed
    gpu_partial gpu_lacks_tensor_cores gpu_integrated gpu_watchdog
  FLOP/B: arithmetic_intensity
  GB/s:
    cpu_dram_gb_per_s cpu_dram_read_gb_per_s cpu_dram_write_gb_per_s cpu_dram_max_gb_per_s dram_gb_per_s l2_gb_per_s
    achieved_gb_per_s
  Gflop/s:
    gpu_gflops gpu_first_gflops gpu_last_gflops gpu_opening_gflops gpu_closing_gflops gpu_peer_gflops gpu_plain_gflops
    gpu_fp32_gflops gpu_fp64_gflops gpu_peak_fp32_gflops gpu_cuda_z_gflops
  GiB/s:
    ub_read_bw aiv_ub_read_bw ub_write_bw aiv_ub_write_bw l1_read_bw aic_l1_read_bw l1_write_bw aic_l1_write_bw
    l2_read_bw aic_l2_read_bw aiv_l2_read_bw l2_write_bw aic_l2_write_bw aiv_l2_write_bw main_mem_read_bw
    aic_main_mem_read_bw aiv_main_mem_read_bw main_mem_write_bw aic_main_mem_write_bw aiv_main_mem_write_bw l0a_read_bw
    aic_l0a_read_bw l0a_write_bw aic_l0a_write_bw l0b_read_bw aic_l0b_read_bw l0b_write_bw aic_l0b_write_bw l0c_read_bw
    aiv_l0c_read_bw l0c_write_bw aiv_l0c_write_bw l0c_read_bw_cube aic_l0c_read_bw_cube l0c_write_bw_cube
    aic_l0c_write_bw_cube ub_read_bw_vector aiv_ub_read_bw_vector ub_write_bw_vector aiv_ub_write_bw_vector
    ub_read_bw_scalar aic_ub_read_bw_scalar aiv_ub_read_bw_scalar ub_write_bw_scalar aic_ub_write_bw_scalar
    aiv_ub_write_bw_scalar ub_read_bw_mte aiv_ub_read_bw_mte ub_write_bw_mte aiv_ub_write_bw_mte fixp2ub_write_bw
    aic_fixp2ub_write_bw aiv_fixp2ub_write_bw gpu_pinned_upload_bw gpu_pageable_upload_bw gpu_pinned_download_bw
    gpu_pageable_download_bw gpu_device_copy_bw gpu_peak_memory_bw gpu_link_bw
  Giop/s: gpu_int64_giops gpu_int32_giops gpu_int24_giops
  id: gpu_index gpu_run source_line device_id model_id stream_id task_id step rank
  KiB:
    read_main_memory_datas aic_read_main_memory_datas aiv_read_main_memory_datas write_main_memory_datas
    aic_write_main_memory_datas aiv_write_main_memory_datas gm_to_l1_datas aic_gm_to_l1_datas l0c_to_l1_datas
    aic_l0c_to_l1_datas l0c_to_gm_datas aic_l0c_to_gm_datas gm_to_ub_datas aiv_gm_to_ub_datas ub_to_gm_datas
    aiv_ub_to_gm_datas
  MHz: current_clock_mhz rated_clock_mhz clock_mhz gpu_clock_mhz gpu_memory_clock_mhz
  MiB: gpu_memory_mib l2_mib
  ns: start_ns
  percent:
    cube_utilization gm_to_ub_bw_usage_rate aiv_gm_to_ub_bw_usage_rate gm_to_l1_bw_usage_rate aic_gm_to_l1_bw_usage_rate
  ratio:
    cpu_utilization cpu_bandwidth_bound share spread run_spread peer_share peer_slowdown recurring_share
    round_trip_share half_matmul_share cube_occupancy core_share occupancy compute_ratio transfer_ratio issue_ratio
    top_ratio cube_busy_share vec_ratio aiv_vec_ratio mac_ratio aic_mac_ratio scalar_ratio aic_scalar_ratio
    aiv_scalar_ratio mte1_ratio aic_mte1_ratio mte2_ratio aic_mte2_ratio aiv_mte2_ratio mte3_ratio aic_mte3_ratio
    aiv_mte3_ratio fixpipe_ratio aic_fixpipe_ratio icache_miss_rate aic_icache_miss_rate aiv_icache_miss_rate
    limiting_ratio next_ratio work_ratio aic_work_ratio aiv_work_ratio mac_fp16_ratio aic_mac_fp16_ratio mac_int8_ratio
    aic_mac_int8_ratio vec_fp32_ratio aiv_vec_fp32_ratio vec_fp16_ratio aiv_vec_fp16_ratio vec_int32_ratio
    aiv_vec_int32_ratio vec_int16_ratio aiv_vec_int16_ratio vec_misc_ratio aiv_vec_misc_ratio scalar_ld_ratio
    aic_scalar_ld_ratio aiv_scalar_ld_ratio scalar_st_ratio aic_scalar_st_ratio aiv_scalar_st_ratio
    vec_bankgroup_cflt_ratio aiv_vec_bankgroup_cflt_ratio vec_bank_cflt_ratio aiv_vec_bank_cflt_ratio
    vec_resc_cflt_ratio aiv_vec_resc_cflt_ratio l2_read_hit_rate l2_write_hit_rate failing_efficiency useful_mac_share
    efficiency shape_fill idle_share host_wait_share exposed_communication_share overlap_share slowdown detectable
    lost_share cpu_memory_access cpu_load cpu_store cpu_scalar cpu_scalar_integer cpu_scalar_float cpu_vector cpu_simd
    cpu_sve cpu_sme cpu_sme_integer cpu_sme_float cpu_crypto cpu_branches cpu_immediate_branches cpu_indirect_branches
    cpu_returns cpu_barriers cpu_isb cpu_dsb cpu_dmb cpu_not_retired cpu_float_or_vector cpu_retiring cpu_backend_bound
    cpu_memory_bound cpu_l1_bound cpu_dtlb cpu_forward_hazard cpu_l1_pipeline cpu_l2_bound cpu_l3_or_dram_bound
    cpu_l3_bound cpu_dram_bound cpu_dram_latency cpu_dram_bandwidth cpu_store_bound cpu_core_bound cpu_resource_bound
    cpu_rob_stall cpu_mapq_stall cpu_dsp_stall cpu_divider_stall cpu_fsu_stall cpu_ports_bound cpu_no_port_serializing
    cpu_no_port_waiting cpu_backend_resource_bound cpu_frontend_bound cpu_fetch_latency cpu_l1i_miss cpu_l1i_tlb_miss
    cpu_l1i_cache_miss cpu_bru_flush cpu_bpu_queue_stall cpu_itlb_miss cpu_icache_miss cpu_mispredict_flush
    cpu_fetch_bandwidth cpu_bad_speculation cpu_branch_mispredicts cpu_indirect_mispredicts cpu_push_mispredicts
    cpu_pop_mispredicts cpu_other_mispredicts cpu_machine_clears cpu_nuke_flush cpu_other_flush cpu_roots_total
    cpu_largest_stall gpu_progress gpu_last_work gpu_longest_wait gpu_sag gpu_silence gpu_peer_gap gpu_fp32_of_peak
    gpu_copy_of_peak gpu_link_balance gpu_pageable_share
  text:
    kernel_key cpu_tool cpu_model cpu_target gpu_tool gpu_model gpu_card family operator name subject key source_file
    core_id op_type task_type runs_on input_shapes input_dtypes input_formats output_shapes output_dtypes output_formats
    largest_operator working_side limiting_pipe soc chip_family cost_quality cost_basis floor_bound data_dtype
    compute_dtype sequence_kind first_operator last_operator first_family fused_operator covers status moved_pipe
    cpu_other_nodes gpu_verdict gpu_precision gpu_failure gpu_capability gpu_compute_mode
  TFLOPS: cube_fp16_tflops peak_tflops achieved_tflops
  us:
    cpu_elapsed_us duration_us wait_us total_us reference_us warmup_us min_us max_us unseen_us compute_time_us
    peer_excess_us aicore_time_us aic_time_us aiv_time_us core_time_us on_core_us pipe_floor_us vec_time_us
    aiv_vec_time_us mac_time_us aic_mac_time_us scalar_time_us aic_scalar_time_us aiv_scalar_time_us mte1_time_us
    aic_mte1_time_us mte2_time_us aic_mte2_time_us aiv_mte2_time_us mte3_time_us aic_mte3_time_us aiv_mte3_time_us
    fixpipe_time_us aic_fixpipe_time_us moved_floor_us slowest_core_us mean_core_us headroom_us compute_headroom_us
    launch_us memory_floor_us compute_floor_us floor_us gap_us idle_us startup_us host_wait_us communication_us
    exposed_communication_us idle_before_us step_us fused_us base_us extra_us lost_us moved_pipe_us gpu_planned_us
  °C: gpu_peak_c gpu_first_c gpu_peer_c gpu_above_peers_c

# The keys, or the values, at each place in a file. Lists and tables of entries are passed through.
files:
  report:
    schema_version advisor_version verdict exit_code fail_on title reference lang command saving_us saving_share
    profiles baseline findings fixed changes notes unchecked rules operators explanations
  report.verdict: pass fail incomplete ungated
  report.profiles: path kind soc tasks compute_time_us device_id rank level metric_groups chip hardware versions
  report.profiles.chip:
    name family basis cube_cores vector_cores clock_mhz dram_gb_per_s l2_gb_per_s l2_mib cube_fp16_tflops peak_in_doubt
  report.profiles.chip.basis: given recorded inferred unknown
  report.baseline: path kind soc tasks compute_time_us device_id rank level metric_groups chip hardware versions
  report.baseline.chip:
    name family basis cube_cores vector_cores clock_mhz dram_gb_per_s l2_gb_per_s l2_mib cube_fp16_tflops peak_in_doubt
  report.findings:
    rule severity scope subject operator title message why fix saving_us saving_share explained_by folded_under
    fingerprint conditions kernels kernel_count profiles known waiver location
  report.findings.severity: high medium low info
  report.findings.conditions: expression value comparator threshold holds against unit
  report.findings.kernels: name shapes calls duration_us saving_us severity evidence explained_by profile source
  report.findings.location: path line
  report.fixed: rule title subject severity
  report.changes:
    operator status shapes base_calls new_calls base_us new_us speedup added_us detectable moved_pipe moved_pipe_us
    profile
  report.changes.status: regressed improved unchanged inconclusive added removed
  report.notes: code text hides profile args
  report.unchecked: group option rules
  report.rules: id status title variant checked unchecked missing needs error
  report.rules.status: fired passed not-applicable missing-data error
  report.operators: operator calls total_us share limiting_pipe
  report.explanations: operator name profile metrics rules
  report.explanations.rules: id title status conditions missing saving_us
  report.explanations.rules.conditions: expression value comparator threshold holds against unit
  config:
    version extend fail-on allow-incomplete select ignore rule-dirs rules budgets waivers matches sources ops
    exclude-ops steps runs jobs soc chip cost-files lang title reference
  config.rules: severity params
  config.budgets: limit operator scope severity
  config.waivers: rule operator reason expires
  config.runs: separate latest repeats
  config.chip: cube_cores vector_cores clock_mhz dram_gb_per_s l2_gb_per_s l2_mib cube_fp16_tflops
  rule:
    version id scope title params applies when saving_us severity max_severity explains catch_all always_gates message
    why fix source seen_in tests
  rule.tests: name scope given fires severity saving_us says
  cost: version costs
  cost.costs: operators family quality let requires bytes flops unit dtype data

exports:
  AdvisorError Budget Change Chip Condition ConfigError Facts Finding FixedFinding InputError KernelExplanation Note
  Occurrence OperatorTime Options OutputError Profile Result RuleInfo RuleOutcome RuleTrace Series Settings Severity
  SourceLocation Unchecked Verdict Waiver Workload __version__ check compare load render

functions:
  check: paths baseline config
  compare: base new config
  load: paths config
  render: result format

records:
  Options:
    ops exclude_ops steps soc jobs scheduler runs fail_on allow_incomplete matches select ignore rule_dirs explain
    params severities budgets waivers sources chip cost_files lang title reference
  Result: verdict exit_code findings changes notes profiles
  Finding: rule severity subject saving_us explained_by kernels
  Change: operator status base_us new_us
  Workload: profiles kernels cores table
  Budget: limit operator scope severity
  Waiver: rule reason operator expires
  SourceLocation: path line
