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
    grave_min_loss: {value: 0.9, unit: ratio, en: "A user's own kernel that could save this share of its time is `high` from `grave_min_share`.", zh: 自研算子可节省的时间达到其自身耗时的该比例时，只需达到 `grave_min_share` 即评为 `high`。}
    grave_min_share: {value: 0.01, unit: ratio, en: "The share of the profile's time that such a kernel must be able to save.", zh: 这类算子可节省的时间至少占总耗时的比例。}
    joint_min_share: {value: 0.5, unit: ratio, en: "Kernels of any origin that reach `high_min_loss` are `high` if together they could save this share of the profile's time.", zh: 达到 `high_min_loss` 的算子，无论是否自研，合计可节省的时间占总耗时达到该比例时评为 `high`。}
    cause_min_share: {value: 0.5, unit: ratio, en: "Between a finding on a whole device and one of another scope, the share of the symptom's saving that the cause must have to explain it.", zh: Device 级问题与其他范围的问题之间，原因的可节省时间至少达到症状的该比例，才视为能解释该症状。}

- title: Parts of a kernel's time
  thresholds:
    in_turn_sum: {value: 1.15, unit: factor, en: "Pipes other than Scalar whose ratios add up to at most this are `pipes_in_turn`.", zh: 除 Scalar 外各流水占比之和不超过该值时，`pipes_in_turn` 成立。}
    longest_launch_us: {value: 10, unit: us, en: "Without per-core times, the most that `launch_part_us` can be where the core time reaches `tiny_us`. The rest goes to `cores`.", zh: 没有逐核耗时且核上耗时达到 `tiny_us` 时，`launch_part_us` 的上限；其余计入 `cores`。}
    leading_ratio: {value: 0.5, unit: ratio, en: "A table that lacks some pipes still has a `busiest_unit`, if one of the others reaches this ratio.", zh: 表中缺少部分流水时，只要其余流水中有达到该占比者，仍可判定 `busiest_unit`。}
    stalled_scalar_ratio: {value: 0.25, unit: ratio, en: "A Scalar unit that waits this long for room in a pipe's queue is ahead of that pipe, and not what holds it up.", zh: Scalar 等待某条流水指令队列的时间达到该比例时，说明它领先于该流水，并非瓶颈。}
    simt_transfer_ratio: {value: 0.02, unit: ratio, en: "A 950 kernel with a busy Vector unit and transfers under this ratio is taken to be `simt`.", zh: 950 上 Vector 繁忙而搬运占比低于该值的算子，视为 `simt`。}

- title: Slow kernels
  thresholds:
    losing_allowance_share: {value: 0.6, unit: ratio, en: "A kernel `loses_time` only once it has used this share of its `floor_allowance`.", zh: 耗时达到 `floor_allowance` 所允许值的该比例后，`loses_time` 才可能成立。}
    pipe_busy_ratio: {value: 0.7, unit: ratio, en: "A kernel without a cost is held to its `floor_allowance` only where a unit other than Scalar reaches this ratio, and else to `library_allowance` at least.", zh: 没有工作量公式的算子，仅当 Scalar 以外的单元达到该占比时才按 `floor_allowance` 判断，否则至少按 `library_allowance`。}
    starved_ratio: {value: 0.25, unit: ratio, en: "A user's kernel is `slow_by_counters` where neither computation nor transfers reach this ratio.", zh: 自定义算子的计算和搬运都达不到该占比时，`slow_by_counters` 成立。}
    starved_ratio_irregular: {value: 0.1, unit: ratio, en: "The same for mixed kernels, random access, attention and work in several passes, where waiting is normal.", zh: 同上，用于 Mix 算子、随机访存、Attention 和多趟计算；这些算子中等待属于正常现象。}
    long_kernel_us: {value: 100, unit: us, en: "From this length, a kernel's set-up no longer accounts for a busy Scalar unit or an idle Cube unit.", zh: 耗时达到该值后，Scalar 繁忙或 Cube 空闲不能再归因于头开销。}
    losing_efficiency: {value: 0.5, unit: ratio, en: "Under this efficiency a kernel `loses_time`.", zh: 效率低于该值时 `loses_time` 成立。}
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
    vector_launch_us: {value: 2, unit: us, en: "The launch cost in the target of a vector kernel, as in Ascend/msmodeling.", zh: Vector 算子目标耗时中的启动开销，取值同 Ascend/msmodeling。}
    cube_launch_us: {value: 5, unit: us, en: The same for a kernel that uses the Cube unit., zh: 同上，用于使用 Cube 的算子。}
    memory_allowance: {value: 2, unit: factor, en: "The `floor_allowance` of a kernel whose target is set by memory, unless one below applies. Tuned code takes 1.2 to 1.7 times its target.", zh: 目标耗时由访存决定的算子的 `floor_allowance`（以下各项适用时除外）；调优后的实现为目标耗时的 1.2 至 1.7 倍。}
    compute_allowance: {value: 2.5, unit: factor, en: The same where computation sets the target., zh: 同上，用于目标耗时由计算决定的算子。}
    library_allowance: {value: 4, unit: factor, en: "The same for library calls and the kernels of a model, whose streams share the memory.", zh: 同上，用于内置算子和整网中的算子（多条 Stream 共享带宽）。}
    layout_allowance: {value: 10, unit: factor, en: "The same for layout changes, convolutions and pooling.", zh: 同上，用于排布变换、卷积和池化。}
    wide_allowance: {value: 30, unit: factor, en: "The same for random access, attention, work in several passes, results under `matrix_tile`, and chips whose peaks are estimates.", zh: 同上，用于随机访存、Attention、多趟计算、小于 `matrix_tile` 的结果矩阵，以及峰值仅为估计值的芯片。}
    cube_peak_margin: {value: 1.05, unit: factor, en: A cost is not believed if it needs over this many times the Cube peak., zh: 所需算力超过 Cube 峰值的该倍数时，不采信该工作量。}
    vector_peak_margin: {value: 4, unit: factor, en: "The same for the Vector peak, whose operation counts are rough.", zh: 同上，用于 Vector 峰值；其运算次数只是粗略估计。}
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
    slow_group_factor: {value: 5, unit: factor, en: "Later launches that take this many times the kernel's median are very slow.", zh: 预热之后耗时达到中位数该倍数的执行，视为极慢的执行。}
    slow_group_launches: {value: 2, unit: count, min: 1, en: "This many very slow launches in a run are a group, and no isolated stall.", zh: 一次运行中极慢的执行达到该次数时，视为成组出现，而非偶发停顿。}
    slow_group_share: {value: 0.25, unit: ratio, en: "A group that takes this share of the kernel's time is judged as a kernel of its own.", zh: 这组执行占该算子耗时的比例达到该值时，作为独立的算子接受检查。}
    impossible_ratio: {value: 1.05, unit: factor, en: A launch with a higher pipe ratio has impossible counters., zh: 流水占比超过该值时，该次执行的计数器不可信。}
    impossible_time_factor: {value: 2, unit: factor, en: "So has one whose core time is over this many times its duration. The exporter overshoots by up to one wave of blocks.", zh: 核上耗时超过任务耗时的该倍数时同样不可信；导出工具最多会多算一轮 Block。}
    impossible_time_slack_us: {value: 2, unit: us, en: What the core time may exceed that by., zh: 核上耗时在此之外还允许超出的时间。}
    impossible_cycles_per_us: {value: 144000, unit: count, min: 1, en: "The most cycles in a microsecond, where the capture records no chip: 72 cores at 2 GHz.", zh: 采集数据未记录芯片时，每微秒最多的 cycle 数：72 个核、2 GHz。}
    merge_overlap: {value: 0.5, unit: ratio, en: Captures of different metric groups are merged if they share this much of their kernel time., zh: 不同指标组的采集数据，其共有算子的耗时达到该比例时合并。}
    merge_slowdown: {value: 1.5, unit: factor, en: "Merged captures disagree where a kernel's fastest launch takes this many times as long as with PipeUtilization, and `tiny_us` more.", zh: 合并的采集数据中，算子最快的一次执行仍超过 PipeUtilization 那次的该倍数再加 `tiny_us` 时，视为不一致。}
    partial_step_share: {value: 0.5, unit: ratio, en: "The first or last step is partial if it has at most this share of its neighbour's launches and time.", zh: "首个或末个 Step 的执行次数和耗时都不超过相邻 Step 的该比例时，视为不完整。"}
    partial_step_start_share: {value: 0.9, unit: ratio, en: "So is a shorter one, if this share of its launches are those that the neighbour starts or ends with.", zh: "较短的 Step 中有该比例的执行与相邻 Step 的开头或结尾相同时，同样视为不完整。"}
    shortest_gap_us: {value: 50, unit: us, min: 1, en: Shorter idle time between two launches is not listed as a gap., zh: 两次执行之间的空闲短于该值时不列为间隙。}
    long_gap_us: {value: 1000, unit: us, en: Gaps from this length are listed apart from the short ones between the same operators., zh: 达到该长度的间隙与相同算子之间的短间隙分开列出。}
    startup_gap_us: {value: 10000, unit: us, en: Gaps from this length are start-up if they come before the work., zh: 正式运行之前达到该长度的间隙视为启动阶段。}
    startup_work_share: {value: 0.05, unit: ratio, en: "Where no step is marked and nothing repeats, the work has begun after this share of the compute time.", zh: 既没有 Step 标记也没有重复序列时，完成该比例的计算耗时即视为进入正式运行。}
    loop_share: {value: 0.5, unit: ratio, en: "Without step marks, a run of kernels counts as the step if its repeats make up this share of the launches.", zh: 没有 Step 标记时，重复出现的算子序列占执行次数的比例达到该值即视为 Step。}
    loop_tolerance: {value: 0.1, unit: ratio, en: The share of their launches in which those repeats may differ., zh: 各次重复之间允许不同的执行所占的比例。}
    compile_gap_us: {value: 100000, unit: us, en: A pause of this length before a kernel's first launch can be its compilation., zh: 算子首次执行之前达到该长度的停顿可能是在编译该算子。}
    compile_gaps: {value: 3, unit: count, min: 1, en: The fewest such pauses that suggest compilation., zh: 判断为编译所需的最少停顿次数。}
    compile_share: {value: 0.75, unit: ratio, en: Their least share of all pauses of that length., zh: 这些停顿在同样长的全部停顿中所占比例的下限。}
    shortest_chain: {value: 3, unit: count, min: 2, en: The fewest element-wise kernels in a row that make a chain., zh: 构成一条算子链所需的最少连续逐元素算子数。}

- title: Noise between identical runs
  note: "[Baselines](baselines.md#noise) has the formula, and [Validation](validation.md#noise-between-identical-runs) the measurements. The parameters of the rule `regression` scale all of these."
  thresholds:
    noise_launch_under_10us: {value: 0.45, unit: ratio, en: "How far one launch under 10 us can differ from another.", zh: "耗时在 10 us 以下的两次执行之间可能相差的比例。"}
    noise_launch_under_20us: {value: 0.37, unit: ratio, en: "The same for launches of 10 to 20 us.", zh: "同上，耗时在 10 至 20 us。"}
    noise_launch_under_100us: {value: 0.37, unit: ratio, en: "The same for launches of 20 to 100 us.", zh: "同上，耗时在 20 至 100 us。"}
    noise_launch_under_1ms: {value: 0.12, unit: ratio, en: "The same for launches of 100 us to 1 ms.", zh: "同上，耗时在 100 us 至 1 ms。"}
    noise_launch_from_1ms: {value: 0.09, unit: ratio, en: "The same for launches of 1 ms or more.", zh: "同上，耗时在 1 ms 及以上。"}
    noise_run_under_10us: {value: 0.17, unit: ratio, en: "The part of that noise which a whole run shares, for launches under 10 us. More launches do not shrink it.", zh: "其中同一次运行共有的部分（耗时在 10 us 以下）；增加执行次数不能减小它。"}
    noise_run_under_20us: {value: 0.13, unit: ratio, en: "The same for launches of 10 to 20 us.", zh: "同上，耗时在 10 至 20 us。"}
    noise_run_under_100us: {value: 0.05, unit: ratio, en: "The same for launches of 20 to 100 us.", zh: "同上，耗时在 20 至 100 us。"}
    noise_run_under_1ms: {value: 0.02, unit: ratio, en: "The same for launches of 100 us to 1 ms.", zh: "同上，耗时在 100 us 至 1 ms。"}
    noise_run_from_1ms: {value: 0.02, unit: ratio, en: "The same for launches of 1 ms or more.", zh: "同上，耗时在 1 ms 及以上。"}
    noise_drift_under_10us: {value: 0.08, unit: ratio, en: "The part which all kernels of a run share, for launches under 10 us. More kernels do not shrink it.", zh: "其中同一次运行的所有算子共有的部分（耗时在 10 us 以下）；增加算子数量不能减小它。"}
    noise_drift_under_20us: {value: 0.03, unit: ratio, en: "The same for launches of 10 to 20 us.", zh: "同上，耗时在 10 至 20 us。"}
    noise_drift_under_100us: {value: 0.03, unit: ratio, en: "The same for launches of 20 to 100 us.", zh: "同上，耗时在 20 至 100 us。"}
    noise_drift_under_1ms: {value: 0.015, unit: ratio, en: "The same for launches of 100 us to 1 ms.", zh: "同上，耗时在 100 us 至 1 ms。"}
    noise_drift_from_1ms: {value: 0.015, unit: ratio, en: "The same for launches of 1 ms or more.", zh: "同上，耗时在 1 ms 及以上。"}
    noise_deviations: {value: 2.8, unit: factor, en: "The standard deviations that these limits stand for. Among `n` cases they widen by `sqrt(1 + 2 ln(n) / noise_deviations²)`.", zh: "以上容差相当于多少个标准差。有 `n` 个用例时，容差按 `sqrt(1 + 2 ln(n) / noise_deviations²)` 放宽。"}
    noise_outlier_power: {value: 0.18, unit: ratio, en: "For one or two launches under `tiny_us` they widen by `n` to this power, if that is more: such launches have outliers.", zh: "耗时低于 `tiny_us` 且只执行一两次时容易出现离群值，容差至少按 `n` 的该次幂放宽。"}
    noise_model_us: {value: 3, unit: us, en: "What the kernels around it can add to a library's launch in a model. A smaller slowdown goes by its share alone.", zh: "整网中前后的算子可能给内置算子的单次执行增加的时间；变慢不足该值时只按占比评级。"}
    counter_overhead_us: {value: 1, unit: us, en: "What reading the counters can add to a launch, where only one side has them.", zh: "只有一侧采集了计数器时，读取计数器可能给单次执行增加的时间。"}
    median_error_factor: {value: 4, unit: factor, min: 0, en: "Three standard errors of the difference of two medians are this many times `spread` over the square root of the launches.", zh: "两个中位数之差的三倍标准误差，等于 `spread` 除以执行次数的平方根再乘以该值。"}
    mixed_work_factor: {value: 1.25, unit: factor, en: "Launches under one name may do different work where the fastest, or the mean, is this far from the median.", zh: "最快的一次或平均值与中位数相差该倍数时，同名的各次执行可能计算量不同。"}
    mixed_work_tolerance: {value: 0.3, unit: ratio, en: "They do if both sides have the same pattern within this ratio. Their means are then compared.", zh: "两侧的耗时分布在该比例内一致时，认定计算量不同，改为比较平均值。"}

- title: Scatter
  note: These make a kernel's comparison [inconclusive](baselines.md#scatter).
  thresholds:
    scatter_spread: {value: 0.3, unit: ratio, en: "Launches scatter as on a shared card when their quartiles, or repeated runs, are this far apart.", zh: "上下四分位数或多次运行之间相差该比例时，视为像共用卡一样波动。"}
    scatter_min_us: {value: 2, unit: us, en: "The quartiles must also be this far apart in time.", zh: "上下四分位数还须至少相差该时间。"}
    scatter_spread_factor: {value: 2, unit: factor, min: 0, en: "A slowdown of such a kernel must be this many times its `spread`.", zh: "这类算子的变慢比例须超过其 `spread` 的该倍数。"}
    scatter_range_factor: {value: 1.5, unit: factor, en: "Launches also scatter when the slowest takes this many times the fastest, and one of the next two holds.", zh: "最慢的一次达到最快一次的该倍数，且满足以下两项之一时，同样视为波动。"}
    scatter_impossible_share: {value: 0.1, unit: ratio, en: "This share of the launches had impossible counters.", zh: "计数器不可信的执行达到该比例。"}
    scatter_warmup_share: {value: 0.4, unit: ratio, en: "This share of the launches was still warming up.", zh: "仍在预热的执行达到该比例。"}
    shared_card_share: {value: 0.25, unit: ratio, en: "The card counts as shared once inconclusive kernels take this share of the time. Below it, the scatter is their own.", zh: "结论不确定的算子耗时达到该比例时，视为卡被共用；低于该比例时视为算子自身的波动。"}
    tail_share: {value: 0.05, unit: ratio, en: "A slowdown that leaves the median unchanged is inconclusive once it affects this share of the launches.", zh: "中位数未变、但变慢的执行达到该比例时，结论存疑。"}
    tail_launches: {value: 5, unit: count, en: "Or this many launches in each run. So many slow ones at the start are no cold start either.", zh: "或每次运行中变慢的执行达到该次数；开头的慢执行达到该次数时也不再视为冷启动。"}
    tail_noise_factor: {value: 2, unit: factor, min: 0, en: "It must also move the mean by this many times the kernel's `detectable`.", zh: "平均值的变化还须超过该算子 `detectable` 的该倍数。"}

- title: What can be compared
  thresholds:
    length_loop_share: {value: 0.1, unit: ratio, en: "Without step marks, the kernels with this share of the most frequent one's calls tell a capture's length.", zh: "没有 Step 标记时，调用次数达到最频繁算子该比例的算子用于推断采集长度。"}
    same_length_share: {value: 0.25, unit: ratio, en: "If this share of them kept their calls, the length is the same.", zh: "其中调用次数不变的算子达到该比例时，视为长度相同。"}
    length_tolerance: {value: 0.25, unit: ratio, en: "How far a kernel's calls may differ from a length that was inferred.", zh: "算子的调用次数与推断出的长度之间允许的偏差。"}
    lost_row_calls: {value: 8, unit: count, en: "The profiler can lose a row at the edge of its window, so one call in this many or more is not a change.", zh: "采集窗口边缘可能丢失一行，因此调用次数达到该值时，相差一次不算变化。"}
    clock_tolerance: {value: 0.02, unit: ratio, en: "Times cannot be compared where the clocks differ by more.", zh: "频率相差超过该比例时，耗时不可比较。"}
    reshaped_max_share: {value: 0.5, unit: ratio, en: "The verdict is incomplete where more of the time changed its shapes.", zh: "Shape 发生变化的耗时超过该比例时，结论为不完整。"}
    gone_max_share: {value: 0.5, unit: ratio, en: "It is also incomplete where kernels that still run lost calls worth more of the time, with nothing in their place.", zh: "算子仍在执行，但减少且没有替代的调用所占耗时超过该比例时，结论同样为不完整。"}
    fusion_gain: {value: 20, unit: factor, en: "New work stands in for this many times its own time.", zh: "新增的计算可以替代其自身耗时该倍数的计算。"}
    rewrite_gain: {value: 500, unit: factor, en: "A new kernel stands in for this many times its time, of one kernel that had the same inputs.", zh: "新算子可以替代一个输入相同、耗时为其该倍数的算子。"}
    gpu_medium_loss: {value: 0.1, unit: ratio, en: "A GPU whose rate fell by this much makes a gate at `medium` incomplete.", zh: "GPU 速率下降达到该比例时，`medium` 级门禁的结论为不完整。"}
    gpu_high_loss: {value: 0.25, unit: ratio, en: "The same for a gate at `high`.", zh: "同上，用于 `high` 级门禁。"}

- title: Known findings
  note: Within these, a finding [stays known](baselines.md#known-findings).
  thresholds:
    update_speedup: {value: 1.2, unit: factor, min: 1, max: 1000, en: "From this speed-up of a kernel, the report asks for a new baseline file.", zh: "算子的加速比达到该值时，报告会提示更新基线文件。"}
    known_growth: {value: 0.25, unit: ratio, max: 100, en: "How much a finding's saving, or a row's total time, may grow.", zh: "问题的可节省时间或对象的总耗时允许增长的比例。"}
    known_ratio_change: {value: 0.15, unit: ratio, en: "How far a kernel's pipe and other ratios may move.", zh: "算子的流水占比等比率允许的变化量。"}
    known_reading_change: {value: 0.05, unit: ratio, en: "How far each reading of a core, a CPU or a GPU may move.", zh: "核、CPU 或 GPU 的各项读数允许的变化比例。"}
    known_idle_growth: {value: 0.5, unit: ratio, max: 100, en: "How much a device's idle time may grow.", zh: "Device 空闲时间允许增长的比例。"}
    known_stalls: {value: 5, unit: count, en: "This many of the longest one-off stalls are left out of that idle time.", zh: "空闲时间中不计入的最长偶发停顿的个数。"}
    known_communication_growth: {value: 1, unit: ratio, max: 100, en: "How much the communication that no compute hides may grow.", zh: "未被计算掩盖的通信时间允许增长的比例。"}
    known_wait_share: {value: 0.05, unit: ratio, en: "Both may also grow by this share of the compute time.", zh: "以上两种等待时间还可再增长计算总耗时的该比例。"}

- title: Communication
  thresholds:
    collective_overhead: {value: 1.5, unit: factor, en: "By one rank's records, a collective waited only if it took this many times as long as its data moved, and `collective_latency_us` more.", zh: 仅凭单个 Rank 的记录时，集合通信的耗时须超过数据传输时间的该倍数再加 `collective_latency_us`，才认定存在等待。}
    collective_latency_us: {value: 100, unit: us, en: What a collective may take beyond its data without having waited., zh: 集合通信在数据传输之外可以花费、而不算作等待的时间。}
    small_collective_bytes: {value: 1000000, unit: count, en: A collective that moves fewer bytes is small., zh: 数据量小于该字节数的集合通信为小包通信。}
    slow_link_ratio: {value: 0.6, unit: ratio, en: A link is slow at this share of the bandwidth of its like., zh: 带宽不高于同类链路的该比例时，视为慢链路。}
