id: slow-load
title: {en: Loads keep MTE2 busy but move little, zh: MTE2 持续繁忙但搬入效率低}
params: {busy: 0.7, slow: 0.5, half: 0.5, computing: 0.2, hopeless: 0.1}
# A starved Cube unit has a rule of its own, and few cores cannot reach the chip's bandwidth, however many were launched.
applies: >-
  tunable and coalesce(mac_ratio, 0) < 0.001 and not few_cores and can_reach_floor and
  possibly(idle_cores < half * cores_available)
# Small loads and stores that take turns keep neither pipe busy. That evidence is weaker, so the floor must be far lower.
when: >-
  coalesce(floor_us, moved_floor_us) / duration_us < slow and mte2_ratio >= top_ratio if mte2_ratio >= busy else
  coalesce(floor_us, moved_floor_us) / duration_us < hopeless and coalesce(vec_ratio, 0) < computing and
  coalesce(mte3_ratio, 0) < busy and mte2_ratio + coalesce(mte3_ratio, 0) >= max(busy, top_ratio)
saving_us: duration_us - coalesce(floor_us, moved_floor_us)
max_severity: "'high' if proven_slow else 'medium'"
explains: [memory-bound, icache-miss-high, serial-pipes]
message:
  en: >-
    Loads are outstanding {{ mte2_ratio | percent }} of the time{% if mte3_ratio %} and stores {{ mte3_ratio | percent }}{% endif %},
    yet moving {{ (cost_bytes or moved_bytes) | size }} takes
    {{ duration_us | duration }} where {{ (floor_us or moved_floor_us) | duration }} would do.
  zh: >-
    MTE2 搬入占 {{ mte2_ratio | percent }} 的时间{% if mte3_ratio %}，MTE3 搬出占 {{ mte3_ratio | percent }}{% endif %}，但搬运 {{ (cost_bytes or moved_bytes) | size }} 用了 {{ duration_us | duration }}，理论上只需
    {{ (floor_us or moved_floor_us) | duration }}。
why:
  en: >-
    The ratio counts time with a load in flight, however small. In the vendor's copy sample the same 302 MB took 565 us in copies of
    128 B and 216 us in copies of 128 KB, at almost the same ratio. A collective on another stream can also take the bandwidth.
  zh: 只要有搬运未完成，无论多小都计入占比。官方搬运样例中，同样的 302 MB 按 128 B 搬运需 565 us，按 128 KB 搬运只需 216 us，占比却几乎相同。其他 Stream 上的通信也可能占用带宽。
fix:
  en: |
    Load 16 KB or more at a time, from addresses aligned to 512 B.

    ```cpp
    // Before: one instruction a row
    for (uint32_t r = 0; r < rows; ++r) AscendC::DataCopy(ub[r * cols], gm[r * stride], cols);
    // After: one strided instruction; lengths are in blocks of 32 B
    AscendC::DataCopy(ub, gm, AscendC::DataCopyParams{rows, rowBlocks, gapBlocks, 0});
    ```

    - Give each core one contiguous slice, and load what does not change before the loop.
    - Triton: load two-dimensional blocks whose last axis is contiguous.
  zh: |
    每次搬入 16 KB 以上，并使地址按 512 B 对齐。

    ```cpp
    // 修改前：每行一条指令
    for (uint32_t r = 0; r < rows; ++r) AscendC::DataCopy(ub[r * cols], gm[r * stride], cols);
    // 修改后：一条带间隔的指令，长度以 32 B 为单位
    AscendC::DataCopy(ub, gm, AscendC::DataCopyParams{rows, rowBlocks, gapBlocks, 0});
    ```

    - 每个核处理一段连续的数据；循环中不变的数据提前搬入。
    - Triton：按最后一维连续的二维块加载。
source: The ratio of 0.7 is msprof-analyze's. The efficiency is ours, and assumes the slowest memory that the chip comes with.
seen_in: published
tests:
  - {name: copies of 128 B, given: {duration_us: 565, mte2_ratio: 0.99, scalar_ratio: 0.1, cost_quality: unknown, cost_bytes: 301989888, memory_floor_us: 168, floor_us: 170}, fires: true, severity: high, saving_us: 395}
  - {name: an exact floor within doubt, given: {duration_us: 380, mte2_ratio: 0.99, scalar_ratio: 0.1, cost_quality: exact, memory_floor_us: 168, floor_us: 170}, fires: true, severity: medium}
  - {name: an estimated peak, given: {duration_us: 565, chip_family: 310B, mte2_ratio: 0.99, scalar_ratio: 0.1, cost_quality: exact, memory_floor_us: 168, floor_us: 170}, fires: true, severity: medium}
  - {name: large copies, given: {duration_us: 216, mte2_ratio: 0.97, scalar_ratio: 0.1, cost_quality: unknown, memory_floor_us: 168, floor_us: 170}, fires: false}
  - {name: a custom embedding look-up, given: {operator: embedding_kernel, family: unknown, duration_us: 565, mte2_ratio: 0.99, scalar_ratio: 0.1, cost_quality: unknown, memory_floor_us: 168, floor_us: 170}, fires: false}
  - {name: a library call is given more room, given: {name: aclnnAdd_AddAiCore_Add, duration_us: 565, mte2_ratio: 0.99, scalar_ratio: 0.1, cost_quality: exact, memory_floor_us: 168, floor_us: 170}, fires: true, severity: medium}
  - {name: measured bytes stand in for shapes, given: {duration_us: 565, mte2_ratio: 0.99, scalar_ratio: 0.1, gm_to_ub_datas: 100000, dram_gb_per_s: 1024, launch_us: 2}, fires: true, severity: high, saving_us: 463, says: 97.7 MiB}
  - {name: measured bytes at the peak, given: {duration_us: 120, mte2_ratio: 0.99, scalar_ratio: 0.1, gm_to_ub_datas: 100000, dram_gb_per_s: 1024, launch_us: 2}, fires: false}
  - {name: most of the launched cores are idle, given: {duration_us: 494, cores_available: 40, block_dim: 40, idle_cores: 24, mte2_ratio: 0.76, scalar_ratio: 0.46, cost_quality: unknown, memory_floor_us: 219, floor_us: 221}, fires: false}
  - {name: small loads and stores in turn, given: {duration_us: 2000, scalar_ratio: 0.4, vec_ratio: 0.04, mte2_ratio: 0.5, mte3_ratio: 0.3, cost_quality: unknown, cost_bytes: 127400000, memory_floor_us: 98, floor_us: 100}, fires: true, severity: high, says: stores 30}
  - {name: large ones in turn, given: {duration_us: 300, scalar_ratio: 0.1, vec_ratio: 0.1, mte2_ratio: 0.5, mte3_ratio: 0.3, cost_quality: unknown, memory_floor_us: 98, floor_us: 100}, fires: false}
  - {name: no shapes, given: {duration_us: 565, mte2_ratio: 0.99, scalar_ratio: 0.1}, fires: unknown}
