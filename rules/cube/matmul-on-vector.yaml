id: matmul-on-vector
title: {en: A matrix product does not use the Cube unit, zh: 矩阵乘没有使用 Cube 单元}
params: {long_us: 100, long_by_name_us: 1000, skinny: 16, loading: 0.3, hardly_loading: 0.1, very_long_us: 10000, slow: 0.1}
applies: tunable and possibly(not matches(input_dtypes, 'INT32;*', 'INT64;*', 'DOUBLE;*', 'COMPLEX*')) and multiplies_matrices
# Without M, the name is the only evidence, so ask for more: a long kernel that computes. One row at a time would load instead.
when: >-
  coalesce(mac_ratio, 0) < 0.001 and present(vec_ratio) and
  (min(matmul_m, coalesce(matmul_n, matmul_m), coalesce(matmul_k, matmul_m)) > skinny and duration_us >= long_us if present(matmul_m)
  else duration_us >= long_by_name_us and transfer_ratio < loading)
  if present(work_ratio) else work_ratio < 0.001
saving_us: gap_us if surely(cost_quality == 'exact') else min(compute_headroom_us, on_core_us * (1 - transfer_ratio))
# Softmax and masking are named after attention too, but neither computes for ten times as long as it loads.
max_severity: >-
  'high' if (surely(efficiency < slow) if present(matmul_m) else duration_us >= very_long_us and transfer_ratio < hardly_loading)
  else 'medium'
explains: [slow-vector, vector-bound, scalar-bound, serial-pipes, idle-pipes, slow-load, redundant-traffic, memory-bound,
  fp32-heavy-vector, scalar-ub-access, read-heavy-traffic]
message:
  en: >-
    Its name says matrix product or attention, but in {{ duration_us | duration }} the Cube unit never runs; Vector is busy
    {{ vec_ratio | percent }} of the time.
  zh: 从名称看是矩阵乘或 Attention，但在 {{ duration_us | duration }} 内 Cube 单元从未工作；Vector 占 {{ vec_ratio | percent }} 的时间。
why:
  en: >-
    A cube core does 4,096 fp16 multiply-adds a cycle and a vector core 128. One published attention backward ran 94 times as fast
    once its products moved to the Cube unit.
  zh: 每个 cycle，Cube 核可完成 4096 次 fp16 乘加，Vector 核只有 128 次。某公开的 Attention 反向算子把矩阵乘移到 Cube 后，性能提升到 94 倍。
fix:
  en: |
    Move the contraction to the Cube unit, with the `Matmul` API in Ascend C or `tl.dot` in Triton.

    ```python
    acc += tl.dot(a, b)  # before: tl.sum(a[:, :, None] * b[None, :, :], axis=1)
    ```
  zh: |
    把矩阵乘交给 Cube 单元：Ascend C 使用 `Matmul` 高阶 API，Triton 使用 `tl.dot`。

    ```python
    acc += tl.dot(a, b)  # 修改前：tl.sum(a[:, :, None] * b[None, :, :], axis=1)
    ```
source: Ours. The 94 times is from the attention backward log in Tasselszcx/AKO-NPU.
seen_in: real
tests:
  - {name: a declared product, given: {family: matmul, duration_us: 900, matmul_m: 512, cost_quality: exact, floor_us: 10, mac_ratio: 0, vec_ratio: 0.9, mte2_ratio: 0.2}, fires: true, severity: high, saving_us: 890}
  - {name: by name alone, given: {operator: attention_backward_custom, family: unknown, duration_us: 160000, mac_ratio: 0, vec_ratio: 0.62, mte2_ratio: 0.03}, fires: true, severity: high}
  - {name: a matrix times a vector, given: {family: matmul, duration_us: 900, matmul_m: 1, mac_ratio: 0, vec_ratio: 0.5, mte2_ratio: 0.9}, fires: false}
  - {name: decode attention streams its cache, given: {family: attention, duration_us: 2000, mac_ratio: 0, vec_ratio: 0.5, mte2_ratio: 0.9}, fires: false}
  - {name: a name and little else, given: {operator: attn_softmax, family: unknown, duration_us: 2000, mac_ratio: 0, vec_ratio: 0.9, mte2_ratio: 0.25}, fires: true, severity: medium}
  - {name: an outer product, given: {family: matmul, duration_us: 900, matmul_m: 512, matmul_n: 512, matmul_k: 1, mac_ratio: 0, vec_ratio: 0.9, mte2_ratio: 0.2}, fires: false}
  - {name: no pipe ratios, given: {family: matmul, duration_us: 900, matmul_m: 512}, fires: unknown}
