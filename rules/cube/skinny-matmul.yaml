id: skinny-matmul
title: {en: A matmul of few rows spends its time reading weights, zh: 矩阵乘的 M 很小，耗时主要用于读取权重}
part: transfer
# A decode step spreads its weights over four or five shapes, so each is held to half of a tenth.
params:
  rows: {value: 16, en: The largest M that counts as skinny., zh: M 不超过该值时视为瘦长矩阵。}
  much: {value: 0.05, en: The least share of compute time., zh: 占计算总耗时比例的下限。}
  efficient: {value: 0.5, en: The least efficiency., zh: 效率的下限。}
# A slow one is the kernel's fault, and is left to the rules that say why.
applies: runs_on == 'ai_core' and family == 'matmul' and share >= much
when: matmul_m <= rows and floor_bound == 'memory' and memory_floor_us >= launch_us and efficiency >= efficient
# Weights of half the width. There is nothing narrower than 4 bits.
saving_us:
  - {grounds: removed-work, us: "0", when: "matches(data_dtype, '*INT4*', 'FLOAT4*', 'INT32')"}
  - {grounds: removed-work, us: (duration_us - launch_us) / 2}
# It is advice for the owner of a model, and holds at the memory roof too.
severity: "'low' if whole_model else 'info'"
explains: [transfer-bound, mac-ratio-low, memory-bound]
message:
  en: >-
    With M = {{ matmul_m | number }}, it moves {{ cost_bytes | size }} in {{ duration_us | duration }}.
    Reading the weights limits the speed, not the Cube unit.
  zh: >-
    M = {{ matmul_m | number }}，搬运 {{ cost_bytes | size }} 耗时 {{ duration_us | duration }}。瓶颈在读取权重，而不在 Cube 单元。
why:
  en: >-
    The weights are read once whatever M is, so up to about a hundred rows cost little more than one. A low Mac ratio is correct
    here. The saving assumes weights of half the size.
  zh: 无论 M 多大，权重都要完整读取一遍，因此 M 在一百左右以内时耗时几乎不变。此时 Mac 占比低属于正常现象。收益按权重位宽减半估算。
fix:
  - en: |
      Batch more tokens, or quantise the weights and check the accuracy.

      - Speculative decoding also raises M.
      - Merge projections that share an input (Q, K and V; gate and up) to save launches.
    zh: |
      一次处理更多 Token，或量化权重并验证精度。

      - 投机解码同样可以增大 M。
      - 合并输入相同的投影（Q、K、V；gate 和 up），以减少下发次数。
  - reader: caller
    framework: torch_npu
    needs: [npu_quant_matmul]
    en: |
      - PyTorch: `torch_npu.npu_weight_quant_batchmatmul(x, weight_int8, antiquant_scale)` takes int8 weights with a scale for each
        column. `npu_quant_matmul` takes int8 activations too.
    zh: "- PyTorch：`torch_npu.npu_weight_quant_batchmatmul(x, weight_int8, antiquant_scale)` 接受 int8 权重和逐列的缩放系数；`npu_quant_matmul` 的激活值也为 int8。"
  - reader: author
    en: "- Read each weight once, and widen quantised weights on the chip, not in global memory."
    zh: "- 每个权重只读取一次；量化权重应在片上反量化，不要经过 Global Memory。"
source: Ours. 16 rows are one fractal of the Cube unit.
seen_in: synthetic
tests:
  - name: a decode projection
    given: &decode {runs_on: ai_core, family: matmul, matmul_m: 8, data_dtype: BF16, duration_us: 45, share: 0.2, cost_quality: exact, cost_bytes: 50000000, floor_bound: memory, launch_us: 5, memory_floor_us: 29, floor_us: 34, profile_operators: 13}
    fires: true
    severity: low
    saving_us: 20
    says: M = 8
  - {name: a benchmark of it, given: {<<: *decode, profile_operators: 1}, fires: true, severity: info}
  - {name: already in 4 bits, given: {<<: *decode, data_dtype: INT4}, fires: true, saving_us: 0}
  - {name: a larger batch, given: {<<: *decode, matmul_m: 64}, fires: false}
  - {name: a small part of the step, given: {<<: *decode, share: 0.01}, fires: false}
  - {name: a slow kernel, given: {<<: *decode, duration_us: 450}, fires: false}
  - {name: no shapes, given: {family: matmul, duration_us: 45}, fires: unknown}
