# Where a kernel's time goes. docs/parts.md explains it.
#   duration_us = launch_part_us + cores_part_us + busiest_part_us + overlap_part_us
- group: parts
  scopes: [kernel]
  derived: true
  metrics:
    main_part:
      unit: text
      values: [launch, cores, scalar, vector, cube, transfer, overlap]
      formula: >-
        'launch' if launch_part_us > max(cores_part_us, largest_on_core_us) else
        'cores' if cores_part_us >= largest_on_core_us else
        'overlap' if overlap_part_us > busiest_part_us else busiest_unit
      en: "The largest part of its time: `launch`, `cores`, `overlap`, or the `busiest_unit`."
      zh: 耗时中最大的部分：`launch`、`cores`、`overlap`，或 `busiest_unit`。
    main_part_us:
      unit: us
      formula: max(launch_part_us, cores_part_us, largest_on_core_us)
      en: The time of that part.
      zh: 该部分的耗时。
    launch_part_us:
      unit: us
      # A core time is the mean block's. Beside a long one, more than a launch's worth is blocks that end early, or a lowered clock.
      # A single-core chip's recorded clock can be wrong.
      formula: >-
        coalesce(off_core_us if (present(slowest_core_us) or core_time_us < tiny_us) and possibly(cores_available > 1)
        else min(off_core_us, longest_launch_us),
        min(launch_us, duration_us * (1 - occupancy)), 0)
      en: "The time in which the task runs and no core does. High against the duration: the kernel is too small for its launch."
      zh: 任务已开始、但没有任何核在运行的时间。占比高说明算子太小，启动开销不划算。
    cores_part_us:
      unit: us
      formula: running_us * (1 - busy_core_share)
      en: "The time in which cores have no work or have finished early, as a mean over the chip's cores. High: there are too few blocks, or their work is uneven."
      zh: 核未分到任务或已提前结束的时间，按芯片全部核平均。偏高说明 Block 太少或负载不均。
    busiest_unit:
      unit: text
      values: [scalar, vector, cube, transfer]
      formula: >-
        'cube' if coalesce(mac_ratio, 0) >= busiest_ratio else 'vector' if coalesce(vec_ratio, 0) >= busiest_ratio else
        'transfer' if coalesce(transfer_share, 0) >= busiest_ratio else 'scalar'
      en: "The busiest of `scalar`, `vector`, `cube` and `transfer`. Only its part enters the sum."
      zh: "`scalar`、`vector`、`cube`、`transfer` 中最忙的一个；只有它计入总和。"
    busiest_part_us:
      unit: us
      formula: working_us * busiest_ratio
      en: The time in which that unit is busy.
      zh: 该单元忙碌的时间。
    overlap_part_us:
      unit: us
      formula: working_us - busiest_part_us
      en: "The rest of the core time, in which the busiest unit stands idle because pipes take turns or all wait. High: double buffering or fewer barriers may help."
      zh: 核上耗时的其余部分：各流水串行或全部等待，导致最忙的单元空闲。偏高时可尝试双缓冲或减少同步。
    scalar_part_us: {unit: us, formula: working_us * issue_ratio, en: The time in which the Scalar unit works., zh: Scalar 单元工作的时间。}
    vector_part_us: {unit: us, formula: working_us * vec_ratio, en: The time in which the Vector unit is busy., zh: Vector 单元忙碌的时间。}
    cube_part_us: {unit: us, formula: working_us * mac_ratio, en: The time in which the Cube unit is busy., zh: Cube 单元忙碌的时间。}
    transfer_part_us: {unit: us, formula: working_us * transfer_share, en: The time in which data moves., zh: 数据搬运的时间。}
    running_us:
      unit: us
      formula: duration_us - launch_part_us
      en: The time from the first core's start to the last one's end.
      zh: 从第一个核开始到最后一个核结束的时间。
    busy_core_share:
      unit: ratio
      formula: >-
        coalesce(wave_fill_share * finish_share, min(occupancy * duration_us / running_us, 1), 1)
        if surely(cores_available > 1) else 1
      en: "The share of the working side's cores that run during running_us, on average. High is good: few cores are idle."
      zh: running_us 期间，工作侧平均处于运行状态的核所占的比例。越高越好，说明空闲的核少。
    pipes_in_turn:
      unit: flag
      formula: work_ratio_sum <= in_turn_sum
      en: The pipes other than Scalar add up to at most in_turn_sum, so they hardly overlap.
      zh: 除 Scalar 外各流水占比之和不超过 in_turn_sum，即几乎没有并行。
    transfer_share:
      unit: ratio
      formula: >-
        min(max(transfer_ratio, work_ratio_sum - own_compute_ratio), 1) if surely(pipes_in_turn)
        else coalesce(transfer_ratio, max(coalesce(mte2_ratio, mte3_ratio), coalesce(mte3_ratio, 0), coalesce(mte1_ratio, 0), coalesce(fixpipe_ratio, 0)))
      en: "The share of the core time in which data moves. Transfers add up where pipes take turns; otherwise it is the busiest of them. High: moving data limits the kernel."
      zh: 数据搬运占核上耗时的比例。各流水串行时为各搬运流水之和，否则取其中最忙者。偏高说明算子受搬运限制。

- group: parts
  scopes: [kernel]
  derived: true
  internal: true
  metrics:
    off_core_us:
      unit: us
      formula: max(duration_us - core_time_us, 0) if core_time_us > 0 else 0 / 0
      en: The duration less the core time.
      zh: 任务耗时减去核上耗时。
    working_us:
      unit: us
      formula: running_us - cores_part_us
      en: The time for which a core runs, as a mean over the chip's cores.
      zh: 按芯片全部核平均的核上运行时间。
    has_known_waves:
      unit: flag
      # A chip that is known only by its family may have more cores, and a 310P's extra vector cores hide its waves.
      formula: possibly(soc != chip_family and chip_family != '310P')
      en: The number of cores is sure enough to count waves of blocks.
      zh: 核数足够确定，可以据此计算 Block 的轮数。
    wave_fill_share:
      unit: ratio
      formula: >-
        working_blocks / cores_available / ceil(working_blocks / cores_available) if has_known_waves and missing(slowest_core_us)
        else min(working_blocks / cores_available, 1)
      en: The share of the cores that have a block, over all waves. Per-core times already hold the last wave.
      zh: 各轮中分到 Block 的核所占的比例；有逐核耗时时，最后一轮已计入其中。
    finish_share:
      unit: ratio
      formula: >-
        coalesce(mean_core_us / slowest_core_us, (duration_us - off_core_us) / running_us if working_blocks > 1 else 1, 1)
      en: The mean core's time as a share of the slowest one's.
      zh: 各核平均耗时与最慢核耗时之比。
    own_compute_ratio:
      unit: ratio
      formula: >-
        (0 if surely(working_side == 'aic') else coalesce(vec_ratio, 0)) + (0 if surely(working_side == 'aiv') else coalesce(mac_ratio, 0))
      en: What the Cube and Vector units add to work_ratio_sum.
      zh: Cube 与 Vector 单元在 work_ratio_sum 中所占的部分。
    useful_ratio:
      unit: ratio
      formula: max(coalesce(mac_ratio, 0), coalesce(vec_ratio, 0), coalesce(transfer_share, 0))
      en: The busiest of Cube, Vector and transfers.
      zh: Cube、Vector 与搬运三者中最高的占比。
    busiest_ratio:
      unit: ratio
      formula: >-
        min(max(useful_ratio, coalesce(issue_ratio, 0)), 1)
        if present(limiting_ratio) or max(useful_ratio, coalesce(issue_ratio, 0)) >= leading_ratio else 0 / 0
      en: The ratio of the busiest unit. A table that lacks some pipes has one only where another reaches leading_ratio.
      zh: 最忙单元的占比。表中缺少部分流水时，仅当其余流水中有达到 leading_ratio 者才有值。
    largest_on_core_us:
      unit: us
      formula: coalesce(max(busiest_part_us, overlap_part_us), working_us)
      en: The larger of the two parts of the core time, or all of it where there are no ratios.
      zh: 核上耗时两个部分中的较大者；没有流水占比时取全部核上耗时。
