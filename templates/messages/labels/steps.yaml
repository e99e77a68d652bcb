# Families, chains, devices and changes: the plain names of metrics, as within a sentence.
allowed_us: {en: time allowed, zh: 允许的耗时}
base_us: {en: baseline, zh: 基线耗时}
before_launches_us: {en: time before the first launch, zh: 首次下发前的时间}
between_steps_us: {en: time between steps, zh: Step 之间的时间}
cause_saving_us: {en: most that its cause can save, zh: 根因的收益上限}
cause_share: {en: share of idle time from this cause, zh: 该原因造成的空闲占比}
chain_idle_us: {en: time between its kernels, zh: 算子之间的空闲}
chain_length: {en: kernels in the chain, zh: 链中的算子数}
chain_operators: {en: different operators, zh: 算子种类数}
compile_us: {en: idle for compilation, zh: 编译造成的空闲}
costliest_idle_us: {en: largest cause of idle time, zh: 最大的一项空闲}
data_loading_us: {en: idle for data loading, zh: 数据加载造成的空闲}
detectable: {en: smallest detectable slowdown, zh: 可检出的最小劣化}
dispatch_us: {en: idle for dispatch, zh: 下发造成的空闲}
expected_calls: {en: calls expected, zh: 预期次数}
exposed_communication_share: {en: share of exposed communication, zh: 未掩盖通信的占比}
exposed_communication_us: {en: exposed communication, zh: 未掩盖的通信}
exposed_transfer_us: {en: exposed transfer, zh: 未掩盖的传输}
exposed_wait_us: {en: waiting in collectives, zh: 集合通信中的等待}
extra_idle_us: {en: idle beyond its peers, zh: 比其他 Rank 多出的空闲}
extra_us: {en: time of added work, zh: 新增工作的耗时}
fused_operator: {en: fused operator, zh: 融合算子}
fused_us: {en: time when fused, zh: 融合后的耗时}
fused_wait_us: {en: waiting in fused kernels, zh: 融合算子中的等待}
gc_us: {en: idle for garbage collection, zh: 垃圾回收造成的空闲}
half_matmul_share: {en: share of matmuls in 16 bits or less, zh: 16 位及以下矩阵乘的占比}
held_up_saving_us: {en: most that its cause can save, zh: 根因的收益上限}
held_up_us: {en: "the part that a heavier stage, late rank or slow link explains", zh: 可归因于较重的 Stage、迟到的 Rank 或慢链路的部分}
host_us: {en: time on the host, zh: Host 侧耗时}
host_wait_share: {en: share spent waiting for the host, zh: 等待 Host 的占比}
host_wait_us: {en: waiting for the host, zh: 等待 Host 的时间}
late_us: {en: time that it kept others waiting, zh: 让其他 Rank 等待的时间}
launch_blocking: {en: launches are blocking, zh: 下发为同步模式}
lightest_stage_us: {en: compute of the lightest stage, zh: 最轻 Stage 的计算耗时}
log_level: {en: log level, zh: 日志级别}
lost_share: {en: share of the baseline lost, zh: 相对基线的损失比例}
lost_us: {en: time lost, zh: 多出的耗时}
mean_stage_us: {en: mean of the stages, zh: 各 Stage 的平均值}
moved_pipe_us: {en: change in the pipe that changed most, zh: 流水耗时的变化}
moved_to_ai_cpu: {en: moved to the AI CPU, zh: 改在 AI CPU 上运行}
other_idle_us: {en: other idle time, zh: 其他空闲}
past_startup_us: {en: elapsed time after start-up, zh: 启动后的总耗时}
peak_allocated_bytes: {en: peak memory in use, zh: 已用内存峰值}
peak_owner_bytes: {en: memory of the largest owner, zh: 最大占用者的内存}
peak_reserved_bytes: {en: peak memory reserved, zh: 预留内存峰值}
peer_count: {en: peers, zh: 同类 Rank 数}
peer_excess_us: {en: compute beyond its peers, zh: 比同类 Rank 多出的计算耗时}
peer_slowdown: {en: slowdown against its peers, zh: 比同类 Rank 慢的幅度}
pipeline_stage: {en: pipeline stage, zh: 流水线 Stage}
profile_operators: {en: operators in the profile, zh: 算子种类总数}
recurring_share: {en: share of compute time that recurs, zh: 反复出现部分的耗时占比}
reference_us: {en: reference time, zh: 参照时间}
replaced_us: {en: time of the kernel that it replaces, zh: 被替换算子的耗时}
reserved_use: {en: share of reserved memory in use, zh: 预留内存的使用率}
retransmission_us: {en: time of retransmissions, zh: 重传耗时}
round_trip_share: {en: share in casts that are undone, zh: 来回转换的耗时占比}
runs_steps: {en: runs in steps, zh: 按 Step 运行}
slow_link_gb_per_s: {en: bandwidth of the slow link, zh: 慢链路的带宽}
slow_link_us: {en: time lost on slow links, zh: 慢链路多出的耗时}
slowdown: {en: slowdown, zh: 劣化幅度}
small_collective_us: {en: overhead of small collectives, zh: 小包通信的开销}
small_collectives: {en: small collectives, zh: 小包通信次数}
stage_computing_us: {en: compute of its stage, zh: 本 Stage 的计算耗时}
stage_excess_us: {en: compute above the mean stage, zh: 超出 Stage 平均值的计算耗时}
startup_us: {en: start-up, zh: 启动时间}
startup_wait_us: {en: waiting during start-up, zh: 启动期间的等待}
step_us: {en: time of a step, zh: 单个 Step 耗时}
steps: {en: steps, zh: Step 数}
found_steps: {en: steps found, zh: 识别出的 Step 数}
sync_us: {en: idle for synchronisation, zh: 同步造成的空闲}
syncs_per_launch: {en: synchronisations for each launch, zh: 每次下发的同步次数}
unaligned_collective_us: {en: time lost on unaligned packets, zh: 未对齐通信多出的耗时}
unexplained_us: {en: unexplained idle time, zh: 原因不明的空闲}
usual_link_gb_per_s: {en: usual bandwidth of a link, zh: 同类链路的带宽}
waited_us: {en: waiting for peers, zh: 等待其他 Rank 的时间}
waits_for_peers: {en: waits for other ranks, zh: 会等待其他 Rank}
