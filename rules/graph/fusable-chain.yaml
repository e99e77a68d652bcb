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
saving_us: duration_us - fused_us
# In a benchmark, the chain is usually the reference that the kernel is checked against.
max_severity: "'medium' if whole_model else 'low'"
message:
  en: >-
    {{ chain_length | number }} kernels in a row take {{ duration_us | duration }}, {{ calls | number }} times.
    {% if fused_operator %}{{ fused_operator }} does the same in one{% else %}One kernel could do that{% endif %}, in about
    {{ fused_us | duration }}.
  zh: >-
    连续 {{ chain_length | number }} 个算子耗时 {{ duration_us | duration }}，共出现 {{ calls | number }} 次。{% if fused_operator %}改用
    {{ fused_operator }} 后{% else %}融合为一个算子后{% endif %}约需 {{ fused_us | duration }}。
why:
  en: >-
    Each kernel pays for a launch and writes its result to global memory for the next one to read. A profile shows only that they
    are neighbours, so check in the code that one feeds the next.
  zh: 每个算子都有启动开销，还要把结果写回 GM 供下一个算子读取。性能数据只能说明它们相邻，请在代码中确认它们之间确有数据依赖。
fix:
  en: |
    Replace the chain with a fused operator, `torch.compile` or one kernel of your own.

    ```python
    # Before
    h = x.float()
    y = weight * (h * torch.rsqrt(h.pow(2).mean(-1, keepdim=True) + eps)).to(x.dtype)
    # After
    y, _ = torch_npu.npu_rms_norm(x, weight, epsilon=eps)
    ```

    If the chain's inputs never change, as with a table of sines and cosines, compute it once.
  zh: |
    用融合算子、`torch.compile` 或一个自定义算子替换这串算子。

    ```python
    # 修改前
    h = x.float()
    y = weight * (h * torch.rsqrt(h.pow(2).mean(-1, keepdim=True) + eps)).to(x.dtype)
    # 修改后
    y, _ = torch_npu.npu_rms_norm(x, weight, epsilon=eps)
    ```

    如果这串算子的输入从不变化（例如正余弦表），只需计算一次。
source: The 5 repeats and the 1% are msprof-analyze's. The other thresholds are ours.
seen_in: real
tests:
  - {name: a norm spelt out, given: {sequence_kind: chain, chain_length: 6, calls: 16, duration_us: 20, fused_us: 4, share: 0.15, fused_operator: torch_npu.npu_rms_norm, profile_operators: 20}, fires: true, severity: medium, saving_us: 256, says: npu_rms_norm}
  - {name: a benchmark's reference, given: {sequence_kind: chain, chain_length: 3, calls: 16, duration_us: 90, fused_us: 30, share: 0.7, profile_operators: 4}, fires: true, severity: low}
  - {name: Adam on one of many shapes, given: {sequence_kind: chain, chain_length: 7, calls: 2, duration_us: 70, fused_us: 15, share: 0.002, fused_operator: torch_npu.optim.NpuFusedAdamW, profile_operators: 20}, fires: true, severity: low}
  - {name: one member is nearly all of it, given: {sequence_kind: chain, calls: 41, duration_us: 3820, fused_us: 3775, share: 0.4}, fires: false}
  - {name: too rare, given: {sequence_kind: chain, calls: 4, duration_us: 90, fused_us: 30, share: 0.05}, fires: false}
  - {name: too cheap, given: {sequence_kind: chain, calls: 50, duration_us: 9, fused_us: 3, share: 0.005}, fires: false}
  - {name: no estimate, given: {sequence_kind: chain, calls: 50, duration_us: 9, share: 0.05}, fires: unknown}
