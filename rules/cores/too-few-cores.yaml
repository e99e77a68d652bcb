id: too-few-cores
title: {en: Half of the cores or more have no work, zh: 至少一半的核没有分到任务}
part: cores
part_us: cores_part_us
params:
  half: {value: 0.5, en: It fires where at most this share of the cores has work., zh: 分到任务的核不超过该比例时触发。}
  slow: {value: 0.4, en: "For `high`, all cores must need under this share of the time. A library's kernel is compared with its allowance.", zh: 评为 `high` 时，用满所有核后的耗时须低于当前的该比例；内置算子则按其允许的倍数判断。}
  least_bytes_per_core: {value: 16384, en: "For `high`, the bytes that there must be for every core.", zh: 评为 `high` 时，每个核至少应分到的字节数。}
  least_transfer_us_per_core: {value: 1, en: "The same as the time of transfers or computation, where the bytes are unknown.", zh: 同上，字节数未知时改用搬运或计算的耗时。}
  tile_elements: {value: 16384, en: "For `high`, the elements of a library product's result that there must be for every core.", zh: 评为 `high` 时，内置矩阵乘的结果中每个核至少应分到的元素数。}
let:
  leads: main_part == 'cores'
  # There must be work enough for one full-size copy or instruction on every core.
  enough_bytes: coalesce(cost_bytes, moved_bytes) >= least_bytes_per_core * cores_available
  enough_busy_time: running_us * core_share * useful_ratio >= least_transfer_us_per_core
  # A library's caller cannot split the reduced axis, so there the result must also have a tile or a row for every core.
  too_few_tiles: matmul_m * matmul_n < tile_elements * cores_available
  too_few_rows: family in ['norm', 'reduction'] and input_bytes < inner_axis_bytes * cores_available
  can_spread: surely(coalesce(enough_bytes, enough_busy_time)) and not (reader == 'caller' and surely(coalesce(too_few_tiles, too_few_rows)))
  # Steps that depend on each other, and the two sides of a mixed kernel, spread less well.
  limit: >-
    1 / floor_allowance if reader == 'caller' or multi_pass else 1 / library_allowance if surely(mixed) else slow
  spread_us: coalesce(min(work_us, pipe_floor_us), work_us, pipe_floor_us)
  much_faster: surely(spread_us < min(limit * duration_us, duration_us - tiny_us)) and possibly(work_us < losing_efficiency * duration_us)
  # The idle half of the cores can win half of the time at most, which must not excuse a kernel that is slow on the other half too.
  far_from_target: slow_by_work or can_spread and much_faster and loses_time
applies: explained_by_part and cores_available > 1
when: core_share <= half
saving_us:
  - {grounds: floor, us: duration_us - target_us, when: far_from_target}
  - {grounds: traffic, us: duration_us - moved_floor_us, when: far_from_target}
  - {grounds: idle-cores, us: "min(gap_us, running_us * (1 - core_share))", when: not tiny}
  - {grounds: idle-cores, us: "min(duration_us - coalesce(pipe_floor_us, 0), running_us * (1 - core_share))", when: not tiny}
max_severity:
  - {level: high, when: slow_by_work and leads or can_spread and much_faster}
  - {level: medium, when: worth_tuning}
  - {level: low}
explains: [idle-cores, cube-starved, slow-vector, mix-half-vector-cores, tag:overlap, tag:plain]
message:
  en: >-
    {% if working_blocks %}It launches {{ working_blocks | number }} block{{ 's' if working_blocks > 1 else '' }} on{% elif cores_used %}By its
    cycles, it uses on average {{ cores_used | number }} of{% else %}It uses {{ core_share | percent }} of{% endif %}
    {{ cores_available | number }} cores. A launch takes {{ duration_us | duration }}.
  zh: >-
    芯片有 {{ cores_available | number }} 个核，{% if working_blocks %}算子只启动了 {{ working_blocks | number }} 个 Block{% elif cores_used %}按 cycle
    数折算平均只用了 {{ cores_used | number }} 个{% else %}算子只用了其中的 {{ core_share | percent }}{% endif %}，耗时 {{ duration_us | duration }}。
why:
  en: >-
    Pipe ratios cover only the cores that ran, so one busy core looks like a busy chip. Leaving cores free is right where another
    stream uses them or a core limit is set; waive the finding there.
  zh: 流水占比只统计参与执行的核，因此一个核繁忙看起来就像整颗芯片繁忙。如果其余的核正被其他 Stream 使用，或设置了核数限制，请豁免此问题。
fix:
  - reader: author
    en: Launch one block on every core, and ask the platform how many there are. Each block must take its share of the data by `GetBlockIdx()`.
    zh: 从平台信息读取核数，并在每个核上启动一个 Block。每个 Block 须按 `GetBlockIdx()` 处理各自的那部分数据。
  - one-block-a-core
  - reader: author
    en: "- If the outer axis is short, split another one too, and combine the partial results afterwards."
    zh: "- 外层轴较短时，再切分其他轴，最后合并各部分的结果。"
  - reader: author
    needs: [EnableMultiCoreSplitK]
    when: possibly(uses_cube)
    en: |
      - `EnableMultiCoreSplitK` splits K. The result is right only if the output is in global memory, is zeroed first and is written
        with atomic adds, and there is no bias.
    zh: "- `EnableMultiCoreSplitK` 可切分 K 轴。只有输出位于 Global Memory、事先清零、以原子累加方式写入且不带 Bias 时，结果才正确。"
  - more-rows
  - library-last
source: Ours. msprof flags any block count under the core count, which many tuned kernels have.
seen_in: real
tests:
  - {name: one core for 400 MB, given: {duration_us: 6900, block_dim: 1, cores_available: 48, cost_quality: exact, cost_bytes: 402653184, memory_floor_us: 224, floor_us: 226}, fires: true, severity: high, saving_us: 6674, says: 1 block}
  - {name: level 0 has only cycles, given: {duration_us: 150, cores_used: 19.8, cores_available: 40}, fires: true, severity: medium, says: cycles}
  - {name: too little data to spread, given: {duration_us: 40, block_dim: 1, cores_available: 48, cost_quality: exact, cost_bytes: 8192, memory_floor_us: 0.01, floor_us: 2}, fires: true, severity: medium}
  - {name: the vector blocks of a mixed launch, given: {duration_us: 270, task_type: MIX_AIC, working_side: aiv, block_dim: 20, mix_block_dim: 40, cores_available: 40}, fires: false}
  - {name: a single-core chip with a wrong clock, given: {duration_us: 150, cores_used: 0.4, cores_available: 1}, fires: false}
  - {name: measured bytes stand in for shapes, given: {duration_us: 6900, block_dim: 1, cores_available: 48, gm_to_ub_datas: 262144, dram_gb_per_s: 1800, launch_us: 2}, fires: true, severity: high}
  - {name: one core and no shapes, given: {duration_us: 6900, block_dim: 1, cores_available: 48, launch_us: 2, vec_ratio: 0.12, mte2_ratio: 0.65, mte3_ratio: 0.3}, fires: true, severity: high}
  - {name: half of the cores with time to spare, given: {duration_us: 375, block_dim: 20, cores_available: 40, launch_us: 2, vec_ratio: 0.43, mte2_ratio: 0.14, mte3_ratio: 0.1}, fires: true, severity: high}
  - {name: half of the cores can saturate the memory, given: {duration_us: 375, block_dim: 20, cores_available: 40, launch_us: 2, vec_ratio: 0.2, mte2_ratio: 0.93, mte3_ratio: 0.3}, fires: true, severity: low, saving_us: 0}
  - {name: vector time is work too, given: {duration_us: 259, block_dim: 4, cores_available: 64, launch_us: 2, vec_ratio: 0.99, mte2_ratio: 0}, fires: true, severity: high, saving_us: 241}
  - {name: a tiny kernel, given: {duration_us: 6.5, block_dim: 2, cores_available: 40, launch_us: 2, mte2_ratio: 0.5}, fires: true, severity: low, grounds: none}
  - {name: no shapes and little data, given: {duration_us: 60, block_dim: 1, cores_available: 48, launch_us: 2, vec_ratio: 0.6, mte2_ratio: 0.1}, fires: true, severity: medium}
  - {name: neither blocks nor cycles, given: {duration_us: 150, cores_available: 40}, fires: unknown}
