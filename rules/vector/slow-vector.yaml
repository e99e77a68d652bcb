id: slow-vector
title: {en: The Vector unit is busy but does little, zh: Vector 单元繁忙但有效计算少}
part: vector
part_us: vector_part_us
params:
  busy: {value: 0.7, en: The least Vector ratio., zh: Vector 占比的下限。}
  slow: {value: 0.3, en: The efficiency must be under this., zh: 效率须低于该值。}
applies: tunable and cost_quality in ['exact', 'bounded'] and can_reach_floor and not simt and family not in ['matmul', 'convolution', 'copy', 'transdata']
when: vec_ratio >= max(busy, top_ratio) and efficiency < slow
saving_us:
  - {grounds: floor, us: "min(gap_us, running_us * (1 - next_ratio))"}
max_severity:
  - {level: high, when: "slow_by_work and main_part == 'vector'"}
  - {level: medium}
explains: [vector-bound, memory-bound, icache-miss-high, fp32-heavy-vector]
message:
  en: >-
    The Vector unit is busy {{ vec_ratio | percent }} of the time, yet it takes {{ duration_us | duration }} where
    {{ target_us | duration }} would be enough.
  zh: Vector 单元 {{ vec_ratio | percent }} 的时间在工作，但耗时 {{ duration_us | duration }}，理论上只需 {{ target_us | duration }}。
why:
  en: >-
    A repeat takes the same time whether its mask covers one element or 256 B, and each instruction has a start-up cost. A
    published AvgPool went from 70 to 16 us when 98 instructions became one with 98 repeats.
  zh: 无论 mask 覆盖一个元素还是 256 B，一次迭代的耗时都相同，且每条指令都有启动开销。某公开的 AvgPool 案例把 98 条指令合并为一条迭代 98 次的指令后，耗时从 70 us 降到 16 us。
fix:
  - reader: author
    en: |
      Issue fewer, longer instructions with full masks. One instruction can cover rows that lie in UB without gaps.

      ```cpp
      // Before
      for (uint32_t r = 0; r < rows; ++r) AscendC::Add(z[r * cols], x[r * cols], y[r * cols], cols);
      // After
      AscendC::Add(z, x, y, rows * cols);
      ```

      - Reduce with `ReduceDataBlock` and then `ReduceRepeat`. Before CANN 9.1 they are `BlockReduceSum` and `WholeReduceSum`.
      - Drop copies from UB to UB.
    zh: |
      减少指令条数，让每条指令更长并用满 Mask。在 UB 中连续存放的多行可由一条指令处理。

      ```cpp
      // 修改前
      for (uint32_t r = 0; r < rows; ++r) AscendC::Add(z[r * cols], x[r * cols], y[r * cols], cols);
      // 修改后
      AscendC::Add(z, x, y, rows * cols);
      ```

      - 归约先用 `ReduceDataBlock`，再用 `ReduceRepeat`；CANN 9.1 之前对应 `BlockReduceSum` 和 `WholeReduceSum`。
      - 去掉 UB 到 UB 的拷贝。
  - reader: author
    needs: [Brcb]
    en: "- Broadcast with `Brcb`."
    zh: "- 广播使用 `Brcb`。"
  - other-call
  - long-rows
  - library-last
source: The ratio of 0.7 is msprof-analyze's, and the efficiency ours. The AvgPool is from Zhou et al., doi 10.1145/3676641.3716243.
seen_in: published
tests:
  - {name: pooling with short repeats, given: {operator: AvgPool, family: pooling, duration_us: 70, vec_ratio: 0.84, mte2_ratio: 0.1, scalar_ratio: 0.2, cost_quality: bounded, memory_floor_us: 7, floor_us: 9}, fires: true, severity: medium, saving_us: 56}
  - {name: an unknown cost, given: {family: unknown, duration_us: 100, vec_ratio: 0.9, scalar_ratio: 0.2, cost_quality: unknown, memory_floor_us: 8, floor_us: 10}, fires: false}
  - {name: no pipe ratios, given: {family: elementwise, duration_us: 100, cost_quality: exact, memory_floor_us: 8, floor_us: 10}, fires: unknown}
