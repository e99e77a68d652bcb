# The numbers that decide a verdict and belong to no single rule. `[thresholds]` in a configuration sets them.
#
#   name: {value: 20, unit: us, en: What it decides., zh: 它决定什么。}
#
# The unit gives the range: `ratio` is 0 to 1, `factor` is 1 or more, `count` is a whole number, and no unit goes
# below 0. `min` and `max` replace either end. Names are public once released, and no metric may have the same one.
#
# An expression (a formula, a rule, a budget) uses the name as it stands: `duration_us < tiny_us`.
# Python calls `thresholds(settings)` from catalog/thresholds.py once, and passes the values down: `limits["tiny_us"]`.
- title: Grading
  thresholds:
    tiny_us:
      value: 20
      unit: us
      en: A shorter kernel is `tiny`, and its findings are `low` at most. A kernel must lose this much to be `proven_slow`. msprof's own advice makes the same cut.
      zh: 耗时低于该值的算子为 `tiny`，其问题最高为 `low`；算子至少比理论下限慢这么多才算 `proven_slow`。msprof 自带的分析采用同一界限。
    medium_min_loss: {value: 0.2, unit: ratio, en: "For `medium`, the share of its own time that a kernel or other row must be able to save.", zh: 评为 `medium` 时，算子或其他对象可节省的时间至少占其自身耗时的比例。}
    medium_min_share: {value: 0.01, unit: ratio, en: "For `medium`, the share of the profile's time that the finding must be able to save.", zh: 评为 `medium` 时，该问题可节省的时间至少占总耗时的比例。}
    high_min_loss: {value: 0.5, unit: ratio, en: "For `high`, the share of its own time that a kernel or other row must be able to save.", zh: 评为 `high` 时，算子或其他对象可节省的时间至少占其自身耗时的比例。}
    high_min_loss_exact: {value: 0.3, unit: ratio, en: "`high_min_loss` for a kernel whose cost is known exactly.", zh: 工作量精确已知的算子所用的 `high_min_loss`。}
    high_min_share: {value: 0.1, unit: ratio, en: "For `high`, the share of the profile's time that the finding must be able to save.", zh: 评为 `high` 时，该问题可节省的时间至少占总耗时的比例。}
    cause_min_share: {value: 0.5, unit: ratio, en: "Between a finding on a whole device and one of another scope, the share of the symptom's saving that the cause must have to explain it.", zh: Device 级问题与其他范围的问题之间，原因的可节省时间至少达到症状的该比例，才视为能解释该症状。}

- title: Slow kernels
  thresholds:
    losing_efficiency: {value: 0.5, unit: ratio, en: "Under this efficiency a kernel `loses_time`.", zh: 效率低于该值时 `loses_time` 成立。}
    failing_efficiency_default: {value: 0.4, unit: ratio, en: "Under this efficiency a kernel is `proven_slow`, unless another `failing_efficiency_` applies.", zh: 效率低于该值的算子为 `proven_slow`；其他 `failing_efficiency_` 阈值适用时除外。}
    failing_efficiency_layout: {value: 0.1, unit: ratio, en: "The failing efficiency of layout changes, convolutions and pooling, where tuned code is often far from the floor.", zh: 排布变换、卷积和池化算子的效率界限；这些算子调优后也常远离理论下限。}
    failing_efficiency_library: {value: 0.25, unit: ratio, en: "The failing efficiency of library calls, the kernels of a model, and a floor from measured traffic.", zh: 内置算子、整网中的算子，以及按实测搬运量得出下限的算子的效率界限。}
    failing_efficiency_estimated: {value: 0.5, unit: ratio, en: "The failing efficiency where the floor rests on an estimate of the bytes, which errs high.", zh: 理论下限的字节数为估计值（偏高）时的效率界限。}
    model_operators: {value: 15, unit: count, en: "A profile with this many operators is a model, whose streams share the memory.", zh: 算子种类达到该数量时视为整网，其多条 Stream 共享带宽。}
    matrix_tile: {value: 128, unit: count, en: A result with fewer rows and columns than this cannot feed the Cube unit at its peak., zh: 结果矩阵的行数和列数都小于该值时，无法让 Cube 达到峰值。}
    few_cores_share: {value: 0.5, unit: ratio, en: "A kernel with work for at most this share of the cores has `few_cores`.", zh: 分到任务的核不超过该比例时 `few_cores` 成立。}
    saturating_core_share: {value: 0.25, unit: ratio, min: 0.01, en: "This share of the cores can saturate the memory, so more do not speed up transfers.", zh: 该比例的核即可占满带宽，更多的核不再加快搬运。}
    min_pipe_ratio: {value: 0.001, unit: ratio, en: "A unit with a lower ratio counts as unused. msprof exports three decimals, and less is a stray cycle.", zh: 占比低于该值的单元视为未使用；msprof 只导出三位小数，更低的值只是零星的 cycle。}
    trusted_core_time_share: {value: 0.7, unit: ratio, en: "Savings are shares of the core time if that is at least this much of the duration, and else of the duration.", zh: 核上耗时不低于任务耗时的该比例时，按核上耗时估算收益，否则按任务耗时。}
    mixed_vector_work_ratio: {value: 0.01, unit: ratio, en: The vector side of a mixed kernel does work once a pipe other than Scalar reaches this ratio., zh: Mix 算子的 Vector 侧有 Scalar 以外的流水达到该占比时，视为在工作。}
    mixed_cube_work_ratio: {value: 0.05, unit: ratio, en: The cube side of a mixed kernel does work once a pipe other than Scalar reaches this ratio., zh: Mix 算子的 Cube 侧有 Scalar 以外的流水达到该占比时，视为在工作。}

- title: Roofs
  thresholds:
    memory_roof_efficiency: {value: 0.6, unit: ratio, en: "From this efficiency, a kernel whose floor is set by memory is `at_memory_roof`.", zh: 理论下限由访存决定的算子，效率达到该值即为 `at_memory_roof`。}
    cube_roof_efficiency: {value: 0.7, unit: ratio, en: "From this efficiency, a kernel whose floor is set by the Cube unit is `at_cube_roof`.", zh: 理论下限由 Cube 决定的算子，效率达到该值即为 `at_cube_roof`。}
    cube_roof_busy_share: {value: 0.75, unit: ratio, en: "A kernel that keeps all Cube units busy for this share of the time is `at_cube_roof`.", zh: 全部 Cube 单元的忙碌时间达到该比例的算子为 `at_cube_roof`。}
    busy_mac_ratio: {value: 0.5, unit: ratio, en: "From this `mac_ratio` the Cube unit is busy, so padding or fp32 can be what limits the kernel.", zh: "`mac_ratio` 达到该值时视为 Cube 繁忙，此时补齐或 fp32 才可能成为瓶颈。"}
    min_useful_mac_share: {value: 0.5, unit: ratio, en: "A busy Cube unit `wastes_macs` when less than this share of its work is useful.", zh: Cube 繁忙而有效运算低于该比例时 `wastes_macs` 成立。}

- title: Families of kernels, and models
  thresholds:
    tiny_family_us: {value: 10, unit: us, en: "Shorter kernels form the family `tiny`, which tiny-kernel-storm judges.", zh: 耗时低于该值的算子归入 `tiny` 类别，由 tiny-kernel-storm 判断。}
    fp32_family_us: {value: 10, unit: us, en: "Shorter kernels stay out of the family `fp32-elementwise`: they are no shorter in 16 bits.", zh: 耗时低于该值的算子不归入 `fp32-elementwise` 类别：改用 16 位也不会更快。}
    fp32_family_calls: {value: 4, unit: count, en: "So do kernels with fewer calls in a step: activations recur layer after layer, and a loss does not.", zh: 每个 Step 调用次数低于该值的算子同样不归入：激活逐层重复，而 Loss 不会。}
    whole_model_operators: {value: 8, unit: count, en: "A profile with this many operators is a `whole_model`, where findings on the graph can be `medium`.", zh: 算子种类达到该数量时 `whole_model` 成立，此时图级别的问题可评为 `medium`。}
    whole_model_operators_with_steps: {value: 5, unit: count, en: "`whole_model_operators` for a profile that marks steps.", zh: 有 Step 标记的性能数据所用的 `whole_model_operators`。}
    incidental_operators: {value: 3, unit: count, en: "Outside a whole model, a family is `incidental`, and so judged, only among this many operators.", zh: 在非整网的性能数据中，算子种类达到该数量时，某类算子才可能是 `incidental` 并接受检查。}
    incidental_share: {value: 0.5, unit: ratio, en: "There it must also take less than this share of the time, or it is what the benchmark measures.", zh: 同时其耗时占比须低于该值，否则它就是基准测试的测量对象。}

- title: Host benchmarks
  thresholds:
    cpu_roots_tolerance: {value: 0.00501, unit: ratio, en: A top-down sample is unreliable if its four roots add up to further than this from 1., zh: Top-down 的四个一级节点之和与 1 的差距超过该值时，样本不可靠。}
    cpu_short_run_us: {value: 1000000, unit: us, en: A shorter top-down sample is unreliable., zh: 采集时长低于该值的样本不可靠。}
    gpu_sag_samples: {value: 6, unit: count, en: The fewest samples from which a fall in a GPU's rate is judged., zh: 判断 GPU 算力是否下降所需的最少样本数。}
    gpu_peer_samples: {value: 3, unit: count, en: The fewest samples from which a GPU is compared with its peers., zh: 与同型号 GPU 比较所需的最少样本数。}

- title: Floors
  thresholds:
    vector_launch_us: {value: 2, unit: us, en: "The launch cost in the floor of a vector kernel, as in Ascend/msmodeling.", zh: Vector 算子理论下限中的启动开销，取值同 Ascend/msmodeling。}
    cube_launch_us: {value: 5, unit: us, en: The same for a kernel that uses the Cube unit., zh: 同上，用于使用 Cube 的算子。}
    cube_peak_margin: {value: 1.05, unit: factor, en: A cost is not believed if it needs over this many times the Cube peak., zh: 所需算力超过 Cube 峰值的该倍数时，不采信该工作量。}
    vector_peak_margin: {value: 4, unit: factor, en: "The same for the Vector peak. Its operation counts are rough, and a 310P has further vector cores.", zh: 同上，用于 Vector 峰值；其运算次数只是粗略估计，且 310P 另有 Vector 核。}
    memory_peak_margin: {value: 1.6, unit: factor, en: "The same for bandwidth. The peak in use can be that of the slower memory: a 910B4 has 0.8 or 1.25 TB/s.", zh: 同上，用于带宽；所用峰值可能对应较慢的内存，例如 910B4 有 0.8 和 1.25 TB/s 两种。}
    least_operand_share: {value: 0.1, unit: ratio, en: "`unaligned_row_bytes` looks only at operands with this share of the kernel's bytes.", zh: "`unaligned_row_bytes` 只考虑字节数占比达到该值的操作数。"}

- title: Pipes, cores and peers
  thresholds:
    short_side_share: {value: 0.5, unit: ratio, en: "When the working side is chosen, a side that ran for under this share of the other's time counts in proportion to its time.", zh: 判定工作侧时，耗时不足另一侧该比例的一侧按其耗时折算。}
    plainly_busy_ratio: {value: 0.8, unit: ratio, en: "A table that lacks some lesser pipes still has a limiting pipe, if that one reaches this ratio.", zh: 表中缺少次要流水时，只要最忙的流水达到该占比，仍可判定瓶颈流水。}
    idle_core_share: {value: 0.1, unit: ratio, en: A core is idle under this share of the slowest core's time., zh: 耗时低于最慢核的该比例时，视为空闲核。}
    fewest_peer_cores: {value: 4, unit: count, en: "The fewest sampled cores of one kind that give a `traffic_skew`.", zh: 计算 `traffic_skew` 所需的同类采样核的最少个数。}
    fewest_gpu_samples: {value: 3, unit: count, en: The fewest rate samples that a GPU needs before others are compared with it., zh: 一块 GPU 至少要有这么多个速率采样，才能作为其他 GPU 的比较对象。}

- title: Reading a capture
  note: A baseline file keeps what these decided when it was written. After changing one, write the baseline again.
  thresholds:
    warmup_factor: {value: 1.5, unit: factor, en: Leading launches that take this many times the kernel's median are warm-up., zh: 开头几次执行的耗时超过中位数的该倍数时，视为预热。}
    impossible_ratio: {value: 1.05, unit: factor, en: A launch with a higher pipe ratio has impossible counters., zh: 流水占比超过该值时，该次执行的计数器不可信。}
    impossible_time_factor: {value: 2, unit: factor, en: "So has one whose core time is over this many times its duration. The exporter overshoots by up to one wave of blocks.", zh: 核上耗时超过任务耗时的该倍数时同样不可信；导出工具最多会多算一轮 Block。}
    impossible_time_slack_us: {value: 2, unit: us, en: What the core time may exceed that by., zh: 核上耗时在此之外还允许超出的时间。}
    impossible_cycles_per_us: {value: 144000, unit: count, min: 1, en: "The most cycles in a microsecond, where the capture records no chip: 72 cores at 2 GHz.", zh: 采集数据未记录芯片时，每微秒最多的 cycle 数：72 个核、2 GHz。}
    merge_overlap: {value: 0.5, unit: ratio, en: Captures of different metric groups are merged if they share this much of their kernel time., zh: 不同指标组的采集数据，其共有算子的耗时达到该比例时合并。}
    merge_slowdown: {value: 1.5, unit: factor, en: "Merged captures disagree where a kernel takes this many times as long as with PipeUtilization, and `tiny_us` more.", zh: 合并的采集数据中，算子耗时超过 PipeUtilization 那次的该倍数再加 `tiny_us` 时，视为不一致。}
    shortest_gap_us: {value: 50, unit: us, min: 1, en: Shorter idle time between two launches is not listed as a gap., zh: 两次执行之间的空闲短于该值时不列为间隙。}
    long_gap_us: {value: 1000, unit: us, en: Gaps from this length are listed apart from the short ones between the same operators., zh: 达到该长度的间隙与相同算子之间的短间隙分开列出。}
    startup_gap_us: {value: 10000, unit: us, en: "Gaps from this length in the first step, or in a capture without steps, are start-up.", zh: 第一个 Step 中（或没有 Step 的采集数据中）达到该长度的间隙视为启动阶段。}
    shortest_chain: {value: 3, unit: count, min: 2, en: The fewest element-wise kernels in a row that make a chain., zh: 构成一条算子链所需的最少连续逐元素算子数。}
