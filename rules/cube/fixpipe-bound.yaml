id: fixpipe-bound
title: {en: Writing results out of L0C sets the pace, zh: FixPipe 搬出成为瓶颈}
params:
  busy: {value: 0.75, en: The least FixPipe ratio., zh: FixPipe 占比的下限。}
  fed: {value: 0.6, en: The Cube ratio must be under this., zh: Cube 占比须低于该值。}
# Unified cores drain L0C through the Vector unit.
applies: tunable and (present(fixpipe_ratio) or missing(mte2_ratio))
when: fixpipe_ratio >= max(busy, work_ratio) and mac_ratio < fed
saving_us: >-
  min(headroom_us, on_core_us * (1 - max(compute_ratio, mte2_ratio, coalesce(mte1_ratio, 0), coalesce(aiv_work_ratio, 0))))
max_severity: "'high' if proven_slow and not few_cores else 'medium'"
explains: [memory-bound, mac-ratio-low, mac-fixpipe-serial]
message:
  en: FixPipe is busy {{ fixpipe_ratio | percent }} of the time, and the Cube unit {{ mac_ratio | percent }}.
  zh: FixPipe 占 {{ fixpipe_ratio | percent }} 的时间，Cube 计算仅占 {{ mac_ratio | percent }}。
why:
  en: >-
    A destination off a 512 B boundary splits each write into short ones. The vendor's attention backward ran 45% faster once its
    workspace was aligned. With a small K, the output itself is most of the work.
  zh: 目的地址未按 512 B 对齐时，每次写出都会被拆成多次短搬运。官方 FlashAttention 反向算子对齐 workspace 后性能提升了 45%。K 很小时，写出结果本身就是主要工作。
fix:
  en: |
    Align the output and each workspace offset to 512 B, and write each result once.

    ```cpp
    offset = (offset + bytes + 511) / 512 * 512;  // before: offset += bytes
    ```

    - Accumulate over K in L0C (`cmatrixInitVal = false` in `MmadParams`), and write 16-bit results.
    - Overlap it with the Cube unit: `enUnitFlag` in `MatmulConfig`, or `unit_flag=True` in Triton.
  zh: |
    把输出地址和各 workspace 偏移按 512 B 对齐，每个结果只写出一次。

    ```cpp
    offset = (offset + bytes + 511) / 512 * 512;  // 修改前：offset += bytes
    ```

    - 在 L0C 上完成 K 方向的累加（`MmadParams` 的 `cmatrixInitVal = false`），并以 16 位类型写出。
    - 让搬出与 Cube 计算并行：`MatmulConfig` 的 `enUnitFlag`，或 Triton 的 `unit_flag=True`。
source: The ratio of 0.75 is msprof-analyze's. The guard on the Cube unit is ours.
seen_in: real
tests:
  - {name: an unaligned workspace, given: {duration_us: 1000, fixpipe_ratio: 0.81, mac_ratio: 0.3, mte2_ratio: 0.4}, fires: true, severity: medium, saving_us: 600}
  - {name: hidden under the Cube unit, given: {duration_us: 1000, fixpipe_ratio: 0.91, mac_ratio: 0.89, mte2_ratio: 0.85}, fires: false}
  - {name: a unified core, given: {duration_us: 1000, mac_ratio: 0.3, mte2_ratio: 0.4}, fires: false}
  - {name: no pipe ratios, given: {duration_us: 1000}, fires: unknown}
