# `sides` gives a metric `aic_` and `aiv_` forms. Its plain name is then that of the only side that
# has it, or of the working side.
- group: core-time
  scopes: [task, kernel, core]
  metrics:
    aicore_time_us: {unit: us, sides: [aic, aiv], en: "Time on the core: cycles / clock / blocks x waves. Too small where the clock dropped.", zh: 核上理论执行时间：cycle 数 / 频率 / Block 数 × 轮数；降频时偏小。}
    total_cycles: {unit: cycles, sides: [aic, aiv], en: "Cycles, summed over all blocks.", zh: 所有 Block 的 cycle 总数。}
    cube_utilization: {unit: percent, scopes: [task, kernel], en: "How much of the chip's cube cores the task occupied, busy or not. High: few cube cores were left unused.", zh: 任务对 Cube 核的占用率，不代表 Cube 是否繁忙。偏高只说明闲置的 Cube 核少。}
    working_side: {unit: text, values: [aic, aiv, unified], derived: true, en: "`aic` or `aiv`: the only side that ran, or the one with the busiest pipe other than scalar. `unified` on other chips.", zh: 工作侧，`aic` 或 `aiv`：唯一运行的一侧，或除 Scalar 外最忙流水所在的一侧；耦合架构为 `unified`。}
    mixed: {unit: flag, derived: true, en: Both sides of a split core ran., zh: Cube 核与 Vector 核都参与了执行。}
    core_time_us: {unit: us, derived: true, en: The core time of the longer side., zh: 两侧之中较长的核上耗时。}
    on_core_us: {unit: us, derived: true, formula: "min(core_time_us, duration_us) if surely(core_time_us >= trusted_core_time_share * duration_us) else duration_us", en: "The time that pipe ratios are shares of, for savings: the core time, or the duration where that is missing or unreliable.", zh: 估算收益时流水占比所对应的时间：核上耗时；缺失或不可信时取任务耗时。}
    cores_available: {unit: count, derived: true, group: chip, scopes: [kernel], formula: "vector_cores if working_side == 'aiv' else cube_cores", en: The chip's cores of the working side., zh: 芯片上工作侧的核数。}
    cores_used: {unit: count, fractional: true, derived: true, scopes: [kernel], formula: "total_cycles / (clock_mhz * duration_us)", en: "Cores at work on average: cycles / (clock x duration).", zh: 平均在用核数：cycle 数 /（频率 × 耗时）。}
    occupancy: {unit: ratio, derived: true, scopes: [kernel], formula: "min(cores_used / cores_available, 1)", en: "Cores used over cores available. High is good: few cores are idle.", zh: 在用核数占可用核数的比例。越高越好，说明空闲的核少。}

- group: pipe
  scopes: [task, kernel, core]
  sides: [aic, aiv]
  metrics:
    vec_ratio: {unit: ratio, sides: [aiv], spellings: [vec_exe_ratio], en: "Share of cycles with the Vector unit busy. Masked lanes and bank stalls count. High: Vector work limits the kernel.", zh: Vector 单元忙碌的 cycle 占比，含被掩码的通道和 bank 冲突等待。偏高说明算子受 Vector 计算限制。}
    vec_time_us: {unit: us, sides: [aiv], spellings: [vec_exe_time], en: Time with the Vector unit busy., zh: Vector 单元忙碌的时间。}
    mac_ratio: {unit: ratio, sides: [aic], spellings: [mac_exe_ratio, cube_ratio], en: Share of cycles with the Cube unit busy. Padding counts. High is good for a matrix product., zh: Cube 单元忙碌的 cycle 占比，含补齐部分。对矩阵乘而言越高越好。}
    mac_time_us: {unit: us, sides: [aic], spellings: [mac_exe_time, cube_time], en: Time with the Cube unit busy., zh: Cube 单元忙碌的时间。}
    scalar_ratio: {unit: ratio, spellings: [scalar_exe_ratio], en: "Share of cycles with the Scalar unit busy. Waiting for the other side counts. High while the other pipes are low: they wait for scalar code.", zh: Scalar 单元忙碌的 cycle 占比，含等待另一侧的时间。该值高而其他流水低，说明它们在等待标量代码。}
    scalar_time_us: {unit: us, spellings: [scalar_exe_time], en: Time with the Scalar unit busy., zh: Scalar 单元忙碌的时间。}
    mte1_ratio: {unit: ratio, sides: [aic], spellings: [mte1_exe_ratio], en: "Share of cycles moving data from L1 to L0A and L0B. High: the Cube unit may wait for its operands.", zh: MTE1（L1 到 L0A/L0B）搬运的 cycle 占比。偏高说明 Cube 可能在等待操作数。}
    mte1_time_us: {unit: us, sides: [aic], spellings: [mte1_exe_time], en: Time moving data from L1 to L0A and L0B., zh: MTE1 搬运的时间。}
    mte2_ratio: {unit: ratio, spellings: [mte2_exe_ratio], en: "Share of cycles with a load from global memory outstanding. It is not bandwidth. High: loads limit the kernel, because they are many or slow.", zh: MTE2（从 GM 搬入）的 cycle 占比，不代表带宽。偏高说明算子受搬入限制：数据量大，或搬运效率低。}
    mte2_time_us: {unit: us, spellings: [mte2_exe_time], en: Time with a load outstanding., zh: MTE2 搬入的时间。}
    mte3_ratio: {unit: ratio, spellings: [mte3_exe_ratio], en: "Share of cycles with a store to global memory outstanding. High: stores limit the kernel.", zh: MTE3（搬出到 GM）的 cycle 占比。偏高说明算子受搬出限制。}
    mte3_time_us: {unit: us, spellings: [mte3_exe_time], en: Time with a store outstanding., zh: MTE3 搬出的时间。}
    fixpipe_ratio: {unit: ratio, sides: [aic], spellings: [fixpipe_exe_ratio], en: "Share of cycles draining results from L0C. High: the Cube unit may wait for its results to be written.", zh: FixPipe（从 L0C 搬出）的 cycle 占比。偏高说明 Cube 可能在等待结果写出。}
    fixpipe_time_us: {unit: us, sides: [aic], spellings: [fixpipe_exe_time], en: Time draining results from L0C., zh: FixPipe 搬出的时间。}
    icache_miss_rate: {unit: ratio, en: "Instruction cache misses per fetch. Short kernels start cold and read high. High in a long kernel: its code does not fit the cache.", zh: ICache 缺失率；短算子冷启动时偏高。长算子也偏高，说明代码量超出了缓存容量。}
    memory_bound: {unit: factor, derived: true, en: "Memory Bound: `mte2_ratio / max(mac_ratio, vec_ratio)`, for each side. Missing where nothing computes. Above 1, loading takes longer than computing, as in most tuned element-wise kernels.", zh: "Memory Bound：`mte2_ratio / max(mac_ratio, vec_ratio)`，分侧计算；没有计算时为空。大于 1 说明搬入比计算耗时更长，调优后的逐元素算子大多如此。"}
    limiting_pipe: {unit: text, values: [mac, vec, scalar, mte1, mte2, mte3, fixpipe], sides: [], derived: true, en: "The busiest pipe of the working side: `mac`, `vec`, `scalar`, `mte1`, `mte2`, `mte3` or `fixpipe`.", zh: 工作侧最忙的流水：`mac`、`vec`、`scalar`、`mte1`、`mte2`、`mte3` 或 `fixpipe`。}
    limiting_ratio: {unit: ratio, sides: [], derived: true, en: "The ratio of the limiting pipe. High: only less work on that pipe helps. Low: all pipes wait much of the time.", zh: 最忙流水的占比。偏高时只有减少该流水的工作量才能提速；偏低说明各流水经常在等待。}
    next_ratio: {unit: ratio, sides: [], derived: true, en: "The busiest pipe after the limiting one, on either side. The other side's scalar, which may be waiting, is left out. High: it would limit the kernel next.", zh: 两侧之中次忙流水的占比，不含另一侧可能在等待的 Scalar。偏高说明它会成为下一个瓶颈。}
    work_ratio: {unit: ratio, derived: true, en: "The busiest pipe other than scalar. High: the core mostly computes or moves data.", zh: 除 Scalar 外最忙流水的占比。偏高说明核大部分时间在计算或搬运。}
    work_ratio_sum: {unit: factor, derived: true, en: The sum of the ratios other than scalar. Above 1 they overlap., zh: 除 Scalar 外各流水占比之和；大于 1 说明存在并行。}
