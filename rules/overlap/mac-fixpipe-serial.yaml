id: mac-fixpipe-serial
title: {en: The Cube unit waits while L0C drains, zh: Cube 计算与 FixPipe 搬出串行执行}
part: overlap
part_us: overlap_part_us
params:
  least_sum: {value: 0.85, en: The least sum of the Cube and FixPipe ratios., zh: Cube 与 FixPipe 占比之和的下限。}
  most_sum: {value: 1.05, en: The largest sum. Above it they overlap., zh: 两者之和的上限；更高则说明已有重叠。}
  working: {value: 0.25, en: "Both must reach this ratio, and the vector side must not.", zh: 两者均须达到该占比，且 Vector 侧须低于该值。}
  loading: {value: 0.7, en: The MTE2 ratio must be under this., zh: MTE2 占比须低于该值。}
let:
  take_turns: least_sum <= mac_ratio + fixpipe_ratio <= most_sum and min(mac_ratio, fixpipe_ratio) >= working
  nothing_else_limits: mte2_ratio < loading and coalesce(aiv_work_ratio, 0) < working
applies: tunable and (present(fixpipe_ratio) or missing(mte2_ratio))
when: take_turns and nothing_else_limits
saving_us:
  - {grounds: pipes-in-turn, us: "min(headroom_us, running_us * min(mac_ratio, fixpipe_ratio, 1 - work_ratio))"}
max_severity: low
explains: [serial-pipes, idle-pipes, memory-bound, mac-ratio-low]
message:
  en: The Cube unit ({{ mac_ratio | percent }}) and FixPipe ({{ fixpipe_ratio | percent }}) add up to the whole time, as they do when they take turns.
  zh: Cube 计算（{{ mac_ratio | percent }}）与 FixPipe（{{ fixpipe_ratio | percent }}）之和约等于总耗时，符合串行执行的特征。
why:
  en: With one L0C buffer, the next tile cannot start until the last has been written out. The sum can also be a coincidence.
  zh: L0C 只有一块缓冲区时，上一块写出之前无法开始计算下一块。两者之和接近 1 也可能只是巧合。
fix:
  - reader: author
    en: Let the next tile start while the last one drains, with two L0C buffers (`dbL0C`) of half the size.
    zh: 使用两块大小减半的 L0C 缓冲区（`dbL0C`），使上一块搬出时下一块就能开始计算。
  - reader: author
    needs: [enUnitFlag]
    en: |
      UnitFlag does the same with the whole tile. Set `enUnitFlag` in `MatmulConfig`, `unitFlag` in both `MmadParams` and the FixPipe
      parameters, or `unit_flag=True` in Triton.
    zh: UnitFlag 无需缩小分块即可达到同样效果：在 `MatmulConfig` 中设置 `enUnitFlag`，或在 `MmadParams` 和 FixPipe 参数中同时设置 `unitFlag`；Triton 中设置 `unit_flag=True`。
  - library-schedule
source: Ours, after the UnitFlag case in the Ascend C guide.
tags: [overlap]
seen_in: real
tests:
  - {name: they take turns, given: {duration_us: 100, mac_ratio: 0.4, fixpipe_ratio: 0.58, mte2_ratio: 0.62}, fires: true, severity: low, saving_us: 38}
  - {name: they overlap, given: {duration_us: 100, mac_ratio: 0.84, fixpipe_ratio: 0.58, mte2_ratio: 0.6}, fires: false}
  - {name: no pipe ratios, given: {duration_us: 100}, fires: unknown}
