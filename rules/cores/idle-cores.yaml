id: idle-cores
title: {en: Cores are idle for much of the time, zh: 部分核在较长时间里处于空闲}
part: cores
part_us: cores_part_us
params:
  idle: {value: 0.25, en: "Where this is not the main part, the least idle share of the cores' time.", zh: 该部分不是主要部分时，核空闲时间占比的下限。}
let:
  leads: main_part == 'cores'
  # A mean core time that is short of the duration can also be a lowered clock.
  counted: present(slowest_core_us) or wave_fill_share < 1 - idle
applies: explained_by_part and not few_cores
when: leads or shows_lesser_parts and busy_core_share <= 1 - idle
saving_us:
  - {grounds: floor, us: duration_us - target_us, when: leads and loses_time}
  - {grounds: traffic, us: duration_us - moved_floor_us, when: leads and loses_time}
  # More cores do not make the memory faster.
  - {grounds: idle-cores, us: "min(headroom_us, cores_part_us)", when: "counted and busiest_unit != 'transfer' and not tiny"}
max_severity:
  - {level: high, when: slow_by_work and leads}
  - {level: medium, when: "worth_tuning and grounds != 'none'"}
  - {level: low}
settled_by: [blocks]
explains: [mac-ratio-low, icache-miss-high]
message:
  en: >-
    On average, {{ (busy_core_share * cores_available) | number }} of {{ cores_available | number }} cores are running during its
    {{ duration_us | duration }}.
  zh: 在 {{ duration_us | duration }} 的耗时中，{{ cores_available | number }} 个核里平均只有 {{ (busy_core_share * cores_available) | number }} 个在运行。
why:
  en: >-
    Some cores have no block, or finish theirs early. Without times for each core, a clock that was lowered during the run looks
    the same.
  zh: 部分核没有分到 Block，或提前完成。没有逐核耗时时，运行期间的降频也会表现为同样的现象。
fix:
  - reader: author
    en: Launch one block on every core, and give each the same share of the work.
    zh: 在每个核上启动一个 Block，并让各核分到同样多的任务。
  - one-block-a-core
  - reader: author
    en: "- With few tiles for each core, the last round leaves some cores empty: use smaller tiles, in a number that the cores divide."
    zh: "- 每个核只分到少数几个分块时，最后一轮会有核空闲：请减小分块，并使分块数能被核数整除。"
  - more-rows
source: Ours.
tags: [general]
seen_in: real
tests:
  - {name: 24 blocks on 40 cores, given: {duration_us: 100, block_dim: 24, cores_available: 40, vec_ratio: 0.9, scalar_ratio: 0.1}, fires: true, severity: medium, saving_us: 40, grounds: idle-cores, says: 24 of 40 cores}
  - {name: enough cores for the memory, given: {duration_us: 100, block_dim: 24, cores_available: 40, mte2_ratio: 0.9, scalar_ratio: 0.1}, fires: true, severity: low, grounds: none}
  - {name: every core has a block, given: {duration_us: 100, block_dim: 40, cores_available: 40, vec_ratio: 0.9, scalar_ratio: 0.1}, fires: false}
  - {name: no counters, given: {duration_us: 100}, fires: unknown}
