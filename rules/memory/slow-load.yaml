id: slow-load
title: {en: Loads keep MTE2 busy but move little, zh: MTE2 持续繁忙但搬入效率低}
part: transfer
part_us: transfer_part_us
params:
  slow: {value: 0.5, en: The efficiency must be under this., zh: 效率须低于该值。}
retired_params: [busy, half, computing, hopeless]
let:
  # The time that the bytes take at the peak, against the time for which transfers were under way.
  bytes_us: coalesce(memory_floor_us, moved_bytes / dram_gb_per_s / 1000)
  slow_while_busy: bytes_us < memory_roof_efficiency * running_us * transfer_share
# A starved Cube unit has a rule of its own, and few cores cannot reach the chip's bandwidth.
applies: tunable and not surely(uses_cube) and can_reach_floor and not few_cores
when: main_part == 'transfer' and mte2_ratio >= transfer_ratio and work_us < slow * duration_us and slow_while_busy
saving_us:
  - {grounds: floor, us: duration_us - target_us}
  - {grounds: bandwidth, us: duration_us - moved_floor_us}
max_severity:
  - {level: high, when: slow_by_work}
  - {level: medium}
explains: [transfer-bound, tag:plain]
message:
  en: >-
    Loads are in progress {{ mte2_ratio | percent }} of the time{% if mte3_ratio >= 0.01 %} and stores {{ mte3_ratio | percent }}{% endif %},
    yet it takes {{ duration_us | duration }} where {{ work_us | duration }} would be enough{% if cost_bytes or moved_bytes %} for its
    {{ (cost_bytes or moved_bytes) | size }}{% endif %}.{% if mte2_active_bw %} While it loads, a core gets {{ mte2_active_bw | number }} GiB/s.{% endif %}
  zh: >-
    MTE2 搬入占 {{ mte2_ratio | percent }} 的时间{% if mte3_ratio >= 0.01 %}，MTE3 搬出占 {{ mte3_ratio | percent }}{% endif %}，但{% if cost_bytes or
    moved_bytes %}搬运 {{ (cost_bytes or moved_bytes) | size }} {% endif %}用了 {{ duration_us | duration }}，理论上只需 {{ work_us | duration }}。{% if
    mte2_active_bw %}搬入期间单核带宽为 {{ mte2_active_bw | number }} GiB/s。{% endif %}
why:
  en: >-
    The ratio counts time with a load in flight, however small. In the vendor's copy sample the same 302 MB took 565 us in copies of
    128 B and 216 us in copies of 128 KB, at almost the same ratio. A collective on another stream can also take the bandwidth.
  zh: 只要有搬运未完成，无论多小都计入占比。官方搬运样例中，同样的 302 MB 按 128 B 搬运需 565 us，按 128 KB 搬运只需 216 us，占比却几乎相同。其他 Stream 上的通信也可能占用带宽。
fix:
  - reader: author
    en: |
      Load 16 KB or more at a time, from addresses aligned to 512 B.

      ```cpp
      // Before
      for (uint32_t r = 0; r < rows; ++r) AscendC::DataCopy(ub[r * cols], gm[r * stride], cols);
      // After
      AscendC::DataCopy(ub, gm, AscendC::DataCopyParams{rows, rowBlocks, gapBlocks, 0});
      ```

      - These lengths count blocks of 32 B, so the rows and the gaps must be whole blocks.
      - Give each core one contiguous slice, and load what does not change before the loop.
    zh: |
      每次搬入 16 KB 以上，地址对齐到 512 B。

      ```cpp
      // 修改前
      for (uint32_t r = 0; r < rows; ++r) AscendC::DataCopy(ub[r * cols], gm[r * stride], cols);
      // 修改后
      AscendC::DataCopy(ub, gm, AscendC::DataCopyParams{rows, rowBlocks, gapBlocks, 0});
      ```

      - 这些长度以 32 B 为单位，因此行长和间隔都必须是 32 B 的整数倍。
      - 每个核处理一段连续的数据，不变的数据在循环之前搬入。
  - reader: author
    needs: [Triton]
    en: "- Triton: load two-dimensional blocks whose last axis is contiguous."
    zh: "- Triton：按二维分块搬入，且最后一维连续。"
  - other-call
  - long-rows
  - library-last
source: Ours. The efficiency assumes the slowest memory that the chip comes with.
seen_in: real
tests:
  - {name: copies of 128 B, given: {vec_ratio: 0, duration_us: 565, mte2_ratio: 0.99, scalar_ratio: 0.1, cost_quality: unknown, cost_bytes: 301989888, memory_floor_us: 168, target_us: 170}, fires: true, severity: high, saving_us: 395}
  - {name: large copies, given: {duration_us: 216, mte2_ratio: 0.97, scalar_ratio: 0.1, cost_quality: unknown, memory_floor_us: 168, target_us: 170}, fires: false}
  - {name: a custom embedding look-up, given: {operator: embedding_kernel, family: unknown, duration_us: 565, mte2_ratio: 0.99, scalar_ratio: 0.1, cost_quality: unknown, memory_floor_us: 168, target_us: 170}, fires: false}
  - {name: measured bytes stand in for shapes, given: {duration_us: 565, mte2_ratio: 0.62, vec_ratio: 0.3, scalar_ratio: 0.1, gm_to_ub_datas: 100000, dram_gb_per_s: 1024, launch_us: 2}, fires: true, saving_us: 463, grounds: bandwidth, says: 97.7 MiB}
  - {name: measured bytes at the peak, given: {duration_us: 120, mte2_ratio: 0.99, scalar_ratio: 0.1, gm_to_ub_datas: 100000, dram_gb_per_s: 1024, launch_us: 2}, fires: false}
  - {name: small loads and stores in turn, given: {duration_us: 2000, scalar_ratio: 0.4, vec_ratio: 0.04, mte2_ratio: 0.5, mte3_ratio: 0.3, cost_quality: unknown, cost_bytes: 127400000, memory_floor_us: 98, target_us: 100}, fires: true, says: stores 30}
  - {name: fast loads with long waits between them, given: {duration_us: 250, scalar_ratio: 0.1, vec_ratio: 0.1, mte2_ratio: 0.55, cost_quality: unknown, memory_floor_us: 98, target_us: 100}, fires: false}
  - {name: no shapes, given: {duration_us: 565, mte2_ratio: 0.99, scalar_ratio: 0.1}, fires: unknown}
