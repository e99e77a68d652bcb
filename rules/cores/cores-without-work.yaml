id: cores-without-work
title: {en: Simulated cores start and have no work, zh: 仿真中部分核已启动但没有任务}
part: cores
part_us: duration_us * (1 - working_share)
params:
  most_working: {value: 0.75, en: At most this share of the simulated cores has work., zh: 分到任务的核占仿真核数的比例上限。}
  few_working: {value: 0.25, en: "For `high`, at most this share has work. More may already saturate the memory.", zh: 评为 `high` 时该比例的上限；更多的核可能已经用满带宽。}
  least_cores: {value: 8, en: "For `high`, the run must hold this many cores. Fewer may be a choice made with --core-id.", zh: 评为 `high` 时仿真结果中至少应有的核数；更少的核可能是 --core-id 选出的。}
let:
  working_share: working_cores / simulated_cores
  # Unknown where the time is a lower bound, and short.
  long: duration_us >= tiny_us or simulated_us >= tiny_us
applies: surely(runs_on == 'simulator') and working_cores > 0
when: working_share <= most_working
saving_us:
  - {grounds: idle-cores, us: duration_us * (1 - working_share)}
severity:
  - {level: high, when: long and working_share <= few_working and simulated_cores >= least_cores and share >= grave_min_share}
  - {level: medium, when: long and share >= medium_min_share}
  - {level: low}
message:
  en: Only {{ working_cores | number }} of {{ simulated_cores | number }} simulated cores of one kind have work. The others start, and end without computing or storing anything.
  zh: 同类的 {{ simulated_cores | number }} 个仿真核中只有 {{ working_cores | number }} 个分到了任务，其余的核启动后没有任何计算或搬出就结束了。
why:
  en: >-
    The tiling gives fewer pieces than there are blocks, so a few cores do all the work. Only the cores in the run's folder count:
    those that `--core-id` left out are not taken as idle.
  zh: Tiling 切出的任务块少于 Block 数，全部任务都落在少数几个核上。这里只统计仿真结果中已有的核，被 `--core-id` 略去的核不算作空闲。
fix:
  en: |
    Cut the work into at least as many pieces as there are cores: use smaller tiles, or split a second axis.

    If the shape was made small only to simulate it quickly, launch as many blocks as have work.
  zh: |
    把任务切成不少于核数的小块：减小分块，或再切分一个轴。

    如果只是为了加快仿真而缩小了 Shape，请按实际有任务的核数启动 Block。
source: Ours.
seen_in: real
tests:
  - {name: 4 of 40, given: {runs_on: simulator, duration_us: 100, simulated_us: 100, simulated_cores: 40, working_cores: 4}, fires: true, severity: high, saving_us: 90, part: cores, says: 4 of 40}
  - {name: half of them, given: {runs_on: simulator, duration_us: 100, simulated_us: 100, simulated_cores: 40, working_cores: 20}, fires: true, severity: medium, saving_us: 50}
  - {name: a few chosen cores, given: {runs_on: simulator, duration_us: 100, simulated_us: 100, simulated_cores: 4, working_cores: 1}, fires: true, severity: medium}
  - {name: a tiny kernel, given: {runs_on: simulator, duration_us: 5, simulated_us: 5, simulated_cores: 40, working_cores: 4}, fires: true, severity: low}
  - {name: one core alone, given: {runs_on: simulator, duration_us: 100, simulated_cores: 1, working_cores: 1}, fires: false}
  - {name: no counts, given: {runs_on: simulator, duration_us: 100}, fires: unknown}
