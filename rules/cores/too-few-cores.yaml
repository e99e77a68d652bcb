id: too-few-cores
title: {en: Half of the cores or more have no work, zh: 至少一半的核没有分到任务}
params:
  half: {value: 0.5, en: It fires where at most this share of the cores has work., zh: 分到任务的核不超过该比例时触发。}
  least_bytes_per_core: {value: 16384, en: "For `high`, the bytes that there must be for every core.", zh: 评为 `high` 时，每个核至少应分到的字节数。}
  least_transfer_us_per_core: {value: 1, en: "The same as transfer time, where the bytes are unknown.", zh: 同上，字节数未知时改用搬运耗时。}
  tile_elements: {value: 16384, en: "For `high`, the elements of a library product's result that there must be for every core.", zh: 评为 `high` 时，内置矩阵乘的结果中每个核至少应分到的元素数。}
let:
  # There must be data enough for one full-size copy on every core.
  enough_bytes: coalesce(cost_bytes, moved_bytes) >= least_bytes_per_core * cores_available
  enough_transfer_time: duration_us * core_share * transfer_ratio >= least_transfer_us_per_core
  enough_data: surely(coalesce(enough_bytes, enough_transfer_time))
  # A library's caller cannot split the reduced axis, so there the result must also have a tile or a row for every core.
  too_few_tiles: matmul_m * matmul_n < tile_elements * cores_available
  too_few_rows: family in ['norm', 'reduction'] and input_bytes < inner_axis_bytes * cores_available
  caller_cannot_split: library_call and surely(coalesce(too_few_tiles, too_few_rows))
applies: tunable and cores_available > 1
when: core_share <= half
saving_us: min(headroom_us, duration_us * (1 - core_share))
max_severity:
  - {level: high, when: proven_slow and enough_data and not caller_cannot_split}
  - {level: medium}
explains: [cube-starved, vector-bound, slow-vector, mix-half-vector-cores, tag:overlap, tag:plain]
message:
  en: >-
    {% if working_blocks %}It launches {{ working_blocks | number }} block{{ 's' if working_blocks > 1 else '' }} on{% else %}By its cycles,
    it uses on average {{ cores_used | number }} of{% endif %} {{ cores_available | number }} cores. A launch takes {{ duration_us | duration }}.
  zh: >-
    芯片有 {{ cores_available | number }} 个核，{% if working_blocks %}算子只启动了 {{ working_blocks | number }} 个 Block{% else %}按 cycle
    数折算平均只用了 {{ cores_used | number }} 个{% endif %}，耗时 {{ duration_us | duration }}。
why:
  en: >-
    Pipe ratios cover only the cores that ran, so one busy core looks like a busy chip. Leaving cores free is right where another
    stream uses them or a core limit is set; waive the finding there.
  zh: 流水占比只统计参与执行的核，因此一个核繁忙看起来就像整颗芯片繁忙。如果其余的核正被其他 Stream 使用，或设置了核数限制，请豁免此问题。
fix:
  en: |
    Launch one block on every core, and ask the platform how many there are.

    ```cpp
    auto platform = platform_ascendc::PlatformAscendC(context->GetPlatformInfo());
    context->SetBlockDim(platform.GetCoreNumAiv());  // before: a constant. Cube kernels: GetCoreNumAic()
    ```

    - A2 and A3 have twice as many vector cores as cube cores. Triton reports them as `num_vectorcore` and `num_aicore` in
      `driver.active.utils.get_device_properties(device)`.
    - If the outer axis is short, split another one too: K (`EnableMultiCoreSplitK`) or the KV length.
    - A library operator picks its own block count: give it more rows at a time.
  zh: |
    从平台信息读取核数，并在每个核上启动一个 Block。

    ```cpp
    auto platform = platform_ascendc::PlatformAscendC(context->GetPlatformInfo());
    context->SetBlockDim(platform.GetCoreNumAiv());  // 修改前为常量；Cube 算子用 GetCoreNumAic()
    ```

    - A2、A3 的 Vector 核数是 Cube 核数的两倍。Triton 中可从 `driver.active.utils.get_device_properties(device)` 读取 `num_vectorcore` 和 `num_aicore`。
    - 外层轴较短时，再切分其他轴，如 K 轴（`EnableMultiCoreSplitK`）或 KV 长度。
    - 内置算子自行决定 Block 数，请一次传入更多的行。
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
  - {name: half of the cores can saturate the memory, given: {duration_us: 375, block_dim: 20, cores_available: 40, launch_us: 2, vec_ratio: 0.2, mte2_ratio: 0.93, mte3_ratio: 0.3}, fires: true, severity: medium}
  - {name: no shapes and little data, given: {duration_us: 90, block_dim: 1, cores_available: 48, launch_us: 2, vec_ratio: 0.6, mte2_ratio: 0.1}, fires: true, severity: medium}
  - {name: neither blocks nor cycles, given: {duration_us: 150, cores_available: 40}, fires: unknown}
