id: icache-thrash
title: {en: The loop does not fit in the instruction cache, zh: 循环体超出 ICache 容量}
params:
  miss_rate: {value: 0.05, en: The least miss rate., zh: 缺失率的下限。}
  warm_us: {value: 50, en: The least core time., zh: 核上耗时的下限。}
  busy: {value: 0.7, en: No pipe may reach this ratio., zh: 各流水的占比须低于该值。}
applies: tunable
when: icache_miss_rate >= miss_rate and on_core_us >= warm_us and top_ratio < busy
saving_us: min(headroom_us, on_core_us * (1 - top_ratio))
max_severity: low
explains: [icache-miss-high, scalar-bound, idle-pipes]
message:
  en: >-
    {{ icache_miss_rate | percent }} of instruction fetches miss in a kernel of {{ duration_us | duration }}, and no pipe is busy
    more than {{ top_ratio | percent }} of the time.
  zh: 算子耗时 {{ duration_us | duration }}，仍有 {{ icache_miss_rate | percent }} 的取指未命中，且最忙的流水仅占 {{ top_ratio | percent }}。
why:
  en: A cold start is over long before this. The code is being fetched again on each pass, while the pipes wait. The saving is a loose bound.
  zh: 这样的耗时早已超出冷启动阶段，说明每轮循环都在重新取指，各流水只能等待。此处的收益只是宽松的上界。
fix:
  en: |
    Shrink the loop body: unroll less, and move tail handling and rare branches out of it.

    - Ascend C: choose the variant once with `TILING_KEY_IS` or `if constexpr`, and call a large inlined function from one place.
    - Triton: use `range` in place of `tl.static_range`.
  zh: |
    缩小循环体：减少展开，把尾块处理和少见的分支移出循环。

    - Ascend C：用 `TILING_KEY_IS` 或 `if constexpr` 一次选定分支；较大的内联函数只在一处调用。
    - Triton：用 `range` 代替 `tl.static_range`。
source: Ours. The vendor publishes no threshold.
seen_in: real
tests:
  - {name: a long kernel that misses, given: {duration_us: 200, icache_miss_rate: 0.12, scalar_ratio: 0.4, vec_ratio: 0.3}, fires: true, severity: low, saving_us: 120}
  - {name: a cold start, given: {duration_us: 30, icache_miss_rate: 0.12, scalar_ratio: 0.4, vec_ratio: 0.3}, fires: false}
  - {name: hidden under a busy pipe, given: {duration_us: 200, icache_miss_rate: 0.12, scalar_ratio: 0.4, vec_ratio: 0.9}, fires: false}
  - {name: not captured, given: {duration_us: 200}, fires: unknown}
