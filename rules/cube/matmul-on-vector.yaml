id: matmul-on-vector
title: {en: A matrix product does not use the Cube unit, zh: 矩阵乘没有使用 Cube 单元}
params:
  long_us: {value: 100, en: "The least duration, where the matrix sizes are known.", zh: 矩阵大小已知时，耗时的下限。}
  long_by_name_us: {value: 1000, en: "The least duration, where only the name shows a product.", zh: 仅凭名称判断为矩阵乘时，耗时的下限。}
  skinny: {value: 16, en: "M, N and K must all be larger than this.", zh: M、N、K 均须大于该值。}
  loading: {value: 0.3, en: "Where only the name shows a product, transfers must be under this ratio.", zh: 仅凭名称判断时，搬运占比须低于该值。}
  hardly_loading: {value: 0.1, en: "For `high` by the name alone, transfers must be under this ratio.", zh: 仅凭名称评为 `high` 时，搬运占比须低于该值。}
  very_long_us: {value: 10000, en: "For `high` by the name alone, the least duration.", zh: 仅凭名称评为 `high` 时，耗时的下限。}
  slow: {value: 0.1, en: "For `high` where the sizes are known, the efficiency must be under this.", zh: 矩阵大小已知时，效率低于该值才可评为 `high`。}
let:
  cube_lacks_type: matches(input_dtypes, 'INT32;*', 'INT64;*', 'DOUBLE;*', 'COMPLEX*')
  on_vector: coalesce(mac_ratio, 0) < min_pipe_ratio and present(vec_ratio)
  smallest_side: min(matmul_m, coalesce(matmul_n, matmul_m), coalesce(matmul_k, matmul_m))
  large_by_shape: smallest_side > skinny and duration_us >= long_us
  # Without M, the name is the only evidence, so ask for more: a long kernel that computes. One row at a time would load instead.
  large_by_time: duration_us >= long_by_name_us and transfer_ratio < loading
  large: large_by_shape if present(matmul_m) else large_by_time
  # Softmax and masking are named after attention too, but neither computes for ten times as long as it loads.
  only_computes: duration_us >= very_long_us and transfer_ratio < hardly_loading
applies: tunable and not surely(cube_lacks_type) and multiplies_matrices
# Without pipe ratios, the last part leaves the rule undecided and names what is missing.
when: on_vector and large if present(work_ratio) else work_ratio < min_pipe_ratio
saving_us: gap_us if surely(cost_quality == 'exact') else min(compute_headroom_us, on_core_us * (1 - transfer_ratio))
max_severity:
  - {level: high, when: surely(efficiency < slow) if present(matmul_m) else only_computes}
  - {level: medium}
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
