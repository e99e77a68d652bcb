id: fixpipe-bound
title: {en: Writing results out of L0C limits the speed, zh: FixPipe 搬出成为瓶颈}
part: transfer
part_us: transfer_part_us
params:
  busy: {value: 0.75, en: The least FixPipe ratio., zh: FixPipe 占比的下限。}
  fed: {value: 0.6, en: The Cube ratio must be under this., zh: Cube 占比须低于该值。}
# Unified cores drain L0C through the Vector unit.
applies: tunable and (present(fixpipe_ratio) or missing(mte2_ratio))
when: fixpipe_ratio >= max(busy, work_ratio) and mac_ratio < fed
saving_us:
  - {grounds: floor, us: duration_us - target_us, when: loses_time}
  - {grounds: traffic, us: duration_us - moved_floor_us, when: loses_time}
max_severity:
  - {level: high, when: "slow_by_work and main_part == 'transfer'"}
  - {level: medium, when: "worth_tuning and grounds != 'none'"}
  - {level: low}
settled_by: [roofline]
explains: [transfer-bound, mac-fixpipe-serial, tag:plain]
message:
  en: FixPipe is busy {{ fixpipe_ratio | percent }} of the time, and the Cube unit {{ mac_ratio | percent }}.
  zh: FixPipe 占 {{ fixpipe_ratio | percent }} 的时间，Cube 计算仅占 {{ mac_ratio | percent }}。
why:
  en: >-
    A destination off a 512 B boundary splits each write into short ones. The vendor's attention backward ran 45% faster once its
    workspace was aligned. With a small K, the output itself is most of the work.
  zh: 目的地址未按 512 B 对齐时，每次写出都会被拆成多次短搬运。官方 FlashAttention 反向算子对齐 workspace 后性能提升了 45%。K 很小时，写出结果本身就是主要工作。
fix:
  - reader: author
    en: |
      Align the output and each workspace offset to 512 B, and write each result once.

      ```cpp
      offset = (offset + bytes + 511) / 512 * 512;  // before: offset += bytes
      ```

      - Accumulate over K in L0C (`cmatrixInitVal = false` in `MmadParams`, for all but the first step).
      - Write 16-bit results where the accuracy allows.
    zh: |
      把输出和每个 Workspace 偏移对齐到 512 B，每个结果只写一次。

      ```cpp
      offset = (offset + bytes + 511) / 512 * 512;  // 修改前：offset += bytes
      ```

      - 在 L0C 中沿 K 轴累加（除第一步外，`MmadParams` 中设置 `cmatrixInitVal = false`）。
      - 精度允许时输出 16 位结果。
  - reader: author
    needs: [enUnitFlag]
    en: "- Overlap it with the Cube unit: `enUnitFlag` in `MatmulConfig`, or `unit_flag=True` in Triton."
    zh: "- 与 Cube 计算并行：在 `MatmulConfig` 中设置 `enUnitFlag`，或在 Triton 中设置 `unit_flag=True`。"
  - reader: caller
    en: |
      Make the rows of the result a multiple of 512 B, and ask for a 16-bit result where the accuracy allows.

      - With a small K, the result is most of the work: use a fused operator that consumes it without writing it out.
    zh: |
      让结果的每行为 512 B 的整数倍，精度允许时输出 16 位结果。

      - K 很小时，写出结果就是主要开销：请改用无需写出中间结果的融合算子。
source: The ratio of 0.75 is msprof-analyze's. The guard on the Cube unit is ours.
seen_in: real
tests:
  - {name: an unaligned workspace, given: {duration_us: 1000, fixpipe_ratio: 0.81, mac_ratio: 0.3, mte2_ratio: 0.4, target_us: 400}, fires: true, severity: high, saving_us: 600}
  - {name: no shapes, given: {duration_us: 1000, fixpipe_ratio: 0.81, mac_ratio: 0.3, mte2_ratio: 0.4}, fires: true, severity: low, grounds: none}
  - {name: hidden under the Cube unit, given: {duration_us: 1000, fixpipe_ratio: 0.91, mac_ratio: 0.89, mte2_ratio: 0.85}, fires: false}
  - {name: a unified core, given: {duration_us: 1000, mac_ratio: 0.3, mte2_ratio: 0.4}, fires: false}
  - {name: no pipe ratios, given: {duration_us: 1000}, fires: unknown}
