id: transdata-churn
scope: family
title: {en: Format conversions take much of the time, zh: 数据格式转换（TransData）耗时过多}
params:
  much: {value: 0.03, en: The least share of compute time in recurring TransData., zh: 反复出现的 TransData 占计算总耗时比例的下限。}
applies: family == 'transdata' and incidental
when: recurring_share >= much
saving_us:
  - grounds: removed-work
    us: duration_us * recurring_share / share
max_severity: "'medium' if whole_model else 'low'"
explains: [slow-layout-op]
message:
  en: Without the warm-up, TransData takes {{ share | percent }} of compute time{% if calls > 1 %}, in {{ calls | number }} launches{% endif %}.
  zh: "不计预热，{{ calls | number }} 次 TransData 占计算耗时的 {{ share | percent }}。"
why:
  en: >-
    CANN inserts a TransData wherever one operator's format (ND, FRACTAL_NZ, NC1HWC0) is not the next one's. It moves the whole
    tensor and computes nothing.
  zh: 相邻算子的数据格式（ND、FRACTAL_NZ、NC1HWC0）不一致时，CANN 会插入 TransData。它要搬运整个张量，却不做任何计算。
fix:
  - en: Hold one format from operator to operator, and convert weights once, at load time.
    zh: 让相邻算子使用同一种格式，权重在加载时一次性完成转换。
  - framework: torch_npu
    needs: [allow_internal_format]
    en: |
      ```python
      torch.npu.config.allow_internal_format = True
      layer.weight.data = torch_npu.npu_format_cast(layer.weight.data, 29)  # FRACTAL_NZ
      ```

      - Convolutions: `allow_internal_format = True` lets tensors stay in NC1HWC0 between them. Where matmuls and views alternate,
        `False` keeps everything in ND. Measure both.
    zh: |
      ```python
      torch.npu.config.allow_internal_format = True
      layer.weight.data = torch_npu.npu_format_cast(layer.weight.data, 29)  # FRACTAL_NZ
      ```

      - 卷积网络：`allow_internal_format = True` 可使张量在算子之间保持 NC1HWC0；矩阵乘与 View 类操作交替出现时，设为 `False` 可全程使用 ND。建议两种都实测。
  - en: |
      - `view`, `reshape` and `transpose` need the base format, so keep them out of a run of Cube operators.
      - A TransData around one MatMul can come from an unaligned last axis: pad it with zeros to a multiple of 512 B.
    zh: |
      - `view`、`reshape`、`transpose` 需要基础格式，不要把它们夹在连续的 Cube 算子之间。
      - 只出现在某个 MatMul 前后的 TransData 可能源于最后一维未对齐，可将其补零到 512 B 的整数倍。
source: Ours. msprof advises from three calls on, whatever they cost.
seen_in: real
tests:
  - {name: a CNN, given: {family: transdata, calls: 57, duration_us: 25, share: 0.16, recurring_share: 0.16, profile_operators: 33}, fires: true, severity: medium, saving_us: 1425, says: "16%"}
  - {name: around a benchmark's MatMul, given: {family: transdata, duration_us: 25, share: 0.3, recurring_share: 0.3, profile_operators: 3}, fires: true, severity: low}
  - {name: weights converted once, given: {family: transdata, duration_us: 25, share: 0.16, recurring_share: 0.01, profile_operators: 33}, fires: false}
  - {name: a benchmark of TransData, given: {family: transdata, duration_us: 25, share: 1, recurring_share: 1, profile_operators: 1}, fires: false}
  - {name: no times, given: {family: transdata, profile_operators: 33}, fires: unknown}
