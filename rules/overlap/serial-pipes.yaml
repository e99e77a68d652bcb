id: serial-pipes
title: {en: Transfers and computation take turns, zh: 搬运与计算串行执行}
params:
  busy: {value: 0.7, en: No pipe may reach this ratio., zh: 各流水的占比须低于该值。}
  least_sum: {value: 0.7, en: The least sum of the working pipes' ratios., zh: 各工作流水占比之和的下限。}
  most_sum: {value: 1.15, en: The largest sum. Above it they overlap., zh: 占比之和的上限；更高则说明已有重叠。}
  computing: {value: 0.2, en: The least ratio of the Cube or Vector unit., zh: Cube 或 Vector 占比的下限。}
applies: tunable
# Loads and stores share the memory, so overlapping only those two wins nothing.
when: top_ratio < busy and least_sum <= work_ratio_sum <= most_sum and compute_ratio >= computing
saving_us: min(headroom_us, on_core_us * (1 - top_ratio))
max_severity: medium
explains: [tag:plain]
message:
  en: The busiest pipe works {{ top_ratio | percent }} of the time, and transfers and computation add up to {{ work_ratio_sum | percent }}, so they may be taking turns.
  zh: 最忙的流水仅占 {{ top_ratio | percent }}，搬运和计算合计 {{ work_ratio_sum | percent }}，很可能在串行执行。
why:
  en: With one buffer, the next load waits until the computation has let go of it. With two, the kernel takes little longer than its busiest pipe.
  zh: 只有一块缓冲区时，下一次搬入必须等计算结束；有两块时，总耗时可接近最忙流水的耗时。
fix:
  en: |
    Double-buffer the tiles, and give the result a buffer of its own.

    ```cpp
    pipe.InitBuffer(inQueue, 2, tileBytes);  // before: 1
    pipe.InitBuffer(outQueue, 2, tileBytes);
    ```

    Each core needs several tiles for this to help. In Triton, loop over tiles inside the kernel and keep `multibuffer=True`; in
    TileLang use `T.Pipelined`.
  zh: |
    开启 Double Buffer，并为结果单独分配缓冲区。

    ```cpp
    pipe.InitBuffer(inQueue, 2, tileBytes);  // 修改前：1
    pipe.InitBuffer(outQueue, 2, tileBytes);
    ```

    每个核要处理多个 Tile 才有效果。Triton 中在 Kernel 内循环处理 Tile，并保持 `multibuffer=True`；TileLang 中使用 `T.Pipelined`。
source: Insufficient parallelism in Zhou et al., doi 10.1145/3676641.3716243. The thresholds are ours.
tags: [overlap]
seen_in: real
tests:
  - {name: one buffer, given: {duration_us: 100, mte2_ratio: 0.45, vec_ratio: 0.3, mte3_ratio: 0.2, scalar_ratio: 0.1}, fires: true, severity: medium, saving_us: 55}
  - {name: a copy has nothing to overlap, given: {duration_us: 100, mte2_ratio: 0.65, vec_ratio: 0.05, mte3_ratio: 0.3, scalar_ratio: 0.1}, fires: false}
  - {name: they overlap, given: {duration_us: 100, mte2_ratio: 0.6, vec_ratio: 0.6, mte3_ratio: 0.4, scalar_ratio: 0.1}, fires: false}
  - {name: no pipe ratios, given: {duration_us: 100}, fires: unknown}
