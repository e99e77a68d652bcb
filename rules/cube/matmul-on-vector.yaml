id: matmul-on-vector
title: {en: A matrix product does not use the Cube unit, zh: 矩阵乘没有使用 Cube 单元}
part: vector
part_us: running_us
params:
  long_us: {value: 100, en: "The least duration, where the matrix sizes are known or the name says product.", zh: 矩阵大小已知或名称表明是矩阵乘时，耗时的下限。}
  long_by_name_us: {value: 1000, en: "The least duration, where only the name shows attention, or a product mostly loads.", zh: 仅凭名称判断为 Attention，或矩阵乘以搬运为主时，耗时的下限。}
  skinny: {value: 16, en: "M, N and K must all be larger than this.", zh: M、N、K 均须大于该值。}
  hardly_loading: {value: 0.1, en: "For `high` by the name of attention alone, transfers must be under this ratio.", zh: 仅凭 Attention 的名称评为 `high` 时，搬运占比须低于该值。}
  lead: {value: 0.5, en: "For `high` by name under `long_by_name_us`, transfers must take under this share of the Vector time.", zh: 耗时低于 `long_by_name_us` 时，搬运耗时须低于 Vector 耗时的该比例，才可仅凭名称评为 `high`。}
  cube_gain: {value: 16, en: How many times as fast a chip's Cube units multiply as its Vector units., zh: 全芯片 Cube 单元的乘法算力是 Vector 单元的多少倍。}
retired_params: [loading, very_long_us, slow]
let:
  cube_lacks_type: matches(input_dtypes, 'INT32;*', 'INT64;*', 'DOUBLE;*', 'COMPLEX*')
  on_vector: coalesce(mac_ratio, 0) < min_pipe_ratio and present(vec_ratio)
  smallest_side: min(matmul_m, coalesce(matmul_n, matmul_m), coalesce(matmul_k, matmul_m))
  # Without M, the name is the only evidence. A product of one row belongs on the Vector unit, but streams its weights at the
  # memory's peak, so one that computes for longer than it loads, or loads slowly, is no such product.
  computes: vec_ratio > transfer_ratio
  not_streaming: computes or loses_time
  may_stream: missing(work_us) and transfer_ratio < plainly_busy_ratio and duration_us >= long_by_name_us
  product: smallest_side > skinny if present(matmul_m) else not attention_like and (not_streaming or may_stream)
  # Softmax and masking are named after attention too, but neither computes for ten times as long as it loads.
  attention: missing(matmul_m) and attention_like and computes and duration_us >= long_by_name_us
  # A shorter kernel that loads nearly as long as it computes may be the step before or after a product.
  plain_by_name: not_streaming and (duration_us >= long_by_name_us or transfer_ratio < lead * vec_ratio)
  proven: product and (present(matmul_m) or plain_by_name) or attention and transfer_ratio < hardly_loading
applies: tunable and not surely(cube_lacks_type) and multiplies_matrices
# Without pipe ratios, the last part leaves the rule undecided and names what is missing.
when: on_vector and duration_us >= long_us and (product or attention) if present(work_ratio) else work_ratio < min_pipe_ratio
saving_us:
  - {grounds: floor, us: gap_us, when: "cost_quality == 'exact'"}
  - {grounds: rate, us: "min(compute_headroom_us, running_us * (1 - 1 / cube_gain))", when: proven}
max_severity:
  - {level: high, when: surely(proven) and (missing(matmul_m) or loses_time)}
  - {level: medium}
doubt: product and not proven and reader == 'author'
settled_by: [roofline, memory-access]
explains: [slow-vector, slow-load, redundant-traffic, fp32-heavy-vector, scalar-ub-access, read-heavy-traffic, vector-bound,
  simt-bound, scalar-bound, transfer-bound, tag:overlap, tag:plain]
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
  - reader: author
    en: Move the product to the Cube unit. It sums in another order, so compare the results within a tolerance.
    zh: 把矩阵乘移到 Cube 单元上。求和顺序会改变，请按容差比对结果。
  - reader: author
    needs: [Matmul]
    en: "- Ascend C: use the `Matmul` API."
    zh: "- Ascend C：使用 `Matmul` API。"
  - reader: author
    needs: [Triton]
    en: "- Triton: write `tl.dot(a, b)` instead of `tl.sum(a[:, :, None] * b[None, :, :], axis=1)`."
    zh: "- Triton：用 `tl.dot(a, b)` 代替 `tl.sum(a[:, :, None] * b[None, :, :], axis=1)`。"
  - reader: caller
    en: |
      Pass 16-bit matrices with at least 16 rows and columns, since the library leaves the Cube unit out for some types and for thin shapes.

      - Stack products of a matrix and a vector into one product of two matrices.
    zh: |
      传入行、列都不少于 16 的 16 位矩阵，因为对某些数据类型和狭长的 Shape，算子库不使用 Cube 单元。

      - 把多次矩阵与向量的乘法合并为一次矩阵乘。
  - library-last
source: Ours. The 94 times is from the attention backward log in Tasselszcx/AKO-NPU.
seen_in: real
tests:
  - {name: a declared product, given: {family: matmul, duration_us: 900, matmul_m: 512, cost_quality: exact, floor_us: 10, mac_ratio: 0, vec_ratio: 0.9, mte2_ratio: 0.2}, fires: true, severity: high, saving_us: 890}
  - {name: by name alone, given: {operator: attention_backward_custom, family: unknown, duration_us: 160000, mac_ratio: 0, vec_ratio: 0.62, mte2_ratio: 0.03}, fires: true, severity: high}
  - {name: a matrix times a vector, given: {family: matmul, duration_us: 900, matmul_m: 1, mac_ratio: 0, vec_ratio: 0.5, mte2_ratio: 0.9}, fires: false}
  - {name: decode attention streams its cache, given: {family: attention, duration_us: 2000, mac_ratio: 0, vec_ratio: 0.5, mte2_ratio: 0.9}, fires: false}
  - {name: a name and little else, given: {operator: attn_softmax, family: unknown, duration_us: 2000, mac_ratio: 0, vec_ratio: 0.9, mte2_ratio: 0.25}, fires: true, severity: medium}
  - {name: a product that loads a third of the time, given: {operator: matmul_custom, family: unknown, duration_us: 1480, mac_ratio: 0, vec_ratio: 0.91, mte2_ratio: 0.31}, fires: true, severity: high, saving_us: 1387.5}
  - {name: a product that mostly loads, given: {operator: matmul_custom, family: unknown, duration_us: 5500, mac_ratio: 0, vec_ratio: 0.34, mte2_ratio: 0.62}, fires: true, grounds: none, doubt: true}
  - {name: a product that streams, given: {operator: matmul_custom, family: unknown, duration_us: 5500, mac_ratio: 0, vec_ratio: 0.5, mte2_ratio: 0.94}, fires: false}
  - {name: an outer product, given: {family: matmul, duration_us: 900, matmul_m: 512, matmul_n: 512, matmul_k: 1, mac_ratio: 0, vec_ratio: 0.9, mte2_ratio: 0.2}, fires: false}
  - {name: no pipe ratios, given: {family: matmul, duration_us: 900, matmul_m: 512}, fires: unknown}
