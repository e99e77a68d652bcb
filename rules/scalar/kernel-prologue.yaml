id: kernel-prologue
title: {en: Scalar set-up takes most of a short kernel, zh: 短算子的耗时主要在 Scalar 头开销}
part: scalar
part_us: scalar_part_us
params:
  busy: {value: 0.5, en: The least Scalar ratio., zh: Scalar 占比的下限。}
  set_up_share: {value: 0.45, en: "The share of the Scalar time that can be saved, for the saving.", zh: 估算收益时，Scalar 耗时中可以省去的比例。}
  alone: {value: 0.9, en: The least share of compute time., zh: 占计算总耗时比例的下限。}
# Among other kernels a short one is noise. Alone, or picked with --op, it is what is being tuned.
applies: runs_on == 'ai_core' and tiny and share >= alone and not waits_for_peers
when: issue_ratio >= max(busy, work_ratio)
saving_us:
  - {grounds: published, us: "running_us * issue_ratio * set_up_share"}
max_severity: low
explains: [tiny-kernel, scalar-bound, idle-pipes, transfer-bound, tag:plain]
message:
  en: One launch takes {{ duration_us | duration }}; its limiting pipe is Scalar at {{ issue_ratio | percent }}.
  zh: 单次执行耗时 {{ duration_us | duration }}，最忙的流水是 Scalar，占 {{ issue_ratio | percent }}。
why:
  en: Before its first load, a kernel copies its tiling data and builds its queues. Constant tiling took a small vendor MatMul from 10.6 to 7.9 us.
  zh: 算子在第一次搬运之前要拷贝 Tiling 数据并初始化队列。官方的一个小 MatMul 案例通过 Tiling 常量化，耗时从 10.6 us 降到 7.9 us。
fix:
  - reader: author
    en: |
      Keep the tiling data small, and create `TPipe` outside the kernel object.

      ```cpp
      AscendC::TPipe pipe;
      op.Init(x, y, z, &pipe);
      ```

      - Every core pays the set-up, so launch fewer blocks for little work.
    zh: |
      精简 Tiling 数据，并在算子对象之外创建 `TPipe`。

      ```cpp
      AscendC::TPipe pipe;
      op.Init(x, y, z, &pipe);
      ```

      - 每个核都有初始化开销，任务量小时请少启动一些 Block。
  - reader: author
    needs: [GetMatmulApiTiling]
    when: possibly(uses_cube)
    en: "- Where the shapes are fixed, `GetMatmulApiTiling` makes a product's tiling constant."
    zh: "- Shape 固定时，可用 `GetMatmulApiTiling` 把矩阵乘的 Tiling 常量化。"
  - reader: caller
    en: Make fewer and larger calls, since each launch pays the same set-up.
    zh: 减少调用次数、增大每次的规模，因为每次执行的初始化开销都一样。
source: The thresholds are ours. The figures, and the share that can go, are from the constant-tiling case in the Ascend C guide.
seen_in: real
tests:
  - {name: run-time tiling, given: {duration_us: 10, share: 1, scalar_ratio: 0.6, mte2_ratio: 0.3}, fires: true, severity: low, saving_us: 2.7}
  - {name: one of many kernels, given: {duration_us: 10, share: 0.02, scalar_ratio: 0.6, mte2_ratio: 0.3}, fires: false}
  - {name: loads lead, given: {duration_us: 10, share: 1, scalar_ratio: 0.55, mte2_ratio: 0.7}, fires: false}
  - {name: no pipe ratios, given: {duration_us: 10, share: 1}, fires: unknown}
