id: fusable-chain
scope: sequence
title: {en: A chain of kernels could be one, zh: 一串相邻算子可以融合}
params:
  repeats: {value: 5, en: The fewest times that a chain must occur., zh: 算子链出现次数的下限。}
  much: {value: 0.01, en: Its least share of compute time., zh: 其占计算总耗时比例的下限。}
  known_repeats: {value: 2, en: The fewest times for a chain that has a known fused operator., zh: 已有对应融合算子的算子链，出现次数的下限。}
  known_much: {value: 0.001, en: The least share of compute time for such a chain., zh: 这类算子链占计算总耗时比例的下限。}
  gain: {value: 0.2, en: The least share of the chain's time that fusing would save., zh: 融合至少能节省的耗时比例。}
let:
  costly: calls >= repeats and share >= much
  # A known pattern is spread over many shapes, as Adam is over the parameters, and its fix is one line.
  known_pattern: present(fused_operator) and calls >= known_repeats and share >= known_much
applies: sequence_kind == 'chain'
when: (costly or known_pattern) and fused_us <= duration_us * (1 - gain)
saving_us:
  - grounds: removed-work
    us: duration_us - fused_us
# In a benchmark, the chain is usually the reference that the kernel is checked against.
max_severity: "'medium' if whole_model else 'low'"
message:
  en: >-
    {{ chain_length | number }} kernels in a row take {{ duration_us | duration }}, {{ calls | number }} times{% if chain_times %}: {{ chain_times }}{% endif %}.
    One kernel could do that in about {{ fused_us | duration }}.
  zh: >-
    连续 {{ chain_length | number }} 个算子耗时 {{ duration_us | duration }}，共出现 {{ calls | number }} 次{% if chain_times %}：{{ chain_times }}{% endif %}。融合为一个算子后约需 {{ fused_us | duration }}。
why:
  en: >-
    Each kernel pays for a launch and writes its result to global memory for the next one to read. A profile shows only that they
    are neighbours, so check in the code that one feeds the next.
  zh: 每个算子都有启动开销，还要把结果写回 GM 供下一个算子读取。性能数据只能说明它们相邻，请在代码中确认它们之间确有数据依赖。
fix:
  - framework: torch_npu
    needs: [npu_rms_norm]
    when: matches(fused_operator, '*rms_norm')
    en: In PyTorch, replace the chain with `torch_npu.npu_rms_norm(x, weight, epsilon=eps)[0]`.
    zh: 在 PyTorch 中，用 `torch_npu.npu_rms_norm(x, weight, epsilon=eps)[0]` 替换这串算子。
  - framework: torch_npu
    when: matches(fused_operator, '*layer_norm')
    en: In PyTorch, replace the chain with `torch.nn.functional.layer_norm`.
    zh: 在 PyTorch 中，用 `torch.nn.functional.layer_norm` 替换这串算子。
  - framework: torch_npu
    when: matches(fused_operator, '*gelu')
    en: In PyTorch, replace the chain with `torch.nn.functional.gelu`. Pass `approximate="tanh"` if the chain has a Tanh.
    zh: 在 PyTorch 中，用 `torch.nn.functional.gelu` 替换这串算子；链中含有 Tanh 时传入 `approximate="tanh"`。
  - framework: torch_npu
    needs: [npu_group_norm_silu]
    when: matches(fused_operator, '*group_norm_silu')
    en: In PyTorch inference, replace the chain with `torch_npu.npu_group_norm_silu(x, weight, bias, groups, eps)[0]`.
    zh: 在 PyTorch 推理中，用 `torch_npu.npu_group_norm_silu(x, weight, bias, groups, eps)[0]` 替换这串算子。
  - framework: torch_npu
    needs: [npu_rotary_mul]
    when: matches(fused_operator, '*rotary_mul')
    en: In PyTorch, replace the chain with `torch_npu.npu_rotary_mul(x, cos, sin)`.
    zh: 在 PyTorch 中，用 `torch_npu.npu_rotary_mul(x, cos, sin)` 替换这串算子。
  - framework: torch_npu
    needs: [npu_swiglu]
    when: matches(fused_operator, '*swiglu')
    en: In PyTorch, replace the chain with `torch_npu.npu_swiglu`, which takes the gate and the values as the two halves of one tensor.
    zh: 在 PyTorch 中，用 `torch_npu.npu_swiglu` 替换这串算子，其输入的前一半是门控，后一半是数值。
  - framework: torch_npu
    needs: [npu_fusion_attention]
    when: matches(fused_operator, '*attention')
    en: |
      In PyTorch, replace the chain with `torch_npu.npu_fusion_attention`. Pass the scale, and a mask that is true where attention is
      forbidden.
    zh: 在 PyTorch 中，用 `torch_npu.npu_fusion_attention` 替换这串算子。需要传入缩放系数，掩码为 True 表示该位置不参与计算。
  - framework: torch_npu
    needs: [NpuFusedAdamW]
    when: matches(fused_operator, '*AdamW')
    en: In PyTorch, use `torch_npu.optim.NpuFusedAdamW` if the parameters are fp32 or fp16. It refuses bf16.
    zh: 在 PyTorch 中，参数为 fp32 或 fp16 时可改用 `torch_npu.optim.NpuFusedAdamW`；它不支持 bf16。
  - en: |
      One kernel can do the work of the chain: a fused operator, one from a graph compiler, or your own. If the chain's inputs never
      change, as with a table of sines and cosines, compute it once.
    zh: 这串算子可由一个算子完成：融合算子、图编译器生成的算子或自定义算子均可。如果其输入从不变化（例如正余弦表），只需计算一次。
source: The 5 repeats and the 1% are msprof-analyze's. The other thresholds are ours.
seen_in: real
tests:
  - {name: a norm spelt out, given: {sequence_kind: chain, chain_length: 6, calls: 16, duration_us: 20, fused_us: 4, share: 0.15, fused_operator: torch_npu.npu_rms_norm, profile_operators: 20}, fires: true, severity: medium, saving_us: 256, says: about 4 us}
  - {name: a benchmark's reference, given: {sequence_kind: chain, chain_length: 3, calls: 16, duration_us: 90, fused_us: 30, share: 0.7, profile_operators: 4}, fires: true, severity: low}
  - {name: Adam on one of many shapes, given: {sequence_kind: chain, chain_length: 7, calls: 2, duration_us: 70, fused_us: 15, share: 0.002, fused_operator: torch_npu.optim.NpuFusedAdamW, profile_operators: 20}, fires: true, severity: low}
  - {name: one member is nearly all of it, given: {sequence_kind: chain, calls: 41, duration_us: 3820, fused_us: 3775, share: 0.4}, fires: false}
  - {name: too rare, given: {sequence_kind: chain, calls: 4, duration_us: 90, fused_us: 30, share: 0.05}, fires: false}
  - {name: too cheap, given: {sequence_kind: chain, calls: 50, duration_us: 9, fused_us: 3, share: 0.005}, fires: false}
  - {name: no estimate, given: {sequence_kind: chain, calls: 50, duration_us: 9, share: 0.05}, fires: unknown}
