id: idle-pipes
title: {en: For much of the time no pipe works, zh: 大量时间里所有流水都在空闲}
params:
  busy: {value: 0.7, en: No pipe may reach this ratio., zh: 各流水的占比须低于该值。}
  least_sum: {value: 0.7, en: The working pipes' ratios must add up to less than this., zh: 各工作流水的占比之和须低于该值。}
  hopeless: {value: 0.1, en: "For `high`, the efficiency must be under this.", zh: 效率低于该值才可评为 `high`。}
let:
  # Waiting is normal on one side of a mixed kernel. Elsewhere, a floor that is ten times lower shows that it is not.
  far_from_floor: coalesce(efficiency, pipe_floor_us / duration_us, 1) < hopeless
applies: tunable
when: top_ratio < busy and work_ratio_sum < least_sum
saving_us: min(headroom_us, on_core_us * (1 - top_ratio))
max_severity:
  - {level: high, when: proven_slow and not library_or_model and not surely(mixed) and far_from_floor}
  - {level: medium}
explains: [tag:plain]
message:
  en: Transfers and computation add up to only {{ work_ratio_sum | percent }} of the time, with the Scalar unit at {{ issue_ratio | percent }}.
  zh: 搬运和计算合计只占 {{ work_ratio_sum | percent }} 的时间，Scalar 占 {{ issue_ratio | percent }}。
why:
  en: The core is waiting, at a barrier, for another core, or for a load that was issued only when its data was needed.
  zh: 核处于等待状态：等待同步屏障、等待其他核，或等待直到用时才发起的搬运。
fix:
  en: |
    Synchronise only the two pipes that share a buffer, and issue the next load before computing.

    ```cpp
    // Before: AscendC::PipeBarrier<PIPE_ALL>();
    AscendC::SetFlag<AscendC::HardEvent::MTE2_V>(eventId);
    AscendC::WaitFlag<AscendC::HardEvent::MTE2_V>(eventId);
    ```

    Take `SyncAll` out of loops. In Triton, `care_padding=False` lets a masked `tl.load` start without filling its buffer first.
  zh: |
    只在共用缓冲区的两条流水之间同步，并在计算之前发起下一次搬入。

    ```cpp
    // 修改前：AscendC::PipeBarrier<PIPE_ALL>();
    AscendC::SetFlag<AscendC::HardEvent::MTE2_V>(eventId);
    AscendC::WaitFlag<AscendC::HardEvent::MTE2_V>(eventId);
    ```

    把 `SyncAll` 移出循环。Triton 中，`care_padding=False` 可让带 mask 的 `tl.load` 不必等待缓冲区填充完毕。
source: Insufficient parallelism in Zhou et al., doi 10.1145/3676641.3716243. The thresholds are ours.
tags: [overlap]
seen_in: real
tests:
  - {name: barriers everywhere, given: {duration_us: 100, mte2_ratio: 0.25, vec_ratio: 0.15, mte3_ratio: 0.1, scalar_ratio: 0.3}, fires: true, severity: medium, saving_us: 70}
  - {name: a fused collective waits by design, given: {operator: MatmulAllReduce, duration_us: 100, mte2_ratio: 0.25, mac_ratio: 0.15, scalar_ratio: 0.3}, fires: false}
  - {name: one pipe is busy, given: {duration_us: 100, mte2_ratio: 0.2, vec_ratio: 0.1, scalar_ratio: 0.75}, fires: false}
  - {name: twenty times its floor, given: {duration_us: 2000, scalar_ratio: 0.4, vec_ratio: 0.04, mte2_ratio: 0.35, mte3_ratio: 0.2, cost_quality: unknown, memory_floor_us: 98, floor_us: 100}, fires: true, severity: high}
  - {name: no pipe ratios, given: {duration_us: 100}, fires: unknown}
