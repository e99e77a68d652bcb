id: ub-bank-conflict
scope: [kernel, core]
title: {en: Vector instructions stall on UB bank conflicts, zh: UB bank 冲突阻塞 Vector 指令}
part: vector
part_us: {kernel: vector_part_us}
params:
  stalled: {value: 0.1, en: The least share of the time in bank conflicts., zh: Bank 冲突耗时占比的下限。}
applies: {kernel: "runs_on == 'ai_core' and not waits_for_peers", core: sampled}
when: vec_bank_cflt_ratio >= stalled and possibly(vec_ratio >= top_ratio)
saving_us:
  kernel:
    - {grounds: counter, us: "min(compute_headroom_us, running_us * min(vec_bank_cflt_ratio, coalesce(vec_ratio - next_ratio, 1)))"}
max_severity: "'medium' if present(vec_ratio) else 'low'"
explains: [slow-vector, vector-bound]
message:
  en: Bank conflicts stall {{ vec_bank_cflt_ratio | percent }} of all cycles.
  zh: bank 冲突阻塞了 {{ vec_bank_cflt_ratio | percent }} 的 cycle。
why:
  en: >-
    A bank cannot be read and written in one cycle. The stalls cost time only while Vector is the busiest pipe: removing 41 us of
    them from a vendor sample that was bound by loads saved 7 us.
  zh: 同一个 bank 不能在一个 cycle 内同时读写。只有 Vector 是最忙的流水时，阻塞才会增加耗时：某个受搬运限制的官方样例消除了 41 us 的阻塞，总耗时只减少 7 us。
fix:
  - reader: author
    en: |
      Shift the buffers so that an instruction's source and destination lie in different banks.

      ```cpp
      pipe.InitBuffer(xQueue, 1, tileBytes + 256);  // before: tileBytes
      ```
    zh: |
      错开各缓冲区的地址，使一条指令的源操作数和目的操作数位于不同的 Bank。

      ```cpp
      pipe.InitBuffer(xQueue, 1, tileBytes + 256);  // 修改前：tileBytes
      ```
  - reader: caller
    en: Try another length of the last axis, which decides how the library lays its buffers out.
    zh: 尝试改变最后一维的长度，算子库据此安排各缓冲区的位置。
  - library-last
source: msprof warns from 0.04 and Ascend/agent-skills from 0.1, which we follow. The guard is ours.
tags: [counter-detail]
seen_in: synthetic
tests:
  - {name: on the critical pipe, given: {duration_us: 100, vec_bank_cflt_ratio: 0.3, vec_ratio: 0.9, mte2_ratio: 0.4, scalar_ratio: 0.1}, fires: true, severity: medium, saving_us: 30}
  - {name: without pipe ratios, given: {duration_us: 100, vec_bank_cflt_ratio: 0.3}, fires: true, severity: low}
  - {name: a sampled core, scope: core, given: {vec_bank_cflt_ratio: 0.3}, fires: true, severity: low}
  - {name: hidden under loads, given: {duration_us: 151, vec_bank_cflt_ratio: 0.29, vec_ratio: 0.35, mte2_ratio: 0.83, scalar_ratio: 0.05}, fires: false}
  - {name: not captured, given: {duration_us: 100}, fires: unknown}
