id: ub-bank-conflict
scope: [kernel, core]
title: {en: Vector instructions stall on UB bank conflicts, zh: UB bank 冲突阻塞 Vector 指令}
params:
  stalled: {value: 0.1, en: The least share of the time in bank conflicts., zh: Bank 冲突耗时占比的下限。}
applies: {kernel: "runs_on == 'ai_core'", core: sampled}
when: vec_bank_cflt_ratio >= stalled and possibly(vec_ratio >= top_ratio)
saving_us: {kernel: "min(compute_headroom_us, on_core_us * min(vec_bank_cflt_ratio, coalesce(vec_ratio - next_ratio, 1)))"}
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
  en: |
    Shift the buffers so that an instruction's source and destination lie in different banks.

    ```cpp
    pipe.InitBuffer(xQueue, 1, tileBytes + 256);  // before: tileBytes
    ```
  zh: |
    错开缓冲区地址，使同一条指令的源和目的位于不同的 bank。

    ```cpp
    pipe.InitBuffer(xQueue, 1, tileBytes + 256);  // 修改前：tileBytes
    ```
source: msprof warns from 0.04 and Ascend/agent-skills from 0.1, which we follow. The guard is ours.
tags: [counter-detail]
seen_in: synthetic
tests:
  - {name: on the critical pipe, given: {duration_us: 100, vec_bank_cflt_ratio: 0.3, vec_ratio: 0.9, mte2_ratio: 0.4, scalar_ratio: 0.1}, fires: true, severity: medium, saving_us: 30}
  - {name: without pipe ratios, given: {duration_us: 100, vec_bank_cflt_ratio: 0.3}, fires: true, severity: low}
  - {name: a sampled core, scope: core, given: {vec_bank_cflt_ratio: 0.3}, fires: true, severity: low}
  - {name: hidden under loads, given: {duration_us: 151, vec_bank_cflt_ratio: 0.29, vec_ratio: 0.35, mte2_ratio: 0.83, scalar_ratio: 0.05}, fires: false}
  - {name: not captured, given: {duration_us: 100}, fires: unknown}
