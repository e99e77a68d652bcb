id: too-many-blocks
title: {en: The grid has far more blocks than the chip has cores, zh: Block 数远多于物理核数}
part: cores
part_us: duration_us * (1 - busy_share)
params:
  waves: {value: 4, en: It fires above this many blocks for each core., zh: 每个核的 Block 数超过该值时触发。}
  short_wave_us: {value: 5, en: A wave of blocks must be shorter than this., zh: 每轮 Block 的耗时须低于该值。}
  busy: {value: 0.8, en: No working pipe may be busy for this share of the duration., zh: 各工作流水的忙碌时间占任务耗时的比例须低于该值。}
  slow: {value: 0.4, en: "For `high` without shapes, a user's kernel must compute or move data for under this share of the time.", zh: 没有 Shape 时，自定义算子计算或搬运的时间低于该比例才可评为 `high`。}
let:
  slow_without_shapes: reader == 'author' and can_reach_floor and surely(pipe_floor_us < min(slow * duration_us, duration_us - tiny_us))
  blocks_per_core: working_blocks / cores_available
  wave_us: duration_us / ceil(blocks_per_core)
  # Ratios leave out the time between one block and the next.
  busy_share: work_ratio * coalesce(running_us * finish_share / duration_us, 1)
applies: tunable
when: blocks_per_core > waves and wave_us < short_wave_us and busy_share < busy
saving_us:
  - {grounds: floor, us: duration_us - target_us, when: loses_time}
  - {grounds: traffic, us: duration_us - moved_floor_us, when: loses_time}
  - {grounds: launch, us: "min(headroom_us, duration_us - running_us * useful_ratio)"}
max_severity:
  - {level: high, when: "surely(beyond_allowance) if present(target_us) else slow_without_shapes"}
  - {level: medium, when: worth_tuning}
  - {level: low}
explains: [scalar-loop, slow-load, slow-store, cube-starved, small-transfers, core-imbalance, tag:general, tag:overlap, tag:plain]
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
  - reader: author
    en: Launch one block for each core, and loop over the tiles inside the kernel.
    zh: 每个核只启动一个 Block，在算子内部循环处理各个分块。
  - one-block-a-core
  - reader: author
    needs: [Triton]
    en: |
      - Triton: launch `kernel[(cores,)]` and loop with `for row in range(tl.program_id(0), rows, tl.num_programs(0))`.
        `TRITON_ALL_BLOCKS_PARALLEL=1` has the compiler do this, which is right only if the blocks do not depend on each other.
    zh: "- Triton：以 `kernel[(cores,)]` 启动，并用 `for row in range(tl.program_id(0), rows, tl.num_programs(0))` 循环。`TRITON_ALL_BLOCKS_PARALLEL=1` 可让编译器自动完成，前提是各 Block 互不依赖。"
  - reader: caller
    en: Reshape the input to fewer, longer rows where the operation allows it, since this kernel launches blocks by the size of its input.
    zh: 在运算允许时，把输入变形为行数更少、每行更长的形式，因为该算子按输入规模启动 Block。
  - library-last
source: The Triton-Ascend guide advises no more blocks than cores. The thresholds are ours.
seen_in: real
tests:
  - {name: one block a row, given: {vec_ratio: 0, duration_us: 604, block_dim: 8192, cores_available: 40, scalar_ratio: 0.67, mte2_ratio: 0.2, cost_quality: unknown, memory_floor_us: 102, floor_us: 104}, fires: true, severity: high, saving_us: 500}
  - {name: no floor, given: {duration_us: 604, block_dim: 8192, cores_available: 40, scalar_ratio: 0.67, mte2_ratio: 0.2}, fires: true, severity: medium}
  - {name: long blocks, given: {duration_us: 3268, block_dim: 4096, cores_available: 40, vec_ratio: 0.5}, fires: false}
  - {name: no block count, given: {duration_us: 604, cores_available: 40, scalar_ratio: 0.67, mte2_ratio: 0.2}, fires: unknown}
