id: unfused-optimizer
scope: sequence
title: {en: The optimizer has a fused version, zh: 优化器有对应的融合版本}
params:
  start_us: {value: 2, en: "What one launch costs, for the saving.", zh: 估算收益时每次启动的开销。}
let:
  spared_launches: chain_length - chain_operators
applies: sequence_kind == 'optimizer' and present(fused_operator)
when: spared_launches > 0
# The twin runs the same operators on the same data, once for all parameters.
saving_us:
  - grounds: launch
    us: spared_launches * (start_us + chain_idle_us / (chain_length - 1))
max_severity: low
message:
  en: >-
    A step launches {{ chain_length | number }} kernels of {{ chain_operators | number }} kinds, which take {{ duration_us | duration }}, with
    {{ chain_idle_us | duration }} between them. Its fused version is {{ fused_operator }}.
  zh: >-
    每次更新下发 {{ chain_operators | number }} 种共 {{ chain_length | number }} 个算子，耗时 {{ duration_us | duration }}，算子之间另有
    {{ chain_idle_us | duration }} 的间隔。对应的融合优化器是 {{ fused_operator }}。
why:
  en: >-
    A fused optimizer joins all parameters into one tensor, and so launches each operator once. It moves as much data as before, so the
    gain is small where the optimizer already uses the `foreach` functions.
  zh: 融合优化器把所有参数拼成一个张量，每种算子只需下发一次。它搬运的数据量不变，因此已经使用 `foreach` 函数的优化器收益较小。
fix:
  - framework: torch_npu
    needs: [NpuFusedSGD]
    en: |
      Use the optimizer's fused version in `torch_npu.optim`, such as `NpuFusedSGD` or `NpuFusedAdamW`.

      - The parameters must be fp32 or fp16, not bf16, and must not be moved or replaced afterwards.
      - Clear the gradients with `optimizer.zero_grad()`, without `set_to_none=True`.
      - `optimizer.clip_grad_norm_fused_(max_norm)` then replaces `torch.nn.utils.clip_grad_norm_`.
    zh: |
      改用 `torch_npu.optim` 中对应的融合优化器，例如 `NpuFusedSGD` 或 `NpuFusedAdamW`。

      - 参数必须是 fp32 或 fp16（不支持 bf16），且之后不能再被迁移或替换。
      - 用 `optimizer.zero_grad()` 清零梯度，不要传入 `set_to_none=True`。
      - 此后可用 `optimizer.clip_grad_norm_fused_(max_norm)` 代替 `torch.nn.utils.clip_grad_norm_`。
  - en: Updating many parameters in each launch saves most of the launches.
    zh: 让每次下发更新多个参数，即可省去大部分下发。
  - framework: torch_npu
    en: The optimizers of `torch.optim` do so with `foreach=True`.
    zh: "`torch.optim` 中的优化器可通过 `foreach=True` 做到这一点。"
source: The twins are those of torch_npu. The launch cost of 2 us is msmodeling's.
seen_in: real
tests:
  - {name: eight operators on ten parameters, given: {sequence_kind: optimizer, fused_operator: torch_npu.optim.NpuFusedAdam, chain_length: 80, chain_operators: 8, chain_idle_us: 79, calls: 2, duration_us: 400, share: 0.2}, fires: true, severity: low, saving_us: 432, says: NpuFusedAdam}
  - {name: each operator once, given: {sequence_kind: optimizer, fused_operator: torch_npu.optim.NpuFusedSGD, chain_length: 2, chain_operators: 2, chain_idle_us: 5, duration_us: 400}, fires: false}
  - {name: it has no twin, given: {sequence_kind: optimizer, chain_length: 80, chain_operators: 8, chain_idle_us: 79, duration_us: 400}, fires: false}
  - {name: no count of its kernels, given: {sequence_kind: optimizer, fused_operator: torch_npu.optim.NpuFusedSGD, duration_us: 400}, fires: unknown}
