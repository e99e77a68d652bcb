id: fast-gelu
part: vector
part_us: working_us * vec_ratio
title: {en: GELU has a cheaper approximation, zh: GELU 有计算量更小的近似实现}
applies: reader == 'caller' and operator in ['Gelu', 'GeluV2']
when: vec_ratio > transfer_ratio
# The approximation moves the same data.
saving_us:
  - grounds: rate
    us: working_us * (vec_ratio - transfer_ratio)
# It changes the model's results, which only its owner can accept.
max_severity: low
settled_by: [pipe]
message:
  en: The Vector unit computes GELU for {{ vec_ratio | percent }} of the time, and transfers take {{ transfer_ratio | percent }}.
  zh: Vector 单元计算 GELU 的耗时占 {{ vec_ratio | percent }}，搬运占 {{ transfer_ratio | percent }}。
why:
  en: >-
    FastGelu computes `x * sigmoid(1.702 * x)`, which takes fewer instructions and is within about 0.02 of GELU. It gains only while
    computing takes longer than moving the data.
  zh: FastGelu 计算的是 `x * sigmoid(1.702 * x)`，指令更少，与 GELU 的误差约在 0.02 以内。只有计算耗时超过搬运耗时时才有收益。
fix:
  - framework: torch_npu
    needs: [npu_fast_gelu]
    en: In PyTorch, call `torch_npu.npu_fast_gelu(x)` instead of GELU, if the model's accuracy allows it.
    zh: 在 PyTorch 中，若模型精度允许，用 `torch_npu.npu_fast_gelu(x)` 代替 GELU。
  - en: The FastGelu operator approximates GELU with less work. Check the model's accuracy after the change.
    zh: FastGelu 算子能以更小的计算量近似 GELU；替换后请验证模型精度。
source: The replacement is msprof-analyze's, which proposes it for every GELU. The condition is ours.
seen_in: real
tests:
  - {name: computing leads, given: {operator: Gelu, reader: caller, duration_us: 100, vec_ratio: 0.9, mte2_ratio: 0.5}, fires: true, severity: low, saving_us: 40}
  - {name: loads lead, given: {operator: Gelu, reader: caller, duration_us: 100, vec_ratio: 0.4, mte2_ratio: 0.9}, fires: false}
  - {name: a kernel of one's own, given: {operator: Gelu, reader: author, duration_us: 100, vec_ratio: 0.9, mte2_ratio: 0.5}, fires: false}
  - {name: no pipe ratios, given: {operator: Gelu, reader: caller, duration_us: 100}, fires: unknown}
