id: far-from-roof
title: {en: It is far from its floor for no reason that the capture shows, zh: 与理论下限差距大，但现有数据看不出原因}
params:
  slow: {value: 0.4, en: It fires under this efficiency., zh: 效率低于该值时触发。}
applies: tunable and cost_quality == 'exact' and can_reach_floor
when: efficiency < slow
saving_us: gap_us
max_severity: medium
explains: [tag:plain]
catch_all: true
message:
  en: >-
    It takes {{ duration_us | duration }}, where its shapes allow {{ target_us | duration }}. The cause is unknown{% if limiting_pipe %};
    its busiest pipe is {{ limiting_pipe | pipe }} at {{ limiting_ratio | percent }}{% endif %}.
  zh: >-
    耗时 {{ duration_us | duration }}，而按 Shape 推算的下限为 {{ target_us | duration }}。原因未知{% if limiting_pipe %}；最忙的流水是
    {{ limiting_pipe | pipe }}，占 {{ limiting_ratio | percent }}{% endif %}。
why:
  en: >-
    The bytes and operations are known exactly, so the time is not explained by the work. The floor assumes that no other stream
    shares the memory.
  zh: 字节数和运算量都精确已知，工作量不足以解释这样的耗时。理论下限假定没有其他 Stream 争用带宽。
fix:
  en: |
    Capture the groups that you lack with `--aic-metrics`: `PipeUtilization`, `MemoryAccess`, `L2Cache`, `ResourceConflictRatio`.

    Give all the captures to one `advisor check`, which merges them. `msprof op` collects every group for each core in one run.
  zh: |
    用 `--aic-metrics` 补采缺少的指标：`PipeUtilization`、`MemoryAccess`、`L2Cache`、`ResourceConflictRatio`。

    把这些数据一起交给 `advisor check`，它会自动合并。`msprof op` 一次即可采集每个核的全部指标。
source: Ours. Between 0.4 and the roof's 0.6 nothing is said, since peaks are uncertain by about that much.
seen_in: real
tests:
  - {name: a quarter of the peak, given: {duration_us: 400, cost_quality: exact, floor_bound: memory, memory_floor_us: 98, floor_us: 100}, fires: true, severity: medium, saving_us: 300}
  - {name: in the dead band, given: {duration_us: 200, cost_quality: exact, memory_floor_us: 98, floor_us: 100}, fires: false}
  - {name: a random gather, given: {duration_us: 400, family: gather, cost_quality: exact, memory_floor_us: 98, floor_us: 100}, fires: false}
  - {name: no shapes, given: {duration_us: 400}, fires: unknown}
