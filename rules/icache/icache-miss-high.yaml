id: icache-miss-high
scope: [kernel, core]
title: {en: The instruction cache misses often, zh: ICache 缺失率偏高}
part: overlap
part_us: {kernel: overlap_part_us}
params:
  miss_rate: {value: 0.05, en: It fires from this miss rate., zh: 缺失率达到该值时触发。}
  warm_us: {value: 50, en: "With less core time, misses are those of a cold start, and `low` at most.", zh: 核上耗时低于该值时，缺失属于冷启动，最高为 `low`。}
applies: {kernel: "runs_on == 'ai_core'", core: sampled}
when: icache_miss_rate >= miss_rate
saving_us:
  kernel:
    - {grounds: counter, us: "min(headroom_us, scalar_wait_ib_time_us)"}
    - {grounds: floor, us: "min(gap_us, running_us * (1 - top_ratio))", when: loses_time and running_us >= warm_us}
max_severity: {kernel: "'info' if waits_for_peers else 'medium' if grounds != 'none' else 'low'", core: low}
settled_by: [blocks]
message:
  en: "{{ icache_miss_rate | percent }} of instruction fetches miss the cache."
  zh: "{{ icache_miss_rate | percent }} 的取指未命中 ICache。"
why:
  en: >-
    No pipe gets work while the core waits for an instruction. The rate counts fetches, not time: a short kernel starts cold, fetches
    little and always shows a high rate. The saving is at most the time in which the busiest pipe is idle.
  zh: 等待取指期间，各流水都得不到指令。该指标统计的是次数而不是时间：短算子冷启动且取指少，数值总是偏高。收益不会超过最忙流水的空闲时间。
fix:
  - only-polls
  - reader: author
    en: |
      Shrink the code that one launch runs through, or fuse short kernels so that fewer start cold.

      - Ascend C: compile one variant for each case with `TILING_KEY_IS`, and unroll less.
    zh: |
      精简单次执行经过的代码，或融合短算子以减少冷启动次数。

      - Ascend C：用 `TILING_KEY_IS` 为每种场景单独编译，并减少循环展开。
  - reader: author
    needs: [ICachePreLoad]
    en: "- Ascend C: prefetch with `ICachePreLoad`."
    zh: "- Ascend C：用 `ICachePreLoad` 预取指令。"
  - reader: author
    needs: [Triton]
    en: "- Triton: use `range` instead of `tl.static_range`, and make mode flags `tl.constexpr`."
    zh: "- Triton：用 `range` 代替 `tl.static_range`，并把模式开关声明为 `tl.constexpr`。"
  - reader: caller
    en: Make fewer and larger calls, since each launch starts with a cold instruction cache.
    zh: 减少调用次数、增大每次的规模，因为每次执行开始时指令缓存都是冷的。
source: Ours. The vendor publishes no threshold.
tags: [plain]
always_shown: true
seen_in: real
tests:
  - {name: a cold start, given: {duration_us: 6, icache_miss_rate: 0.18, scalar_ratio: 0.3, mte2_ratio: 0.2}, fires: true, severity: low, says: "18"}
  - {name: a long slow kernel, given: {vec_ratio: 0, duration_us: 200, icache_miss_rate: 0.05, scalar_ratio: 0.4, mte2_ratio: 0.2, memory_floor_us: 18, floor_us: 20}, fires: true, severity: medium, saving_us: 120}
  - {name: a sampled core, scope: core, given: {icache_miss_rate: 0.2}, fires: true, severity: low}
  - {name: just under, given: {duration_us: 200, icache_miss_rate: 0.049}, fires: false}
  - {name: not captured, given: {duration_us: 200}, fires: unknown}
