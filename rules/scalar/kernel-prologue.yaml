id: kernel-prologue
title: {en: Scalar set-up takes most of a short kernel, zh: 短算子的耗时主要在 Scalar 头开销}
params:
  busy: {value: 0.5, en: The least Scalar ratio., zh: Scalar 占比的下限。}
  alone: {value: 0.9, en: The least share of compute time., zh: 占计算总耗时比例的下限。}
# Among other kernels a short one is noise. Alone, or picked with --op, it is what is being tuned.
applies: runs_on == 'ai_core' and tiny and share >= alone and not waits_for_peers
when: issue_ratio >= max(busy, work_ratio)
saving_us: on_core_us * min(issue_ratio, 1 - work_ratio)
max_severity: low
explains: [tiny-kernel, tag:plain]
message:
  en: One launch takes {{ duration_us | duration }}; its limiting pipe is Scalar at {{ issue_ratio | percent }}.
  zh: 单次执行耗时 {{ duration_us | duration }}，最忙的流水是 Scalar，占 {{ issue_ratio | percent }}。
why:
  en: Before its first load, a kernel copies its tiling data and builds its queues. Constant tiling took a small vendor MatMul from 10.6 to 7.9 us.
  zh: 算子在第一次搬运之前要拷贝 Tiling 数据并初始化队列。官方的一个小 MatMul 案例通过 Tiling 常量化，耗时从 10.6 us 降到 7.9 us。
fix:
  en: |
    Keep the tiling data small or constant (`GetMatmulApiTiling`), and create `TPipe` outside the kernel object.

    ```cpp
    AscendC::TPipe pipe;  // before: a member of the kernel class
    op.Init(x, y, z, &pipe);
    ```

    Every core pays the set-up, so launch fewer blocks for little work.
  zh: |
    精简 Tiling 数据或将其常量化（`GetMatmulApiTiling`），并在算子对象之外创建 `TPipe`。

    ```cpp
    AscendC::TPipe pipe;  // 修改前：算子类的成员
    op.Init(x, y, z, &pipe);
    ```

    每个核都有头开销，数据量小时应减少 Block 数。
source: The threshold is ours. The figures are from the constant-tiling case in the Ascend C guide.
seen_in: real
tests:
  - {name: run-time tiling, given: {duration_us: 10, share: 1, scalar_ratio: 0.6, mte2_ratio: 0.3}, fires: true, severity: low, saving_us: 6}
  - {name: one of many kernels, given: {duration_us: 10, share: 0.02, scalar_ratio: 0.6, mte2_ratio: 0.3}, fires: false}
  - {name: loads lead, given: {duration_us: 10, share: 1, scalar_ratio: 0.55, mte2_ratio: 0.7}, fires: false}
  - {name: no pipe ratios, given: {duration_us: 10, share: 1}, fires: unknown}
