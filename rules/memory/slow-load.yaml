id: slow-load
title: {en: Loads keep MTE2 busy but move little, zh: MTE2 持续繁忙但搬入效率低}
params:
  busy: {value: 0.7, en: "The least MTE2 ratio, or that of loads and stores together.", zh: MTE2 占比（或搬入与搬出占比之和）的下限。}
  slow: {value: 0.5, en: The efficiency must be under this., zh: 效率须低于该值。}
  half: {value: 0.5, en: A kernel with at least this share of the cores idle is not judged., zh: 空闲的核达到该比例的算子不做判断。}
  computing: {value: 0.2, en: "Where loads and stores take turns, the Vector ratio must be under this.", zh: 搬入与搬出交替进行时，Vector 占比须低于该值。}
  hopeless: {value: 0.1, en: There the efficiency must be under this., zh: 此时效率须低于该值。}
let:
  least_us: coalesce(target_us, moved_floor_us)
  stores: coalesce(mte3_ratio, 0)
  # Few cores cannot reach the chip's bandwidth, however many were launched.
  enough_cores: not few_cores and possibly(idle_cores < half * cores_available)
  loads_lead: least_us / duration_us < slow and mte2_ratio >= top_ratio
  # Small loads and stores that take turns keep neither pipe busy. That evidence is weaker, so the floor must be far lower.
  only_moves_data: coalesce(vec_ratio, 0) < computing and stores < busy and mte2_ratio + stores >= max(busy, top_ratio)
  transfers_take_turns: least_us / duration_us < hopeless and only_moves_data
# A starved Cube unit has a rule of its own.
applies: tunable and not surely(uses_cube) and can_reach_floor and enough_cores
when: loads_lead if mte2_ratio >= busy else transfers_take_turns
saving_us: duration_us - least_us
max_severity: "'high' if proven_slow else 'medium'"
explains: [memory-bound, icache-miss-high, serial-pipes]
message:
  en: >-
    Loads are outstanding {{ mte2_ratio | percent }} of the time{% if mte3_ratio %} and stores {{ mte3_ratio | percent }}{% endif %},
    yet moving {{ (cost_bytes or moved_bytes) | size }} takes
    {{ duration_us | duration }} where {{ (target_us or moved_floor_us) | duration }} would do.
  zh: >-
    MTE2 搬入占 {{ mte2_ratio | percent }} 的时间{% if mte3_ratio %}，MTE3 搬出占 {{ mte3_ratio | percent }}{% endif %}，但搬运 {{ (cost_bytes or moved_bytes) | size }} 用了 {{ duration_us | duration }}，理论上只需
    {{ (target_us or moved_floor_us) | duration }}。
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
