# The plain names of a rule's own `let` names and parameters, after its id.
barrier-in-loop.kind_share: {en: share of time in such instructions, zh: 此类指令的耗时占比}
core-imbalance.waves: {en: rounds of blocks, zh: Block 轮数}
cores-without-work.working_share: {en: share of cores with work, zh: 有任务的核占比}
cpu-frontend-bound.stall: {en: larger of frontend and speculation stalls, zh: 前端受限与错误预测中的较大者}
exposed-communication.moving_us: {en: exposed transfer, zh: 未掩盖的传输}
l2-streaming-pollution.gain_us: {en: possible gain, zh: 可能的收益}
l2-streaming-pollution.l2_bytes: {en: L2 size, zh: L2 容量}
matmul-on-vector.smallest_side: {en: shortest matrix side, zh: 矩阵最短维度}
same-address-contention.gb_per_s_per_core: {en: "load rate of a core, in GB/s", zh: 每核搬入带宽（GB/s）}
scalar-bound.time_kept: {en: share of time that remains, zh: 优化后剩余耗时的比例}
scalar-loop.ns_per_element: {en: nanoseconds for each element, zh: 每个元素的纳秒数}
scalar-ub-access.scalar_bw: {en: Scalar's UB bandwidth, zh: Scalar 的 UB 带宽}
scalar-ub-access.vector_bw: {en: Vector's UB bandwidth, zh: Vector 的 UB 带宽}
scalar-wait-in-loop.kind_share: {en: share of time in such instructions, zh: 此类指令的耗时占比}
slow-load.bytes_us: {en: time to move its bytes, zh: 搬运所需时间}
tiny-kernel-storm.start_us: {en: cost of a launch, zh: 单次启动开销}
too-many-blocks.blocks_per_core: {en: blocks for each core, zh: 每核 Block 数}
too-many-blocks.busy_share: {en: share of the time with work, zh: 有效工作时间占比}
too-many-blocks.wave_us: {en: time of one round of blocks, zh: 每轮 Block 的耗时}
too-many-blocks.waves: {en: rounds of blocks, zh: Block 轮数}
unfused-optimizer.spared_launches: {en: launches that fusing removes, zh: 融合可省去的下发次数}
unfused-optimizer.start_us: {en: cost of a launch, zh: 单次启动开销}
waiting-for-peers.unexplained_wait_us: {en: unexplained waiting, zh: 原因不明的等待}
