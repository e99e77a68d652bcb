id: vector-bound
title: {en: The Vector unit sets the pace, zh: Vector 计算是瓶颈}
params:
  busy: {value: 0.8, en: The least Vector ratio., zh: Vector 占比的下限。}
applies: tunable and not surely(mixed and uses_cube)
when: vec_ratio >= max(busy, top_ratio)
saving_us: min(compute_headroom_us, on_core_us * (1 - next_ratio))
max_severity: low
message:
  en: The Vector unit is busy {{ vec_ratio | percent }} of the time, and the next pipe {{ next_ratio | percent }}.
  zh: Vector 单元 {{ vec_ratio | percent }} 的时间在工作，次忙的流水占 {{ next_ratio | percent }}。
why:
  en: The kernel may be as fast as its algorithm allows. Only fewer or cheaper vector instructions can shorten it.
  zh: 该算子可能已经达到当前算法的极限，只有减少 Vector 指令或改用开销更低的指令才能缩短耗时。
fix:
  en: |
    Use fused and cheaper instructions: `Axpy`, `MulAddDst`, and `Muls` by a reciprocal in place of `Div`.

    Approximations such as `FasterGelu` trade accuracy for time. A long sum or scan can run on the Cube unit as a product with a
    constant matrix.
  zh: |
    改用融合指令和低开销指令：`Axpy`、`MulAddDst`，以及用 `Muls` 乘倒数代替 `Div`。

    `FasterGelu` 等近似实现可以用精度换时间。较长的求和或前缀和可以写成与常量矩阵相乘，交给 Cube 单元。
source: msprof calls any pipe bound from 0.8.
seen_in: real
tests:
  - {name: a long chain of vector work, given: {duration_us: 100, vec_ratio: 0.92, scalar_ratio: 0.2, mte2_ratio: 0.01}, fires: true, severity: low, saving_us: 80}
  - {name: loads lead, given: {duration_us: 100, vec_ratio: 0.82, scalar_ratio: 0.2, mte2_ratio: 0.95}, fires: false}
  - {name: no pipe ratios, given: {duration_us: 100}, fires: unknown}
