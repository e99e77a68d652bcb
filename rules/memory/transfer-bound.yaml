id: transfer-bound
title: {en: Moving data takes the most time, zh: 耗时主要用于数据搬运}
part: transfer
part_us: transfer_part_us
params:
  plain_loads: {value: 0.6, en: "Where pipes take turns, loads under this ratio can be those of plain streaming.", zh: 各流水串行时，搬入占比低于该值才可能是正常的连续搬运。}
  plain_stores: {value: 0.5, en: The stores of plain streaming take under this share of its loads' time., zh: 正常的连续搬运中，搬出耗时不足搬入耗时的该比例。}
let:
  leads: main_part == 'transfer'
  # memory-bound says all that is known of a kernel that loads throughout.
  only_loads: surely(leads and mte2_ratio >= max(plainly_busy_ratio, transfer_ratio) and mte2_ratio > compute_ratio and not (tiny or loses_time))
  # A store ends in L2, so it is much quicker than a load, unless both are so short that only their fixed cost counts.
  plain_streaming: not surely(uses_cube) and mte2_ratio < plain_loads and coalesce(mte3_ratio, 0) < plain_stores * mte2_ratio
  # All time taken off the longest of pipes in turn comes off the kernel, so that way out is shown first.
  longest_in_turn: leads and turns_cost_time and not plain_streaming
applies: explained_by_part
when: (leads or shows_lesser_parts and busiest_unit == 'transfer') and not only_loads
saving_us:
  - {grounds: floor, us: duration_us - target_us, when: leads and loses_time}
  - {grounds: traffic, us: duration_us - moved_floor_us, when: leads and loses_time}
max_severity:
  - {level: high, when: slow_by_work and leads}
  - {level: medium, when: "grounds != 'none' or surely(longest_in_turn)"}
  - {level: low}
settled_by: [roofline, memory-access, blocks]
explains: [tag:plain]
message:
  en: >-
    Data moves for {{ transfer_share | percent }} of the core time{% if pipes_in_turn and mte2_ratio and mte3_ratio %}, with loads
    ({{ mte2_ratio | percent }}) and stores ({{ mte3_ratio | percent }}) in turn{% elif limiting_pipe and limiting_pipe != 'scalar' %};
    the busiest pipe is {{ limiting_pipe | pipe }}{% endif %}.{% if loses_time %} Its work needs {{ work_us | duration }}.{% endif %}
  zh: >-
    数据搬运占核上耗时的 {{ transfer_share | percent }}{% if pipes_in_turn and mte2_ratio and mte3_ratio %}，其中搬入（{{ mte2_ratio | percent }}）与搬出（{{
    mte3_ratio | percent }}）交替进行{% elif limiting_pipe and limiting_pipe != 'scalar' %}，最忙的流水是 {{ limiting_pipe | pipe }}{% endif %}。{% if loses_time %}按工作量只需 {{ work_us | duration }}。{% endif %}
why:
  en: >-
    A ratio counts the time with a transfer under way, however small it is. Only the bytes show whether the copies are too short,
    the same data is read again, or the memory is at its peak.
  zh: 只要有搬运未完成，无论多小都计入占比。只有知道字节数，才能区分是单次搬运过短、数据被重复读取，还是带宽已达峰值。
fix:
  - reader: author
    en: |
      Move each byte once, in copies of 16 KB or more.

      - Keep in UB what a later pass reads again, and copy several rows with each instruction.
      - Start each copy on a multiple of 512 B, and give each core one contiguous slice.
    zh: |
      每个字节只搬运一次，每次搬运 16 KB 以上。

      - 后续还要读取的数据留在 UB 中，每条指令搬运多行。
      - 每次搬运的起始地址对齐到 512 B，每个核处理一段连续的数据。
  - reader: author
    needs: [Triton]
    en: "- Triton: raise the block size, and keep the last axis of each `tl.load` contiguous."
    zh: "- Triton：增大分块，并保证每次 `tl.load` 的最后一维连续。"
  - other-call
  - long-rows
  - reader: caller
    en: "- Use 16-bit data where the accuracy allows, or a fused operator that keeps the result on the chip."
    zh: "- 精度允许时使用 16 位数据，或改用能把中间结果留在片上的融合算子。"
source: Ours.
tags: [general]
seen_in: real
tests:
  - {name: short loads and stores in turn, given: {duration_us: 72, vec_ratio: 0.3, mte2_ratio: 0.34, mte3_ratio: 0.29, scalar_ratio: 0.18}, fires: true, severity: medium, grounds: none, says: 63%}
  - {name: plain streaming with one buffer, given: {duration_us: 98, vec_ratio: 0.2, mte2_ratio: 0.58, mte3_ratio: 0.2, scalar_ratio: 0.05}, fires: true, severity: low}
  - {name: in turn but at its target, given: {duration_us: 306, vec_ratio: 0.05, mte2_ratio: 0.73, mte3_ratio: 0.18, scalar_ratio: 0.03, cost_quality: unknown, target_us: 300}, fires: true, severity: low}
  - {name: ten times its target, given: {duration_us: 1000, vec_ratio: 0.1, mte2_ratio: 0.3, mte3_ratio: 0.9, scalar_ratio: 0.1, cost_quality: exact, target_us: 100}, fires: true, severity: high, saving_us: 900, grounds: floor}
  - {name: a gather at twenty times, given: {family: gather, duration_us: 2000, vec_ratio: 0.1, mte2_ratio: 0.9, scalar_ratio: 0.3, cost_quality: bounded, target_us: 100}, fires: true, severity: medium}
  - {name: a gather at forty times, given: {family: gather, duration_us: 4000, vec_ratio: 0.1, mte2_ratio: 0.9, scalar_ratio: 0.3, cost_quality: bounded, target_us: 100}, fires: true, severity: high}
  - {name: it loads throughout, given: {duration_us: 1657, vec_ratio: 0.05, mte2_ratio: 0.98, mte3_ratio: 0.7, scalar_ratio: 0.01}, fires: false}
  - {name: no pipe ratios, given: {duration_us: 100}, fires: unknown}
