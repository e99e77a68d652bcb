id: l2-warm-benchmark
title: {en: The benchmark runs from L2, zh: 基准测试的数据一直留在 L2 中}
part: transfer
# One chip name covers memories that differ by a third, so a little above the peak proves nothing.
params:
  repeats: {value: 3, en: The fewest calls., zh: 调用次数的下限。}
  dominant: {value: 0.5, en: The least share of compute time., zh: 占计算总耗时比例的下限。}
  above_peak: {value: 1.4, en: The bandwidth must be above this many times main memory's peak., zh: 实际带宽须超过主存峰值的该倍数。}
applies: runs_on == 'ai_core' and calls >= repeats and share >= dominant and cost_quality == 'exact'
when: achieved_gb_per_s > above_peak * dram_gb_per_s and cost_bytes < l2_mib * 1048576
severity: info
message:
  en: It moves {{ cost_bytes | size }} at {{ achieved_gb_per_s | number }} GB/s, above main memory's {{ dram_gb_per_s | number }} GB/s.
  zh: 以 {{ achieved_gb_per_s | number }} GB/s 搬运 {{ cost_bytes | size }}，超过了主存的峰值 {{ dram_gb_per_s | number }} GB/s。
why:
  en: Repeating a kernel on the same tensors keeps them in L2. In a model they may come from main memory, and the kernel will be slower than measured here.
  zh: 对同一组张量重复执行，数据会一直留在 L2。在真实模型中数据可能来自主存，算子会比这里测得的慢。
fix:
  - en: |
      Rotate through sets of inputs that together exceed L2, or overwrite a tensor of that size between launches.

      ```python
      for step in range(steps):
          kernel(inputs[step % len(inputs)])  # before: kernel(x)
      ```
    zh: |
      轮流使用总量超过 L2 的多组输入，或在两次执行之间改写一个同等大小的张量。

      ```python
      for step in range(steps):
          kernel(inputs[step % len(inputs)])  # 修改前：kernel(x)
      ```
source: Ours.
seen_in: synthetic
tests:
  - {name: twice the memory peak, given: {duration_us: 28, calls: 50, share: 1, cost_quality: exact, cost_bytes: 100000000, dram_gb_per_s: 1750, l2_mib: 192}, fires: true, severity: info}
  - {name: within a model, given: {duration_us: 28, calls: 50, share: 0.02, cost_quality: exact, cost_bytes: 100000000, dram_gb_per_s: 1750, l2_mib: 192}, fires: false}
  - {name: below the peak, given: {duration_us: 70, calls: 50, share: 1, cost_quality: exact, cost_bytes: 100000000, dram_gb_per_s: 1750, l2_mib: 192}, fires: false}
  - {name: an unknown chip, given: {duration_us: 28, calls: 50, share: 1, cost_quality: exact, cost_bytes: 100000000}, fires: unknown}
