id: idle-pipes
title: {en: Even the busiest unit is often idle, zh: 最忙的单元也经常空闲}
part: overlap
part_us: overlap_part_us
params:
  busy: {value: 0.7, en: "Where this is not the main part, no unit may reach this ratio.", zh: 该部分不是主要部分时，各单元的占比须低于该值。}
  most_gain: {value: 0.45, en: "The largest share that overlapping is taken to save. The best published case gained 42%.", zh: 并行最多可节省的耗时比例；公开案例中最高为 42%。}
retired_params: [least_sum, hopeless]
let:
  leads: main_part == 'overlap'
  all_wait: slow_by_counters and overlap_part_us > scalar_part_us
applies: explained_by_part
when: leads or shows_lesser_parts and busiest_ratio < busy and present(work_ratio)
saving_us:
  - {grounds: floor, us: duration_us - target_us, when: leads and loses_time}
  - {grounds: traffic, us: duration_us - moved_floor_us, when: leads and loses_time}
  - {grounds: idle-time, us: "min(headroom_us, running_us * (1 - busiest_ratio))", when: all_wait}
  # What the other pipes do while the busiest one rests.
  - {grounds: pipes-in-turn, us: "min(headroom_us, running_us * min(min(work_ratio_sum + issue_ratio, 1) - top_ratio, most_gain))", when: pipes_in_turn and not tiny}
max_severity:
  - {level: high, when: slow_by_work and leads or all_wait}
  - {level: medium, when: "worth_tuning and grounds != 'none'"}
  - {level: low}
settled_by: [roofline, blocks]
explains: [tag:plain]
message:
  en: >-
    The busiest unit is idle for {{ (1 - busiest_ratio) | percent }} of the core time.{% if work_ratio_sum %} Transfers and computation
    add up to {{ work_ratio_sum | percent }}.{% endif %}{% if loses_time %} Its work needs {{ work_us | duration }}.{% endif %}
  zh: >-
    最忙的单元也有 {{ (1 - busiest_ratio) | percent }} 的核上时间在空闲。{% if work_ratio_sum %}搬运和计算合计占 {{ work_ratio_sum | percent }}。{% endif %}{% if loses_time %}按工作量只需 {{ work_us | duration }}。{% endif %}
why:
  en: The core is waiting, at a barrier, for another core, or for a load that was issued only when its data was needed.
  zh: 核处于等待状态：等待同步屏障、等待其他核，或等待直到用时才发起的搬运。
fix:
  - reader: author
    en: |
      Synchronise only the two pipes that share a buffer, and issue the next load before computing.

      ```cpp
      // Before: AscendC::PipeBarrier<PIPE_ALL>();
      AscendC::SetFlag<AscendC::HardEvent::MTE2_V>(eventId);
      AscendC::WaitFlag<AscendC::HardEvent::MTE2_V>(eventId);
      ```

      - Every pair of pipes that shares a buffer still needs its flag, also before the buffer is written again.
    zh: |
      只在共用缓冲区的两条流水之间同步，并在计算之前发起下一次搬入。

      ```cpp
      // 修改前：AscendC::PipeBarrier<PIPE_ALL>();
      AscendC::SetFlag<AscendC::HardEvent::MTE2_V>(eventId);
      AscendC::WaitFlag<AscendC::HardEvent::MTE2_V>(eventId);
      ```

      - 凡是共用缓冲区的两条流水都仍须同步，再次写入该缓冲区之前也不例外。
  - reader: author
    needs: [SyncAll]
    en: "- Take `SyncAll` out of loops in which no core reads what another wrote."
    zh: "- 如果循环内没有核读取其他核写入的数据，请把 `SyncAll` 移出循环。"
  - reader: author
    needs: [Triton]
    en: |
      - Triton: `care_padding=False` lets a masked `tl.load` start sooner, but leaves arbitrary values in the masked lanes. Use it only
        if they never reach a result: a sum, a maximum or `tl.dot` over them goes wrong silently. It does nothing with `other=`.
    zh: "- Triton：`care_padding=False` 可让带掩码的 `tl.load` 提前开始，但被掩掉的位置会是任意值。只有这些值不影响结果时才能使用：对其求和、取最大值或做 `tl.dot` 都会悄然出错。指定了 `other=` 时该选项无效。"
  - other-call
  - library-schedule
source: Insufficient parallelism in Zhou et al., doi 10.1145/3676641.3716243. The thresholds are ours.
tags: [general, overlap]
seen_in: real
tests:
  - {name: barriers everywhere, given: {duration_us: 100, mte2_ratio: 0.25, vec_ratio: 0.15, mte3_ratio: 0.1, scalar_ratio: 0.1}, fires: true, severity: medium, saving_us: 35, grounds: pipes-in-turn}
  - {name: no unit works a quarter of the time, given: {duration_us: 1000, mte2_ratio: 0.1, vec_ratio: 0.15, mte3_ratio: 0.05, scalar_ratio: 0.2}, fires: true, severity: high, saving_us: 800, grounds: idle-time}
  - {name: pipes that overlap already, given: {duration_us: 100, mte2_ratio: 0.55, vec_ratio: 0.6, mte3_ratio: 0.4, scalar_ratio: 0.3}, fires: true, severity: low, grounds: none}
  - {name: a fused collective waits by design, given: {operator: MatmulAllReduce, duration_us: 100, mte2_ratio: 0.25, mac_ratio: 0.15, scalar_ratio: 0.3}, fires: false}
  - {name: one pipe is busy, given: {duration_us: 100, mte2_ratio: 0.2, vec_ratio: 0.1, scalar_ratio: 0.75}, fires: false}
  - {name: twenty times its target, given: {duration_us: 2000, scalar_ratio: 0.4, vec_ratio: 0.04, mte2_ratio: 0.25, mte3_ratio: 0.2, cost_quality: unknown, target_us: 100}, fires: true, severity: high, grounds: floor}
  - {name: no pipe ratios, given: {duration_us: 100}, fires: unknown}
