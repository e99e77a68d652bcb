id: mix-vector-limited
title: {en: The vector side holds up the Cube unit, zh: Mix 算子受限于 Vector 侧}
params:
  busy: {value: 0.75, en: The least Vector ratio., zh: Vector 占比的下限。}
  fed: {value: 0.4, en: The Cube ratio must be under this., zh: Cube 占比须低于该值。}
applies: tunable and mixed and uses_cube
when: vec_ratio >= max(busy, work_ratio) and mac_ratio < fed
saving_us: min(compute_headroom_us, on_core_us * (vec_ratio - aic_work_ratio))
# Softmax outweighs the products wherever heads are small.
max_severity: "'low' if attention_like else 'medium'"
explains: [mac-ratio-low, memory-bound, fp32-heavy-vector]
message:
  en: The Vector unit is busy {{ vec_ratio | percent }} of the time, and the Cube unit {{ mac_ratio | percent }}.
  zh: Vector 单元 {{ vec_ratio | percent }} 的时间在工作，Cube 单元仅 {{ mac_ratio | percent }}。
why:
  en: The work before or after the product takes longer than the product, so the cube cores wait for the vector cores.
  zh: 矩阵乘前后的处理比矩阵乘本身更耗时，Cube 核因此在等待 Vector 核。
fix:
  en: |
    Move scaling and bias to the cube side with `SetQuantVector` and `SetBias`, and give the vector side larger tiles.

    In Triton, tune `tile_mix_vector_loop` and `enable_hivm_auto_cv_balance`.
  zh: |
    用 `SetQuantVector` 和 `SetBias` 把反量化和 Bias 移到 Cube 侧随路完成，并增大 Vector 侧的分块。

    在 Triton 中调整 `tile_mix_vector_loop` 和 `enable_hivm_auto_cv_balance`。
source: The vector ratio of 0.75 is msprof-analyze's. The guard on the Cube unit is ours.
seen_in: published
tests:
  - {name: a heavy epilogue, given: {duration_us: 100, aiv_vec_ratio: 0.84, aic_mac_ratio: 0.34}, fires: true, severity: medium, saving_us: 50}
  - {name: attention, given: {family: attention, duration_us: 100, aiv_vec_ratio: 0.84, aic_mac_ratio: 0.34}, fires: true, severity: low}
  - {name: both sides busy, given: {duration_us: 100, aiv_vec_ratio: 0.83, aic_mac_ratio: 0.67}, fires: false}
  - {name: no pipe ratios, given: {duration_us: 100, mixed: true}, fires: unknown}
