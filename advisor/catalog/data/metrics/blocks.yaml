# What only `msprof op` measures, and the balance between cores.
- group: blocks
  scopes: [task, kernel, core]
  metrics:
    mte2_instructions: {unit: count, sides: [aic, aiv], en: "Load instructions, over all blocks.", zh: 所有 Block 的 MTE2 指令条数。}
    mte3_instructions: {unit: count, sides: [aic, aiv], en: "Store instructions, over all blocks.", zh: 所有 Block 的 MTE3 指令条数。}
    gm_to_ub_bw_usage_rate: {unit: percent, sides: [aiv], en: "Use of one core's path from GM to UB. High: the path is nearly full, so only fewer bytes help.", zh: 单核 GM 到 UB 通路的带宽利用率。偏高说明通路接近饱和，只能减少搬运量。}
    gm_to_l1_bw_usage_rate: {unit: percent, sides: [aic], en: "Use of one core's path from GM to L1. High: the path is nearly full, so only fewer bytes help.", zh: 单核 GM 到 L1 通路的带宽利用率。偏高说明通路接近饱和，只能减少搬运量。}
    mte2_active_bw: {unit: GiB/s, sides: [aic, aiv], en: One core's load bandwidth while MTE2 is busy., zh: MTE2 忙碌期间单核的搬入带宽。}
    mte3_active_bw: {unit: GiB/s, sides: [aic, aiv], en: One core's store bandwidth while MTE3 is busy., zh: MTE3 忙碌期间单核的搬出带宽。}
    fixpipe_active_bw: {unit: GiB/s, sides: [aic], en: One core's bandwidth out of L0C while FixPipe is busy., zh: FixPipe 忙碌期间单核从 L0C 搬出的带宽。}
    scalar_single_time_us: {unit: us, sides: [aic, aiv], en: Time in which the Scalar unit issued one instruction a cycle., zh: Scalar 单发射的时间。}
    scalar_dual_time_us: {unit: us, sides: [aic, aiv], en: Time in which it issued two., zh: Scalar 双发射的时间。}
    scalar_vector_stall_time_us: {unit: us, sides: [aiv], en: Time in which the Scalar unit waited for room in the Vector unit's queue., zh: Scalar 因 Vector 指令队列已满而阻塞的时间。}
    scalar_cube_stall_time_us: {unit: us, sides: [aic], en: The same for the Cube unit's queue., zh: Scalar 因 Cube 指令队列已满而阻塞的时间。}
    scalar_mte1_stall_time_us: {unit: us, sides: [aic], en: The same for MTE1's queue., zh: Scalar 因 MTE1 指令队列已满而阻塞的时间。}
    scalar_mte2_stall_time_us: {unit: us, sides: [aic, aiv], en: The same for MTE2's queue., zh: Scalar 因 MTE2 指令队列已满而阻塞的时间。}
    scalar_mte3_stall_time_us: {unit: us, sides: [aic, aiv], en: The same for MTE3's queue., zh: Scalar 因 MTE3 指令队列已满而阻塞的时间。}
    scalar_stall_by_ub_time_us: {unit: us, sides: [aiv], en: Time in which the Scalar unit waited for its own reads and writes of UB., zh: Scalar 因读写 UB 而阻塞的时间。}
    scalar_wait_ib_time_us: {unit: us, sides: [aic, aiv], en: Time in which the Scalar unit waited for an instruction to be fetched., zh: Scalar 等待取指的时间。}
    current_clock_mhz: {unit: MHz, scopes: [task, kernel], spellings: [current_freq], en: The clock while the kernel ran., zh: 算子运行时的实际频率。}
    rated_clock_mhz: {unit: MHz, scopes: [task, kernel], spellings: [rated_freq], en: The rated clock., zh: 额定频率。}
    sampled: {unit: flag, derived: true, group: identity, scopes: [core], formula: missing(operator), en: "The row covers a whole sample-based capture, so it names no operator.", zh: 该行来自 sample-based 采集，不对应具体算子。}
    kernel_key: {unit: text, derived: true, group: identity, scopes: [core], en: "The `key` of the kernel that the block belongs to. Missing for a sampled core.", zh: 该 Block 所属算子的 `key`；sample-based 数据中为空。}
    traffic_skew: {unit: factor, derived: true, group: memory, scopes: [core], en: "A sampled core's main-memory bandwidth over the median of its kind of core. Missing with under four cores. High: this core moves more than its share of the data.", zh: sample-based 数据中，该核的主存储器带宽与同类核中位数之比；少于四个核时为空。偏高说明该核搬运的数据多于其他核。}

- group: blocks
  scopes: [kernel]
  derived: true
  metrics:
    slowest_core_us: {unit: us, en: "The slowest core of the working side. With more blocks than cores, waves x the mean block.", zh: 工作侧最慢核的耗时；Block 数多于核数时取轮数 × Block 平均耗时。}
    mean_core_us: {unit: us, en: The mean core of that side., zh: 该侧各核的平均耗时。}
    core_imbalance: {unit: factor, formula: slowest_core_us / mean_core_us, en: "The slowest core over the mean. 1 is even. High: the other cores wait for the slowest.", zh: 最慢核耗时与平均耗时之比。1 表示完全均衡；偏高说明其他核在等待最慢的核。}
    idle_cores: {unit: count, en: Cores of that side that ran for under a tenth of the slowest one's time., zh: 该侧耗时不足最慢核十分之一的核数。}
