id: far-from-roof
title: {en: It is far from its floor for no reason that the capture shows, zh: 与理论下限差距大，但现有数据看不出原因}
part: main_part
params:
  slow: {value: 0.4, en: It fires under this efficiency., zh: 效率低于该值时触发。}
applies: tunable and (slow_by_work or cost_quality == 'exact' and can_reach_floor)
when: slow_by_work or efficiency < slow
saving_us:
  - {grounds: floor, us: gap_us}
  - {grounds: traffic, us: duration_us - moved_floor_us}
# Where the main part is known, its general rule carries the severity.
max_severity:
  - {level: high, when: slow_by_work and missing(main_part)}
  - {level: medium}
settled_by: [pipe]
explains: [tag:plain]
catch_all: true
message:
  en: >-
    It takes {{ duration_us | duration }}, where its work needs {{ work_us | duration }}.{% if limiting_pipe %} Its busiest pipe is
    {{ limiting_pipe | pipe }} at {{ limiting_ratio | percent }}.{% else %} Without pipe ratios, the cause is unknown.{% endif %}
  zh: >-
    耗时 {{ duration_us | duration }}，而按工作量只需 {{ work_us | duration }}。{% if limiting_pipe %}最忙的流水是
    {{ limiting_pipe | pipe }}，占 {{ limiting_ratio | percent }}。{% else %}没有流水占比，原因未知。{% endif %}
why:
  en: >-
    The bytes and operations are known exactly, so the time is not explained by the work. The floor assumes that no other stream
    shares the memory.
  zh: 字节数和运算量都精确已知，工作量不足以解释这样的耗时。理论下限假定没有其他 Stream 争用带宽。
fix:
  - reader: author
    en: |
      Start with its busiest pipe: check the size of each copy and instruction, and that every core has work.

      - Give further captures to the same `advisor check`, which merges their metric groups.
    zh: |
      从最忙的流水入手：检查每次搬运和每条指令的大小，并确认每个核都有任务。

      - 补采的数据可一起交给 `advisor check`，各指标组会自动合并。
  - other-call
  - long-rows
  - library-last
source: Ours. Between 0.4 and the roof's 0.6 nothing is said, since peaks are uncertain by about that much.
seen_in: real
tests:
  - {name: a quarter of the peak, given: {duration_us: 400, cost_quality: exact, floor_bound: memory, memory_floor_us: 98, floor_us: 100}, fires: true, severity: high, saving_us: 300}
  - {name: in the dead band, given: {duration_us: 200, cost_quality: exact, memory_floor_us: 98, floor_us: 100}, fires: false}
  - {name: a random gather, given: {duration_us: 400, family: gather, cost_quality: exact, memory_floor_us: 98, floor_us: 100}, fires: false}
  - {name: no shapes, given: {duration_us: 400}, fires: unknown}
