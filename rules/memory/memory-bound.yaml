id: memory-bound
scope: [kernel, core]
title: {en: Loading takes longer than computing, zh: 数据搬入耗时超过计算耗时}
part: transfer
part_us: {kernel: transfer_part_us}
params:
  bound: {value: 1, en: It fires where Memory Bound is above this., zh: Memory Bound 高于该值时触发。}
  copying: {value: 0.1, en: The least MTE2 ratio of a kernel that has no Memory Bound., zh: 没有 Memory Bound 的算子，MTE2 占比的下限。}
applies: {kernel: "runs_on == 'ai_core'", core: sampled}
# A pure copy has no Memory Bound, since nothing computes.
when: memory_bound > bound if present(memory_bound) else mte2_ratio >= copying and mte2_ratio > bound * compute_ratio
saving_us:
  kernel:
    - {grounds: floor, us: "min(gap_us, running_us * (mte2_ratio - compute_ratio))", when: loses_time}
    - {grounds: traffic, us: "min(duration_us - moved_floor_us, running_us * (mte2_ratio - compute_ratio))", when: loses_time}
max_severity: {kernel: "'info' if waits_for_peers else 'medium' if grounds != 'none' else 'low'", core: low}
settled_by: [roofline, memory-access, blocks]
explains: [mac-ratio-low]
message:
  en: >-
    {% if memory_bound %}Memory Bound is {{ memory_bound | number }}: loads{% else %}Loads{% endif %} (MTE2) are in progress
    {{ mte2_ratio | percent }} of the time{% if compute_ratio == 0 %} and nothing computes{% endif %}.{% if moved_bytes %} It moves
    {{ (moved_bytes / duration_us / 1000) | number }} GB/s.{% elif duration_us >= tiny_us and not target_us and transfer_share >= plainly_busy_ratio %} No floor is known, so it may
    already run at the memory's peak.{% endif %}
  zh: >-
    {% if memory_bound %}Memory Bound 为 {{ memory_bound | number }}，{% endif %}MTE2 搬入占 {{ mte2_ratio | percent }} 的时间{%
    if compute_ratio == 0 %}，且没有任何计算{% endif %}。{% if moved_bytes %}实测带宽为 {{ (moved_bytes / duration_us / 1000) | number }} GB/s。{%
    elif duration_us >= tiny_us and not target_us and transfer_share >= plainly_busy_ratio %}理论下限未知，它可能已经达到峰值带宽。{% endif %}
why:
  en: >-
    Faster arithmetic will not help this kernel. That alone is not a defect: a well-tuned element-wise kernel is memory bound too.
    The finding rises above `low` only where the shapes show that the same bytes could move in half the time.
  zh: 加快计算对该算子没有帮助。这本身不是缺陷：充分调优的逐元素算子同样受访存限制。只有当 Shape 表明搬运同样的数据只需一半时间时，级别才会高于 `low`。
fix:
  - only-polls
  - reader: author
    en: |
      Copy 16 KB or more at a time, double-buffer so that loads overlap with the computation, and load each byte only once.

      - Fuse with the neighbouring operator, so that the intermediate tensor stays in UB.
      - Ascend C: copy 16 KB or more with each `DataCopy`, and double-buffer with `pipe.InitBuffer(queue, 2, bytes)`.
    zh: |
      每次搬运 16 KB 以上，用双缓冲让搬入与计算并行，并避免重复搬入同一份数据。

      - 与相邻算子融合，使中间结果留在 UB 中。
      - Ascend C：每次 `DataCopy` 搬运 16 KB 以上，并用 `pipe.InitBuffer(queue, 2, bytes)` 开启双缓冲。
  - reader: author
    needs: [Triton]
    en: "- Triton: raise the block size, and keep the last axis of each `tl.load` contiguous."
    zh: "- Triton：增大分块，并保证每次 `tl.load` 的最后一维连续。"
  - other-call
  - reader: caller
    en: "Move fewer bytes: use a fused operator instead of it and its neighbours, or 16-bit data where the accuracy allows."
    zh: 减少搬运的数据量：用融合算子代替它和相邻算子，或在精度允许时使用 16 位数据。
source: Memory Bound and its threshold of 1 are from msprof's field reference. The test for a pure copy is ours.
tags: [plain]
always_shown: true
seen_in: real
tests:
  - {name: loads outlast vector work, given: {duration_us: 100, mte2_ratio: 0.9, vec_ratio: 0.3, mac_ratio: 0}, fires: true, severity: low, grounds: none, says: Memory Bound is 3}
  - {name: a floor shows the loss, given: {duration_us: 100, mte2_ratio: 0.9, vec_ratio: 0.1, mac_ratio: 0, memory_floor_us: 28, floor_us: 30}, fires: true, severity: medium, saving_us: 70}
  - {name: a pure copy, given: {duration_us: 100, mte2_ratio: 0.65, mte3_ratio: 0.34, vec_ratio: 0, mac_ratio: 0}, fires: true, says: nothing computes}
  - {name: a tiny kernel, given: {duration_us: 4, mte2_ratio: 0.5, vec_ratio: 0.1, mac_ratio: 0}, fires: true, severity: low}
  - {name: a sampled core, scope: core, given: {mte2_ratio: 0.8, vec_ratio: 0.2, mac_ratio: 0.1}, fires: true, severity: low}
  - {name: exactly 1, given: {duration_us: 100, mte2_ratio: 0.5, vec_ratio: 0.5, mac_ratio: 0}, fires: false}
  - {name: a scalar loop is no copy, given: {duration_us: 100, mte2_ratio: 0.004, scalar_ratio: 0.99, vec_ratio: 0, mac_ratio: 0}, fires: false}
  - {name: no pipe ratios, given: {duration_us: 100}, fires: unknown}
