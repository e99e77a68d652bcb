id: mix-half-vector-cores
title: {en: A mixed kernel leaves half of the vector cores idle, zh: Mix 算子只用了一半的 Vector 核}
part: cores
part_us: max(cores_part_us, running_us * vec_ratio / 2)
params:
  busy: {value: 0.7, en: The least Vector ratio., zh: Vector 占比的下限。}
applies: tunable and mixed
when: mix_block_dim == block_dim and vec_ratio >= busy and block_dim <= cube_cores and vector_cores > cube_cores
saving_us:
  - {grounds: idle-cores, us: "min(compute_headroom_us, running_us * min(vec_ratio / 2, 1 - aic_work_ratio))"}
max_severity:
  - {level: high, when: "slow_by_work and main_part in ['cores', 'vector']"}
  - {level: medium, when: worth_tuning}
  - {level: low}
explains: [idle-cores, mix-vector-limited, cube-vector-serial, vector-bound, tag:plain]
message:
  en: It launches {{ block_dim | number }} cube and {{ mix_block_dim | number }} vector blocks, and the Vector unit is busy {{ vec_ratio | percent }} of the time.
  zh: 启动了 {{ block_dim | number }} 个 Cube Block 和 {{ mix_block_dim | number }} 个 Vector Block，Vector 单元 {{ vec_ratio | percent }} 的时间在工作。
why:
  en: Each cube core has two vector cores. Using both took the vendor's grouped product from 584 to 354 us.
  zh: 每个 Cube 核配有两个 Vector 核。官方的 GroupedMatmul 样例用上两个后，耗时从 584 us 降到 354 us。
fix:
  - reader: author
    en: Launch two vector cores for each cube core, and split each tile between them.
    zh: 为每个 Cube 核启动两个 Vector 核，并把每个分块分给二者。
  - reader: author
    needs: [GetSubBlockIdx]
    en: |
      - Ascend C: declare `KERNEL_TASK_TYPE_DEFAULT(KERNEL_TYPE_MIX_AIC_1_2)`, or `__mix__(1, 2)` for a direct launch. Choose each
        core's half by `GetSubBlockIdx()`, or both do the same work.
    zh: "- Ascend C：声明 `KERNEL_TASK_TYPE_DEFAULT(KERNEL_TYPE_MIX_AIC_1_2)`，直调算子用 `__mix__(1, 2)`。必须按 `GetSubBlockIdx()` 区分各自的一半，否则两个核会重复计算。"
  - reader: author
    needs: [Triton]
    en: "- Triton: set `enable_auto_bind_sub_block=True`."
    zh: "- Triton：设置 `enable_auto_bind_sub_block=True`。"
  - library-schedule
  - library-last
source: Ours, after the quant_group_matmul_high_performance sample in asc-devkit.
seen_in: published
tests:
  - {name: one to one, given: {duration_us: 584, block_dim: 24, mix_block_dim: 24, cube_cores: 24, vector_cores: 48, aic_mac_ratio: 0.34, aiv_vec_ratio: 0.84}, fires: true, severity: medium, saving_us: 245}
  - {name: one to two, given: {duration_us: 299, block_dim: 24, mix_block_dim: 48, cube_cores: 24, vector_cores: 48, aic_mac_ratio: 0.67, aiv_vec_ratio: 0.83}, fires: false}
  - {name: a light epilogue, given: {duration_us: 299, block_dim: 24, mix_block_dim: 24, cube_cores: 24, vector_cores: 48, aic_mac_ratio: 0.85, aiv_vec_ratio: 0.2}, fires: false}
  - {name: no block counts, given: {duration_us: 584, aic_mac_ratio: 0.34, aiv_vec_ratio: 0.84}, fires: unknown}
