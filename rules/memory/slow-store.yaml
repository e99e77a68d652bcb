id: slow-store
title: {en: Stores keep MTE3 busy but move little, zh: MTE3 持续繁忙但搬出效率低}
part: transfer
part_us: transfer_part_us
params:
  busy: {value: 0.7, en: The least MTE3 ratio., zh: MTE3 占比的下限。}
  slow: {value: 0.5, en: The efficiency must be under this., zh: 效率须低于该值。}
applies: tunable and not few_cores and (can_reach_floor or random_access)
when: mte3_ratio >= busy and mte3_ratio >= top_ratio and efficiency < slow
saving_us:
  - {grounds: floor, us: "min(gap_us, running_us * (1 - next_ratio))", when: loses_time}
max_severity:
  - {level: medium, when: "worth_tuning and grounds != 'none'"}
  - {level: low}
explains: [transfer-bound, tag:plain]
message:
  en: >-
    Stores are in progress {{ mte3_ratio | percent }} of the time, and it takes {{ duration_us | duration }} where
    {{ target_us | duration }} would be enough.
  zh: MTE3 搬出占 {{ mte3_ratio | percent }} 的时间，耗时 {{ duration_us | duration }}，理论上只需 {{ target_us | duration }}。
why:
  en: A short or unaligned store costs as much as a whole memory line, and atomic stores to one address take turns. Scatters cannot avoid either.
  zh: 过短或未对齐的写入同样要占用一整条 Cache Line，对同一地址的原子写只能排队执行。Scatter 类算子无法避免这两点。
fix:
  - reader: author
    en: |
      Collect results in UB and write them with one `DataCopy` of whole 512 B lines.

      - Ascend C: sum within the core before `SetAtomicAdd`.
    zh: |
      先在 UB 中攒齐结果，再用一次 `DataCopy` 按完整的 512 B 写出。

      - Ascend C：先在核内求和，再使用 `SetAtomicAdd`。
  - reader: author
    needs: [DataCopyPad]
    en: "- Ascend C: keep `DataCopyPad` for the tail."
    zh: "- Ascend C：`DataCopyPad` 只用于尾块。"
  - reader: author
    needs: [Triton]
    en: "- Triton: accumulate a block, then call `tl.store` or `tl.atomic_add` once, outside the loop."
    zh: "- Triton：先累加出整个分块，再在循环之外调用一次 `tl.store` 或 `tl.atomic_add`。"
  - other-call
  - reader: caller
    en: Write into a contiguous result whose last axis is long, not into a strided view.
    zh: 把结果写入最后一维较长的连续张量，不要写入带步长的视图。
  - library-last
source: The ratio of 0.7 is msprof-analyze's. The efficiency is ours.
seen_in: synthetic
tests:
  - {name: short stores, given: {duration_us: 400, mte3_ratio: 0.95, mte2_ratio: 0.3, scalar_ratio: 0.1, cost_quality: exact, memory_floor_us: 48, floor_us: 50}, fires: true, severity: medium, saving_us: 280}
  - {name: a scatter, given: {family: scatter, duration_us: 400, mte3_ratio: 0.95, mte2_ratio: 0.3, scalar_ratio: 0.1, cost_quality: exact, memory_floor_us: 48, floor_us: 50}, fires: true, severity: low}
  - {name: a fill at full speed, given: {duration_us: 60, mte3_ratio: 0.98, scalar_ratio: 0.03, cost_quality: exact, memory_floor_us: 48, floor_us: 50}, fires: false}
  - {name: no shapes, given: {duration_us: 400, mte3_ratio: 0.95, scalar_ratio: 0.1}, fires: unknown}
