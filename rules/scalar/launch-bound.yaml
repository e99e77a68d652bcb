id: launch-bound
title: {en: The task runs for much longer than its cores do, zh: 任务耗时远长于核上耗时}
part: launch
part_us: launch_part_us
let:
  leads: main_part == 'launch'
applies: explained_by_part
when: leads
saving_us:
  - {grounds: floor, us: duration_us - target_us, when: leads and loses_time}
  - {grounds: traffic, us: duration_us - moved_floor_us, when: leads and loses_time}
  - {grounds: launch, us: launch_part_us - launch_us, when: not tiny}
max_severity:
  - {level: high, when: slow_by_work and leads}
  - {level: medium, when: "worth_tuning and grounds != 'none'"}
  - {level: low}
settled_by: [blocks]
explains: [mac-ratio-low, icache-miss-high]
message:
  en: For {{ launch_part_us | duration }} of its {{ duration_us | duration }}, no core is running.
  zh: 在 {{ duration_us | duration }} 的耗时中，有 {{ launch_part_us | duration }} 没有任何核在运行。
why:
  en: >-
    That time goes into scheduling the task, starting its blocks and reporting their end. The first launch of a kernel also loads
    its code. Pipe ratios cover only the rest, so tuning the kernel's loop cannot shorten it.
  zh: 这段时间用于调度任务、启动各个 Block 和上报完成；算子首次执行时还要加载代码。流水占比只覆盖其余的时间，因此调优算子内部的循环无法缩短它。
fix:
  - en: |
      Launch it less often, by merging calls or fusing it with its neighbours. Most of this time passes before a core starts or after it ends.

      - Measure after a warm-up, on a device that nothing else uses.
    zh: |
      合并多次调用或与相邻算子融合，以减少执行次数。这部分时间大多花在核启动之前或结束之后。

      - 请在预热之后、没有其他任务占用的 Device 上测量。
  - reader: author
    en: "- Launch no more blocks than have work, and keep the arguments and the tiling data small."
    zh: "- 只启动确有任务的 Block，并精简入参和 Tiling 数据。"
  - reader: caller
    en: "- Keep the shapes the same from call to call, so that the library can reuse what it prepared."
    zh: "- 各次调用保持相同的 Shape，使算子库可以复用已准备好的内容。"
source: Ours.
tags: [general]
seen_in: real
tests:
  - {name: a cold launch, given: {duration_us: 82, core_time_us: 10, launch_us: 2, scalar_ratio: 0.9, mte2_ratio: 0.4}, fires: true, severity: medium, saving_us: 70, grounds: launch, says: "72"}
  - {name: a tiny kernel, given: {duration_us: 4, core_time_us: 1.5, launch_us: 2, scalar_ratio: 0.5, mte2_ratio: 0.4}, fires: true, severity: low, grounds: none}
  - {name: the cores take the time, given: {duration_us: 82, core_time_us: 78, mte2_ratio: 0.9}, fires: false}
  - {name: no counters, given: {duration_us: 82}, fires: unknown}
