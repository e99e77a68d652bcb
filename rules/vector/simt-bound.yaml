id: simt-bound
title: {en: SIMT threads take the time, zh: 耗时主要在 SIMT 线程中}
part: vector
part_us: vector_part_us
let:
  leads: main_part == 'vector'
applies: explained_by_part and possibly(chip_family == '950')
when: (leads or shows_lesser_parts and busiest_unit == 'vector') and simt
saving_us:
  - {grounds: floor, us: duration_us - target_us, when: leads and loses_time}
  - {grounds: traffic, us: duration_us - moved_floor_us, when: leads and loses_time}
max_severity:
  - {level: high, when: slow_by_work and leads}
  - {level: medium, when: "worth_tuning and grounds != 'none'"}
  - {level: low}
doubt: work_in_doubt
settled_by: [roofline]
explains: [tag:plain]
message:
  en: >-
    The Vector unit is reported as {{ vec_ratio | percent }} busy{% if transfer_share == 0 %} with no MTE work{% endif %}, as a SIMT kernel
    does. That includes its threads' loads and stores, so it says nothing of arithmetic.{% if loses_time %} Its work needs {{ work_us | duration }}.{% endif %}
  zh: >-
    Vector 占比为 {{ vec_ratio | percent }}{% if transfer_share == 0 %}且没有 MTE 搬运{% endif %}，符合 SIMT 算子的特征。其中包含线程自身的访存，因此不能说明计算量大。{% if loses_time %}按工作量只需 {{ work_us | duration }}。{% endif %}
why:
  en: >-
    SIMT threads reach global memory through a data cache, and wait for it inside the Vector unit. A vendor's sample went from 812
    to 463 us once MTE2 staged its data in UB, and a transpose from 36 to 12 us once neighbouring threads wrote neighbouring addresses.
  zh: SIMT 线程经由 Data Cache 访问 GM，等待时间计入 Vector 单元。某官方样例改用 MTE2 把数据先搬入 UB 后，耗时从 812 us 降到 463 us；某转置样例改为相邻线程写相邻地址后，从 36 us 降到 12 us。
fix:
  - reader: author
    needs: [SIMT]
    en: |
      Let neighbouring SIMT threads touch neighbouring addresses, or stage the data in UB with `DataCopy` and let the threads work there.

      - Move regular arithmetic to SIMD vector instructions, and keep the threads for irregular addresses and branches.
      - Combine results in UB before an atomic update of global memory.
      - Launch one block on each vector core, and loop over the data inside it.
    zh: |
      让相邻的 SIMT 线程访问相邻的地址，或先用 `DataCopy` 把数据搬入 UB，再由线程在 UB 上计算。

      - 规则的运算交给 SIMD 向量指令，线程只处理不规则的地址和分支。
      - 先在 UB 中合并结果，再对 Global Memory 做原子更新。
      - 每个 Vector 核启动一个 Block，在其内部循环处理数据。
  - other-call
  - reader: caller
    needs: [SIMT]
    en: Pass contiguous tensors, and sorted indices where their order is free, so that neighbouring SIMT threads touch neighbouring addresses.
    zh: 传入连续的张量；索引顺序无关紧要时先排序，使相邻的 SIMT 线程访问相邻的地址。
source: Ours, after the simd_simt_high_performance and matrix_transpose_practice samples in asc-devkit.
tags: [general]
seen_in: real
tests:
  - {name: threads read global memory, given: {chip_family: "950", duration_us: 812, vec_ratio: 0.999, mte2_ratio: 0, mte3_ratio: 0, scalar_ratio: 0.001}, fires: true, severity: low, grounds: none, says: no MTE work}
  - {name: the arithmetic group counts them, given: {chip_family: "950", duration_us: 812, vec_ratio: 0.9, vec_simt_vf_ratio: 0.85, mte2_ratio: 0.3, scalar_ratio: 0.01}, fires: true}
  - {name: vector code on data that MTE2 loads, given: {chip_family: "950", duration_us: 812, vec_ratio: 0.95, mte2_ratio: 0.3, scalar_ratio: 0.01}, fires: false}
  - {name: a chip without SIMT, given: {chip_family: A2, duration_us: 812, vec_ratio: 0.999, mte2_ratio: 0, scalar_ratio: 0.001}, fires: false}
  - {name: no pipe ratios, given: {chip_family: "950", duration_us: 812, simt: true}, fires: unknown}
