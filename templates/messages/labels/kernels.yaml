# Kernels and cores: the plain names of metrics, as within a sentence.
achieved_gb_per_s: {en: bandwidth reached, zh: 实际带宽}
achieved_tflops: {en: rate reached, zh: 实际算力}
aic_mte2_ratio: {en: MTE2 busy on Cube cores, zh: Cube 核 MTE2 占比}
aic_work_ratio: {en: Cube cores' busiest pipe, zh: Cube 核最忙流水占比}
aicore_time_us: {en: core time, zh: 核上耗时}
aiv_work_ratio: {en: Vector cores' busiest pipe, zh: Vector 核最忙流水占比}
arithmetic_intensity: {en: arithmetic intensity, zh: 计算强度}
at_cube_roof: {en: at the Cube unit's limit, zh: 已达 Cube 上限}
at_memory_roof: {en: at the memory's limit, zh: 已达带宽上限}
attention_like: {en: works like attention, zh: 类似 Attention}
block_dim: {en: blocks, zh: Block 数}
busiest_ratio: {en: busiest unit, zh: 最忙单元占比}
busiest_unit: {en: name of the busiest unit, zh: 最忙的单元}
busy_core_share: {en: share of cores running, zh: 运行中的核占比}
calls: {en: calls, zh: 次数}
compute_headroom_us: {en: time above that of the transfers, zh: 超出搬运所需的耗时}
compute_ratio: {en: Cube or Vector busy, zh: 计算单元占比}
copy_bytes: {en: size of a copy, zh: 单次搬运量}
core_imbalance: {en: imbalance of cores, zh: 核间不均衡度}
core_share: {en: share of cores used, zh: 用到的核占比}
core_time_us: {en: core time, zh: 核上耗时}
cores_available: {en: cores available, zh: 可用核数}
cores_part_us: {en: time of idle cores, zh: 核空闲耗时}
cores_used: {en: cores used, zh: 用到的核数}
cost_bytes: {en: bytes to move, zh: 所需搬运量}
cube_busy_share: {en: share of time in Cube, zh: Cube 耗时占比}
cube_cores: {en: Cube cores, zh: Cube 核数}
current_clock_mhz: {en: clock, zh: 实际频率}
data_dtype: {en: data type, zh: 数据类型}
data_elements: {en: elements, zh: 元素数}
dram_gb_per_s: {en: peak memory bandwidth, zh: 主存峰值带宽}
duration_us: {en: duration, zh: 耗时}
efficiency: {en: efficiency, zh: 效率}
executions: {en: executions, zh: 执行次数}
family: {en: operator family, zh: 算子类别}
finish_share: {en: mean core over slowest core, zh: 平均核与最慢核耗时之比}
fixpipe_ratio: {en: FixPipe busy, zh: FixPipe 占比}
floor_bound: {en: what sets the floor, zh: 决定下限的因素}
gap_us: {en: time above target, zh: 超出目标的耗时}
has_known_waves: {en: number of cores is known, zh: 核数已知}
headroom_us: {en: time above floor, zh: 超出下限的耗时}
icache_miss_rate: {en: icache miss rate, zh: ICache 缺失率}
idle_before_us: {en: idle time before a call, zh: 调用前的空闲}
idle_cores: {en: idle cores, zh: 空闲核数}
impossible_calls: {en: calls with impossible counters, zh: 计数器异常的次数}
inner_axis_bytes: {en: length of the last axis, zh: 尾轴长度}
input_bytes: {en: input size, zh: 输入大小}
input_shapes: {en: input shapes, zh: 输入 Shape}
issue_ratio: {en: Scalar work, zh: Scalar 工作占比}
kernel_share: {en: share of the kernel's time, zh: 占算子耗时的比例}
kind_us: {en: time of such instructions, zh: 此类指令的耗时}
l0a_read_bw: {en: L0A read bandwidth, zh: L0A 读带宽}
l0a_write_bw: {en: L0A write bandwidth, zh: L0A 写带宽}
l0b_read_bw: {en: L0B read bandwidth, zh: L0B 读带宽}
l0b_write_bw: {en: L0B write bandwidth, zh: L0B 写带宽}
l2_mib: {en: L2 size, zh: L2 容量}
l2_read_hit_rate: {en: L2 read hit rate, zh: L2 读命中率}
l2_read_misses: {en: L2 read misses, zh: L2 读缺失次数}
launch_part_us: {en: launch time, zh: 启动耗时}
launch_us: {en: least launch time, zh: 最短启动耗时}
limiting_ratio: {en: limiting pipe busy, zh: 瓶颈流水占比}
line_rank: {en: rank of the line by time, zh: 代码行的耗时排名}
loaded_bytes: {en: bytes loaded, zh: 搬入量}
loses_time: {en: clearly slower than its work needs, zh: 明显慢于工作量所需}
mac_ratio: {en: Mac ratio (Cube busy), zh: Mac ratio（Cube 占比）}
main_mem_read_bw: {en: memory read bandwidth, zh: 主存读带宽}
main_mem_write_bw: {en: memory write bandwidth, zh: 主存写带宽}
main_part: {en: largest part, zh: 最大的耗时类别}
matmul_k: {en: matrix side K, zh: 矩阵维度 K}
matmul_m: {en: matrix side M, zh: 矩阵维度 M}
matmul_n: {en: matrix side N, zh: 矩阵维度 N}
mean_core_us: {en: mean core, zh: 各核平均耗时}
memory_bound: {en: Memory Bound, zh: Memory Bound}
memory_floor_us: {en: time to move its bytes, zh: 搬运所需时间}
memory_line_bytes: {en: memory line, zh: 访存对齐长度}
mix_block_dim: {en: blocks on the other side, zh: 从核 Block 数}
mixed: {en: uses Cube and Vector cores, zh: 同时使用 Cube 核和 Vector 核}
moved_bytes: {en: bytes moved, zh: 搬运量}
moved_floor_us: {en: time for the bytes moved, zh: 实际搬运量所需时间}
mte1_ratio: {en: MTE1 busy, zh: MTE1 占比}
mte2_active_bw: {en: bandwidth while loading, zh: 搬入期间的带宽}
mte2_instructions: {en: load instructions, zh: 搬入指令数}
mte2_ratio: {en: MTE2 busy (loads), zh: MTE2 占比（搬入）}
mte3_instructions: {en: store instructions, zh: 搬出指令数}
mte3_ratio: {en: MTE3 busy (stores), zh: MTE3 占比（搬出）}
next_ratio: {en: second busiest pipe, zh: 次忙流水占比}
off_core_us: {en: time outside the cores, zh: 核外耗时}
output_bytes: {en: output size, zh: 输出大小}
overlap_share: {en: share beside other kernels, zh: 与其他算子并行的比例}
peak_tflops: {en: peak rate, zh: 峰值算力}
pipe_floor_us: {en: floor by its pipes, zh: 按流水估算的下限}
pipes_in_turn: {en: pipes take turns, zh: 各流水轮流工作}
plain_fp32_cube: {en: Cube computes in fp32, zh: Cube 以 fp32 计算}
rated_clock_mhz: {en: rated clock, zh: 额定频率}
running_us: {en: running time, zh: 运行时长}
runs_on: {en: runs on, zh: 运行位置}
scalar_stall_by_ub_time_us: {en: Scalar stalled by UB, zh: Scalar 被 UB 阻塞的时间}
scalar_wait_ib_time_us: {en: Scalar waiting for other cores, zh: Scalar 等待其他核的时间}
shape_fill: {en: share of the padded shape used, zh: 补齐后 Shape 的有效比例}
share: {en: share of compute time, zh: 占计算耗时的比例}
shows_lesser_parts: {en: smaller parts are reported too, zh: 同时报告次要耗时类别}
simt: {en: SIMT kernel, zh: SIMT 算子}
simulated_cores: {en: simulated cores, zh: 仿真核数}
slow_by_work: {en: slower than its work needs, zh: 慢于工作量所需}
slowest_core_us: {en: slowest core, zh: 最慢核耗时}
target_us: {en: target, zh: 目标耗时}
tiny: {en: too short to tune, zh: 耗时过短，无需调优}
top_ratio: {en: busiest pipe, zh: 最忙流水占比}
total_us: {en: total time, zh: 总耗时}
traffic_skew: {en: imbalance of traffic, zh: 搬运量不均衡度}
transfer_ratio: {en: busiest transfer pipe, zh: 最忙搬运流水占比}
transfer_share: {en: share of time in transfers, zh: 搬运耗时占比}
ub_read_bw_scalar: {en: Scalar's UB read bandwidth, zh: Scalar 读 UB 带宽}
ub_read_bw_vector: {en: Vector's UB read bandwidth, zh: Vector 读 UB 带宽}
ub_to_gm_datas: {en: data stored from UB, zh: UB 搬出量}
ub_write_bw_scalar: {en: Scalar's UB write bandwidth, zh: Scalar 写 UB 带宽}
ub_write_bw_vector: {en: Vector's UB write bandwidth, zh: Vector 写 UB 带宽}
unaligned_row_bytes: {en: length of the unaligned row, zh: 未对齐的行长度}
useful_mac_share: {en: share of useful Cube work, zh: Cube 有效计算占比}
useful_ratio: {en: "Cube, Vector or transfers busy", zh: 计算或搬运占比}
valid_calls: {en: calls with valid counters, zh: 计数器有效的次数}
vec_bank_cflt_ratio: {en: bank conflicts, zh: Bank 冲突占比}
vec_bankgroup_cflt_ratio: {en: bank group conflicts, zh: Bank Group 冲突占比}
vec_fp32_ratio: {en: Vector busy with fp32, zh: Vector fp32 占比}
vec_ratio: {en: Vector busy, zh: Vector 占比}
vector_cores: {en: Vector cores, zh: Vector 核数}
warmup_us: {en: warm-up, zh: 预热耗时}
wastes_macs: {en: Cube computes on padding, zh: Cube 在计算补齐的数据}
wave_fill_share: {en: share of cores with a block, zh: 分到 Block 的核占比}
work_ratio: {en: busiest pipe except Scalar, zh: Scalar 以外的最忙流水占比}
work_ratio_sum: {en: sum of the pipes except Scalar, zh: Scalar 以外各流水占比之和}
work_us: {en: time that its work needs, zh: 工作量所需时间}
working_blocks: {en: blocks with work, zh: 有任务的 Block 数}
working_cores: {en: cores with work, zh: 有任务的核数}
working_us: {en: mean running time of a core, zh: 各核平均运行时长}
