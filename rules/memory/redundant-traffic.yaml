id: redundant-traffic
title: {en: It loads the same data again and again, zh: 同一份数据被反复搬入}
part: transfer
part_us: transfer_part_us
params:
  passes: {value: 2, en: It fires where the kernel loads more than this many times the bytes that it needs., zh: 搬入的数据超过所需字节数的该倍数时触发。}
  row_passes: {value: 3, en: The same for normalisations., zh: 同上，用于归一化算子。}
applies: tunable and possibly(working_side != 'aic' and not mixed) and can_reach_floor
# A row that does not fit in UB costs a normalisation up to three passes.
when: >-
  loaded_bytes / cost_bytes > (row_passes if surely(family == 'norm') else passes)
  and possibly(mte2_ratio >= top_ratio)
saving_us:
  - {grounds: traffic, us: "min(headroom_us, running_us * coalesce(mte2_ratio, 1) * (1 - cost_bytes / loaded_bytes))"}
max_severity: "'medium' if present(mte2_ratio) else 'low'"
explains: [slow-load, transfer-bound, memory-bound, read-heavy-traffic]
message:
  en: It loads {{ loaded_bytes | size }} into UB, though all its tensors together hold {{ cost_bytes | size }}.
  zh: 共向 UB 搬入 {{ loaded_bytes | size }}，而全部张量合计只有 {{ cost_bytes | size }}。
why:
  en: Each further pass over a tensor, and each intermediate that goes out to global memory and back, costs load time that the result does not need.
  zh: 对张量的每一遍重复读取，以及中间结果在 GM 上的每一次往返，都是结果本身并不需要的搬运耗时。
fix:
  - reader: author
    en: |
      Keep broadcast operands and intermediates in UB, and take statistics in one pass.

      - Ascend C: load weights once into a `TBuf`, before the loop over tiles.
    zh: |
      把广播的操作数和中间结果留在 UB 中，统计量在一遍内算完。

      - Ascend C：在分块循环之前，把权重一次性搬入 `TBuf`。
  - reader: author
    needs: [SoftmaxFlashV2]
    en: "- Ascend C: `SoftmaxFlashV2` updates a softmax tile by tile, for rows that do not fit."
    zh: "- Ascend C：一行放不下时，可用 `SoftmaxFlashV2` 逐块更新 Softmax。"
  - reader: author
    needs: [Triton]
    en: "- Triton: move a `tl.load` that does not depend on the loop variable above the loop."
    zh: "- Triton：把与循环变量无关的 `tl.load` 移到循环之前。"
  - reader: caller
    en: Reduce or normalise along the last axis, with rows short enough to fit in UB, so that the library reads them once.
    zh: 沿最后一维做归约或归一化，并让每行短到能放入 UB，这样算子库只需读取一次。
  - library-last
source: Ours.
seen_in: synthetic
tests:
  - {name: four passes, given: {duration_us: 100, gm_to_ub_datas: 40000, cost_quality: exact, cost_bytes: 10240000, memory_floor_us: 8, floor_us: 10, mte2_ratio: 0.8, scalar_ratio: 0.1}, fires: true, severity: medium, saving_us: 60}
  - {name: a long-row norm, given: {duration_us: 100, family: norm, gm_to_ub_datas: 25000, cost_quality: exact, cost_bytes: 10240000, memory_floor_us: 8, floor_us: 10}, fires: false}
  - {name: hidden under vector work, given: {duration_us: 100, gm_to_ub_datas: 40000, cost_quality: exact, cost_bytes: 10240000, memory_floor_us: 8, floor_us: 10, mte2_ratio: 0.4, vec_ratio: 0.9, scalar_ratio: 0.1}, fires: false}
  - {name: no volumes, given: {duration_us: 100, cost_quality: exact, cost_bytes: 10240000, memory_floor_us: 8, floor_us: 10}, fires: unknown}
