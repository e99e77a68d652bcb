id: core-imbalance
title: {en: Some cores finish long before the slowest, zh: 核间负载不均衡}
part: cores
part_us: cores_part_us
params:
  uneven: {value: 1.3, en: "The least time of the slowest core, as a multiple of the mean.", zh: 最慢核耗时与平均耗时之比的下限。}
  mean_share: {value: 0.7, en: "Without per-core rows, the mean block must take under this share of `running_us`.", zh: 没有逐核数据时，Block 的平均耗时须低于 `running_us` 的该比例。}
  least_gap_us: {value: 10, en: And it must end more than this long before the kernel does., zh: 且须比算子提前结束超过该时间。}
  wave_fill: {value: 0.75, en: Waves of blocks that fill under this share of the cores are uneven., zh: 各轮 Block 对核的平均占用低于该比例即为不均衡。}
  min_clock_share: {value: 0.95, en: "At or under this share of the rated clock, core times are not judged.", zh: 频率不高于额定值的该比例时，不判断核上耗时。}
let:
  at_full_clock: possibly(current_clock_mhz > min_clock_share * rated_clock_mhz)
  # Without per-core rows, the core time is the mean block's.
  blocks_end_early: core_time_us / running_us < mean_share and running_us - core_time_us > least_gap_us and working_blocks > 1
  waves: working_blocks / cores_available
  last_wave_part_empty: working_blocks > cores_available and has_known_waves and waves / ceil(waves) < wave_fill
applies: tunable and cores_available > 1 and at_full_clock
when: core_imbalance >= uneven if present(core_imbalance) else blocks_end_early or last_wave_part_empty
saving_us:
  - {grounds: idle-cores, us: "min(headroom_us, slowest_core_us - mean_core_us)"}
  - {grounds: idle-cores, us: "min(headroom_us, running_us * (1 - wave_fill_share))", when: last_wave_part_empty}
max_severity:
  - {level: high, when: present(core_imbalance) and not few_cores}
  - {level: low}
settled_by: [blocks]
explains: [idle-cores, memory-bound, mac-ratio-low]
message:
  en: >-
    {% if core_imbalance %}The slowest core takes {{ slowest_core_us | duration }} against a mean of {{ mean_core_us | duration }}{% if
    idle_cores %}, and {{ idle_cores | number }} of the cores that ran {{ 'do' if idle_cores > 1 else 'does' }} almost nothing{% endif %}.{% else %}Its
    {{ working_blocks | number }} blocks end unevenly.{% endif %}{% if busy_core_share < 1 %} On average,
    {{ (busy_core_share * cores_available) | number }} of {{ cores_available | number }} cores are running.{% endif %}
  zh: >-
    {% if core_imbalance %}最慢的核耗时 {{ slowest_core_us | duration }}，各核平均 {{ mean_core_us | duration }}{% if idle_cores %}，已启动的核中有
    {{ idle_cores | number }} 个几乎空闲{% endif %}。{% else %}{{ working_blocks | number }} 个 Block 的结束时间不一致。{% endif %}{% if busy_core_share < 1 %}{{
    cores_available | number }} 个核中平均只有 {{ (busy_core_share * cores_available) | number }} 个在运行。{% endif %}
why:
  en: >-
    A kernel ends with its slowest core. A capture that does not time each core gives only a hint, which a lowered clock can
    also produce, so there it stays `low`.
  zh: 算子的耗时取决于最慢的核。不记录各核耗时的采集方式只能提供线索（降频也会造成同样的现象），因此级别为 `low`。
fix:
  - reader: author
    en: |
      Cut the work into more pieces than there are cores, and distribute them by cost, not by count.

      ```cpp
      // Before: count = (tiles + cores - 1) / cores
      uint32_t count = tiles / cores + (AscendC::GetBlockIdx() < tiles % cores ? 1 : 0);
      ```

      Split sparse rows by their non-zeros and experts by their tokens; pair a long causal block with a short one.
    zh: |
      把任务切成比核数更多的小块，并按开销而不是按个数分配。

      ```cpp
      // 修改前：count = (tiles + cores - 1) / cores
      uint32_t count = tiles / cores + (AscendC::GetBlockIdx() < tiles % cores ? 1 : 0);
      ```

      稀疏矩阵按非零元个数切分，专家按 Token 数切分；因果掩码下把长块与短块配对。
  - reader: caller
    en: Choose a batch or a number of heads that the cores can share evenly, and batch sequences of similar length together.
    zh: 选择能被各核均分的 Batch 或 Head 数，并把长度相近的序列放在同一个 Batch 中。
  - library-last
source: Ours. Balanced kernels bound by memory spread by up to about 1.2.
seen_in: real
tests:
  - {name: a third of the cores are idle, given: {duration_us: 1120, cores_available: 24, slowest_core_us: 1113, mean_core_us: 745, idle_cores: 8}, fires: true, severity: medium, saving_us: 368, says: 8 of the cores that ran}
  - {name: one core does most of it, given: {duration_us: 1000, cores_available: 24, slowest_core_us: 990, mean_core_us: 300}, fires: true, severity: high}
  - {name: a second wave of one block, given: {duration_us: 200, core_time_us: 196, block_dim: 25, cores_available: 24, cores_used: 12.3}, fires: true, severity: low, saving_us: 94}
  - {name: memory serves cores unevenly, given: {duration_us: 347, cores_available: 48, slowest_core_us: 344, mean_core_us: 310}, fires: false}
  - {name: a single-core chip with a wrong clock, given: {duration_us: 200, core_time_us: 80, block_dim: 8, cores_available: 1}, fires: false}
  - {name: level 0, given: {duration_us: 200, cores_available: 24}, fires: unknown}
