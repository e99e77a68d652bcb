id: fp32-heavy-vector
scope: [kernel, core]
title: {en: Vector time goes into fp32 instructions, zh: Vector 耗时主要花在 fp32 指令上}
part: vector
part_us: {kernel: working_us * vec_fp32_ratio}
params:
  busy: {value: 0.5, en: The least share of the time in fp32 vector instructions., zh: fp32 向量指令耗时占比的下限。}
applies: {kernel: "runs_on == 'ai_core' and not waits_for_peers", core: sampled}
when: vec_fp32_ratio >= busy
severity: {kernel: "'info' if surely(at_roof) else 'low'", core: low}
settled_by: [pipe]
message:
  en: "{{ vec_fp32_ratio | percent }} of all cycles run vector instructions that are counted as fp32."
  zh: "{{ vec_fp32_ratio | percent }} 的 cycle 在执行计为 fp32 的 Vector 指令。"
why:
  en: >-
    A repeat handles 64 fp32 elements or 128 in fp16. Sums, norms and bf16 data usually need fp32. On A2, a capture of a whole
    program counts some fp16 instructions here too.
  zh: 一次迭代可处理 64 个 fp32 或 128 个 fp16 元素。求和、归一化和 bf16 数据通常需要 fp32。在 A2 上采集整个程序时，部分 fp16 指令也会计入此项。
fix:
  - reader: author
    en: Where accuracy allows, do the element-wise steps in `half` and `Cast` to `float` only to accumulate.
    zh: 精度允许时，逐元素计算使用 `half`，只在累加时 `Cast` 为 `float`。
  - reader: author
    needs: [Triton]
    en: In Triton, move `.to(tl.float32)` from the load to the reduction.
    zh: Triton 中把 `.to(tl.float32)` 从搬入处移到归约处。
  - reader: caller
    en: Pass float16 where its range and accuracy are enough, since the library computes bf16 and fp32 data in fp32.
    zh: 数值范围和精度足够时传入 float16，因为算子库对 bf16 和 fp32 数据都按 fp32 计算。
source: The threshold is ours. The rates are from the Ascend C guide.
tags: [counter-detail]
seen_in: real
tests:
  - {name: mostly fp32, given: {duration_us: 100, vec_fp32_ratio: 0.7}, fires: true, severity: low, grounds: none}
  - {name: a sampled core, scope: core, given: {vec_fp32_ratio: 0.6}, fires: true}
  - {name: a streaming optimiser, given: {duration_us: 100, vec_fp32_ratio: 0.2}, fires: false}
  - {name: not captured, given: {duration_us: 100}, fires: unknown}
