id: tiny-kernel-storm
scope: family
title: {en: Many tiny kernels add up, zh: 大量小算子累计耗时过多}
params:
  much: {value: 0.2, en: The least share of compute time in tiny kernels., zh: 微小算子占计算总耗时比例的下限。}
  launches: {value: 100, en: The fewest such launches in a step., zh: 每个 Step 中这类算子执行次数的下限。}
  start_us: {value: 2, en: "What one launch costs, for the saving.", zh: 估算收益时每次启动的开销。}
applies: family == 'tiny' and incidental
when: share >= much and calls >= launches * coalesce(steps, 1)
saving_us:
  - grounds: launch
    us: start_us + coalesce(idle_before_us, 0)
max_severity: "'medium' if whole_model else 'low'"
explains: [host-bound]
message:
  en: >-
    {{ calls | number }} launches of under 10 us take {{ share | percent }} of compute time, most of all
    {{ largest_operator }}.{% if idle_before_us %} On average the device idles {{ idle_before_us | duration }} before each.{% endif %}
  zh: >-
    {{ calls | number }} 次不足 10 us 的执行占计算耗时的 {{ share | percent }}，其中 {{ largest_operator }} 最多。{% if idle_before_us %}每次执行之前
    Device 平均空闲 {{ idle_before_us | duration }}。{% endif %}
why:
  en: Each launch costs about 2 us on the device whatever it computes, and more on the host. No tuning of these kernels removes that.
  zh: 无论计算量多小，每次执行在 Device 上都有约 2 us 的固定开销，Host 侧的开销更大。调优算子本身无法消除这部分耗时。
fix:
  - en: |
      Launch fewer kernels: use fused operators, or let a graph compiler fuse them.

      - A larger batch gives each launch more work.
    zh: |
      减少算子个数：使用融合算子，或交给图编译器自动融合。

      - 增大 Batch，让每次执行处理更多数据。
  - fused-operators
  - framework: torch_npu
    en: "- PyTorch: replace loops over parameters with the `torch._foreach_*` functions."
    zh: "- PyTorch：用 `torch._foreach_*` 系列函数代替逐参数的循环。"
  - framework: torch_npu
    needs: [NpuFusedAdamW]
    en: "- PyTorch: `torch_npu.optim.NpuFusedAdamW` updates all parameters at once, if they are fp32 or fp16. It refuses bf16."
    zh: "- PyTorch：参数为 fp32 或 fp16 时，`torch_npu.optim.NpuFusedAdamW` 可一次更新全部参数；它不支持 bf16。"
  - framework: torch_npu
    needs: [NPUGraph]
    en: "- PyTorch: replay with `torch.npu.NPUGraph` removes the gaps between the kernels, but not the kernels."
    zh: "- PyTorch：用 `torch.npu.NPUGraph` 重放可以消除算子之间的空隙，但不会减少算子。"
source: The launch cost of 2 us is msmodeling's. The other thresholds are ours.
seen_in: synthetic
tests:
  - {name: graph replay leaves the launch cost, given: {family: tiny, calls: 400, steps: 2, duration_us: 4, share: 0.3, idle_before_us: 0, largest_operator: Mul, profile_operators: 20}, fires: true, severity: medium, saving_us: 800, says: Mul}
  - {name: eager mode adds gaps, given: {family: tiny, calls: 400, duration_us: 4, share: 0.3, idle_before_us: 1, profile_operators: 20}, fires: true, saving_us: 1200}
  - {name: few in each step, given: {family: tiny, calls: 400, steps: 10, duration_us: 4, share: 0.3, profile_operators: 20}, fires: false}
  - {name: many but cheap, given: {family: tiny, calls: 900, duration_us: 2, share: 0.02, profile_operators: 20}, fires: false}
  - {name: a benchmark of a short kernel, given: {family: tiny, calls: 700, duration_us: 5, share: 1, profile_operators: 1}, fires: false}
  - {name: no times, given: {family: tiny, calls: 400, share: null, profile_operators: 20}, fires: unknown}
