id: serial-pipes
title: {en: Transfers and computation take turns, zh: 搬运与计算串行执行}
part: overlap
part_us: overlap_part_us
params:
  busy: {value: 0.8, en: No pipe may reach this ratio., zh: 各流水的占比须低于该值。}
  least_sum: {value: 0.7, en: The least sum of the working pipes' ratios., zh: 各工作流水占比之和的下限。}
  computing: {value: 0.1, en: The least ratio of the Cube or Vector unit., zh: Cube 或 Vector 占比的下限。}
  most_gain: {value: 0.45, en: "The largest share that overlapping is taken to save. The best published case gained 42%.", zh: 并行最多可节省的耗时比例；公开案例中最高为 42%。}
retired_params: [most_sum]
let:
  all_in_turn: pipes_in_turn and work_ratio_sum >= least_sum
  # With one buffer in L1, MTE1 and FixPipe still run beside the Cube unit. Only the loads wait for it.
  loads_and_cube_in_turn: >-
    surely(not mixed and work_ratio <= max(mte2_ratio, mac_ratio) and min(mte2_ratio, mac_ratio) >= computing
    and least_sum <= mte2_ratio + mac_ratio <= 1)
applies: explained_by_part and worth_tuning
# Loads and stores share the memory, so overlapping only those two wins nothing.
when: top_ratio < busy and (all_in_turn or loads_and_cube_in_turn) and compute_ratio >= computing
saving_us:
  # What the other pipes do while the busiest one rests.
  - {grounds: pipes-in-turn, us: "min(headroom_us, running_us * min(work_ratio_sum - work_ratio, 1 - top_ratio, most_gain))", when: pipes_in_turn and not tiny}
  - {grounds: pipes-in-turn, us: "min(headroom_us, running_us * min(mte2_ratio, mac_ratio, most_gain))", when: not tiny}
max_severity: medium
explains: [idle-pipes, tag:plain]
message:
  en: The busiest pipe works {{ top_ratio | percent }} of the time, and {% if pipes_in_turn %}transfers and computation add up to {{ work_ratio_sum | percent }}{% else %}loads and the Cube unit add up to {{ (mte2_ratio + mac_ratio) | percent }}{% endif %}, so they may be taking turns.
  zh: 最忙的流水仅占 {{ top_ratio | percent }}，{% if pipes_in_turn %}搬运和计算合计 {{ work_ratio_sum | percent }}{% else %}搬入和 Cube 计算合计 {{ (mte2_ratio + mac_ratio) | percent }}{% endif %}，很可能在串行执行。
why:
  en: With one buffer, the next load waits until the computation has finished with it. With two, the kernel takes little longer than its busiest pipe.
  zh: 只有一块缓冲区时，下一次搬入必须等计算结束；有两块时，总耗时可接近最忙流水的耗时。
fix:
  - reader: author
    en: |
      Double-buffer the tiles, and give the result a buffer of its own.

      ```cpp
      pipe.InitBuffer(inQueue, 2, tileBytes);  // before: 1
      pipe.InitBuffer(outQueue, 2, tileBytes);
      ```

      - Both copies must fit in UB, or in L1 for a matrix product, and each core needs several tiles for this to help.
    zh: |
      为分块开启双缓冲，并为结果单独分配缓冲区。

      ```cpp
      pipe.InitBuffer(inQueue, 2, tileBytes);  // 修改前：1
      pipe.InitBuffer(outQueue, 2, tileBytes);
      ```

      - 两份缓冲区都须放得进 UB（矩阵乘为 L1），且每个核要处理多个分块才有效果。
  - reader: author
    needs: [Triton]
    en: "- Triton: loop over tiles inside the kernel, and set `multibuffer=True`, which is off by default on the 950."
    zh: "- Triton：在算子内部循环处理分块，并设置 `multibuffer=True`（950 上默认关闭）。"
  - reader: author
    needs: [TileLang]
    en: "- TileLang: use `T.Pipelined`."
    zh: "- TileLang：使用 `T.Pipelined`。"
  - other-call
  - reader: caller
    en: Make fewer and larger calls, so that each core has several tiles whose transfers and computation can overlap.
    zh: 减少调用次数、增大每次的规模，使每个核有多个分块，搬运和计算才能并行。
  - library-last
source: Insufficient parallelism in Zhou et al., doi 10.1145/3676641.3716243. The thresholds are ours.
tags: [overlap]
seen_in: real
tests:
  - {name: one buffer, given: {duration_us: 100, mte2_ratio: 0.45, vec_ratio: 0.3, mte3_ratio: 0.2, scalar_ratio: 0.1}, fires: true, severity: medium, saving_us: 45}
  - {name: a product with one buffer, given: {duration_us: 100, mac_ratio: 0.19, mte1_ratio: 0.09, mte2_ratio: 0.58, fixpipe_ratio: 0.04, scalar_ratio: 0.04}, fires: true, saving_us: 32}
  - {name: only its loads wait for the Cube unit, given: {duration_us: 100, aic_mac_ratio: 0.34, aic_mte1_ratio: 0.23, aic_mte2_ratio: 0.61, aic_fixpipe_ratio: 0.2, aic_scalar_ratio: 0.1}, fires: true, saving_us: 34, says: 95%}
  - {name: its loads run beside the Cube unit, given: {duration_us: 100, aic_mac_ratio: 0.6, aic_mte1_ratio: 0.4, aic_mte2_ratio: 0.7, aic_fixpipe_ratio: 0.2, aic_scalar_ratio: 0.1}, fires: false}
  - {name: a copy has nothing to overlap, given: {duration_us: 100, mte2_ratio: 0.65, vec_ratio: 0.05, mte3_ratio: 0.3, scalar_ratio: 0.1}, fires: false}
  - {name: they overlap, given: {duration_us: 100, mte2_ratio: 0.6, vec_ratio: 0.6, mte3_ratio: 0.4, scalar_ratio: 0.1}, fires: false}
  - {name: no pipe ratios, given: {duration_us: 100}, fires: unknown}
