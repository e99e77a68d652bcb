id: icache-thrash
title: {en: The loop does not fit in the instruction cache, zh: 循环体超出 ICache 容量}
part: overlap
part_us: overlap_part_us
params:
  miss_rate: {value: 0.05, en: The least miss rate., zh: 缺失率的下限。}
  warm_us: {value: 50, en: The least core time., zh: 核上耗时的下限。}
  busy: {value: 0.7, en: No pipe may reach this ratio., zh: 各流水的占比须低于该值。}
applies: tunable
when: icache_miss_rate >= miss_rate and running_us >= warm_us and top_ratio < busy
saving_us:
  - {grounds: counter, us: "min(headroom_us, scalar_wait_ib_time_us)"}
max_severity:
  - {level: medium, when: "worth_tuning and grounds != 'none'"}
  - {level: low}
settled_by: [blocks]
explains: [icache-miss-high, idle-pipes]
message:
  en: >-
    {{ icache_miss_rate | percent }} of instruction fetches miss in a kernel of {{ duration_us | duration }}, and no pipe is busy
    more than {{ top_ratio | percent }} of the time.
  zh: 算子耗时 {{ duration_us | duration }}，仍有 {{ icache_miss_rate | percent }} 的取指未命中，且最忙的流水仅占 {{ top_ratio | percent }}。
why:
  en: A cold start is over long before this. The code is being fetched again on each pass, while the pipes wait.
  zh: 这样的耗时早已超出冷启动阶段，说明每轮循环都在重新取指，各流水只能等待。
fix:
  - reader: author
    en: |
      Shrink the loop body: unroll less, and move tail handling and rare branches out of it.

      - Ascend C: choose the variant once with `TILING_KEY_IS` or `if constexpr`, and call a large inlined function from one place.
    zh: |
      精简循环体：减少循环展开，把尾块处理和少见的分支移到循环之外。

      - Ascend C：用 `TILING_KEY_IS` 或 `if constexpr` 一次性选定分支，较大的内联函数只在一处调用。
  - reader: author
    needs: [Triton]
    en: "- Triton: use `range` instead of `tl.static_range`."
    zh: "- Triton：用 `range` 代替 `tl.static_range`。"
  - reader: caller
    en: Pass aligned sizes and leave out the options that you do not need, so that the library can take a shorter path.
    zh: 传入对齐的 Shape，并去掉不需要的可选参数，使算子库可以走更短的代码路径。
  - library-last
source: Ours. The vendor publishes no threshold.
seen_in: real
tests:
  - {name: a long kernel that misses, given: {duration_us: 200, icache_miss_rate: 0.12, scalar_ratio: 0.4, vec_ratio: 0.3}, fires: true, severity: low, grounds: none}
  - {name: the wait was measured, given: {duration_us: 200, icache_miss_rate: 0.12, scalar_ratio: 0.4, vec_ratio: 0.3, scalar_wait_ib_time_us: 70}, fires: true, severity: medium, saving_us: 70}
  - {name: a cold start, given: {duration_us: 30, icache_miss_rate: 0.12, scalar_ratio: 0.4, vec_ratio: 0.3}, fires: false}
  - {name: hidden under a busy pipe, given: {duration_us: 200, icache_miss_rate: 0.12, scalar_ratio: 0.4, vec_ratio: 0.9}, fires: false}
  - {name: not captured, given: {duration_us: 200}, fires: unknown}
