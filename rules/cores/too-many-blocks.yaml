id: too-many-blocks
title: {en: The grid has far more blocks than the chip has cores, zh: Block 数远多于物理核数}
params:
  waves: {value: 4, en: It fires above this many blocks for each core., zh: 每个核的 Block 数超过该值时触发。}
  short_wave_us: {value: 5, en: A wave of blocks must be shorter than this., zh: 每轮 Block 的耗时须低于该值。}
  busy: {value: 0.8, en: No working pipe may reach this ratio., zh: 各工作流水的占比须低于该值。}
let:
  blocks_per_core: working_blocks / cores_available
  wave_us: duration_us / ceil(blocks_per_core)
applies: tunable
when: blocks_per_core > waves and wave_us < short_wave_us and work_ratio < busy
saving_us: min(headroom_us, duration_us - on_core_us * work_ratio)
max_severity: "'high' if proven_slow else 'medium'"
explains: [scalar-loop, scalar-bound, idle-pipes, serial-pipes, cube-vector-serial, slow-load, slow-store, cube-starved,
  small-transfers, core-imbalance, tag:plain]
message:
  en: >-
    It launches {{ working_blocks | number }} blocks on {{ cores_available | number }} cores, so each block lives for about
    {{ (duration_us * cores_available / working_blocks) | duration }}.
  zh: 在 {{ cores_available | number }} 个核上启动了 {{ working_blocks | number }} 个 Block，每个 Block 只运行约 {{ (duration_us * cores_available / working_blocks) | duration }}。
why:
  en: >-
    Unlike a GPU, a core runs its blocks one after another. Each pays the kernel's set-up again, and its loads cannot overlap with
    the block before it.
  zh: 与 GPU 不同，一个核上的多个 Block 是依次执行的。每个 Block 都要重复一遍头开销，其搬运也无法与前一个 Block 并行。
fix:
  en: |
    Launch one block for each core, and loop over the tiles inside the kernel.

    ```python
    # Before: kernel[(rows,)](...), with row = tl.program_id(0)
    # After: kernel[(cores,)](...), with
    for row in range(tl.program_id(0), rows, tl.num_programs(0)):
        ...
    ```

    `cores` is `num_vectorcore`, or `num_aicore` with `tl.dot`. `TRITON_ALL_BLOCKS_PARALLEL=1` has the compiler do this for
    independent blocks. In Ascend C, pass `GetCoreNumAiv()` to `SetBlockDim`.
  zh: |
    每个核只启动一个 Block，在 Kernel 内循环处理各个 Tile。

    ```python
    # 修改前：kernel[(rows,)](...)，row = tl.program_id(0)
    # 修改后：kernel[(cores,)](...)，并在 Kernel 内
    for row in range(tl.program_id(0), rows, tl.num_programs(0)):
        ...
    ```

    `cores` 取 `num_vectorcore`，含 `tl.dot` 时取 `num_aicore`。各 Block 相互独立时，可设置 `TRITON_ALL_BLOCKS_PARALLEL=1` 由编译器完成。Ascend C 中把 `GetCoreNumAiv()` 传给 `SetBlockDim`。
source: The Triton-Ascend guide advises no more blocks than cores. The thresholds are ours.
seen_in: real
tests:
  - {name: one block a row, given: {duration_us: 604, block_dim: 8192, cores_available: 40, scalar_ratio: 0.67, mte2_ratio: 0.2, cost_quality: unknown, memory_floor_us: 102, floor_us: 104}, fires: true, severity: high, saving_us: 483}
  - {name: no floor, given: {duration_us: 604, block_dim: 8192, cores_available: 40, scalar_ratio: 0.67, mte2_ratio: 0.2}, fires: true, severity: medium}
  - {name: long blocks, given: {duration_us: 3268, block_dim: 4096, cores_available: 40, vec_ratio: 0.5}, fires: false}
  - {name: no block count, given: {duration_us: 604, cores_available: 40, scalar_ratio: 0.67, mte2_ratio: 0.2}, fires: unknown}
