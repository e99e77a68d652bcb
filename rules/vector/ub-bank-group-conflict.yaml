id: ub-bank-group-conflict
scope: [kernel, core]
title: {en: Vector instructions stall on UB bank-group conflicts, zh: UB bank group 冲突阻塞 Vector 指令}
part: vector
part_us: {kernel: vector_part_us}
params:
  stalled: {value: 0.1, en: The least share of the time in bank group conflicts., zh: Bank Group 冲突耗时占比的下限。}
applies:
  kernel: runs_on == 'ai_core' and not waits_for_peers and possibly(chip_family not in ['310B', '950'])
  core: sampled and possibly(chip_family not in ['310B', '950'])
when: vec_bankgroup_cflt_ratio >= stalled and possibly(vec_ratio >= top_ratio)
saving_us:
  kernel:
    - {grounds: counter, us: "min(compute_headroom_us, running_us * min(vec_bankgroup_cflt_ratio, coalesce(vec_ratio - next_ratio, 1)))"}
max_severity: "'medium' if present(vec_ratio) else 'low'"
explains: [slow-vector, vector-bound]
message:
  en: Bank-group conflicts stall {{ vec_bankgroup_cflt_ratio | percent }} of all cycles.
  zh: bank group 冲突阻塞了 {{ vec_bankgroup_cflt_ratio | percent }} 的 cycle。
why:
  en: >-
    UB has 16 bank groups, and each serves one block of 32 B a cycle. With a block stride that is a multiple of 16, all eight blocks
    of a repeat fall in one group.
  zh: UB 有 16 个 bank group，每个 cycle 各自只能访问一个 32 B 的 DataBlock。块间隔为 16 的倍数时，一次迭代的 8 个 DataBlock 会全部落在同一个 bank group。
fix:
  - reader: author
    en: |
      Pad each row in UB by one block of 32 B, so that the block stride is odd. Enlarge the buffer, and skip the padding when you store it.

      ```cpp
      params.dstBlkStride = 145;  // before: 144
      ```
    zh: |
      在 UB 中为每行多留一个 32 B 的块，使块步长为奇数。缓冲区须相应加大，搬出时跳过这些填充。

      ```cpp
      params.dstBlkStride = 145;  // 修改前：144
      ```
  - reader: caller
    en: "Avoid strided access inside the kernel: work along the last axis, or try a length that is not a multiple of 512 B."
    zh: 避免算子内部的跨步访问：沿最后一维计算，或尝试不是 512 B 整数倍的长度。
  - library-last
source: Ascend/agent-skills warns from 0.1. The guard is ours.
tags: [counter-detail]
seen_in: synthetic
tests:
  - {name: on the critical pipe, given: {duration_us: 100, vec_bankgroup_cflt_ratio: 0.6, vec_ratio: 0.9, mte2_ratio: 0.5, scalar_ratio: 0.1}, fires: true, severity: medium, saving_us: 40}
  - {name: a sampled core, scope: core, given: {vec_bankgroup_cflt_ratio: 0.3}, fires: true, severity: low}
  - {name: hidden under loads, given: {duration_us: 269, vec_bankgroup_cflt_ratio: 0.18, vec_ratio: 0.49, mte2_ratio: 0.92, scalar_ratio: 0.2}, fires: false}
  - {name: a chip that does not count them, given: {duration_us: 100, chip_family: "950"}, fires: false}
  - {name: not captured, given: {duration_us: 100}, fires: unknown}
