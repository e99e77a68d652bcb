id: cpu-scalar-float
scope: cpu
title: {en: Floating-point work is not vectorised, zh: 浮点计算未向量化}
params:
  heavy: {value: 0.1, en: Scalar floating point must be above this share of the instructions., zh: 标量浮点指令须高于该比例。}
when: cpu_scalar_float > heavy and cpu_scalar_float > cpu_vector
severity: "'info' if cpu_doubtful else 'low'"
message:
  en: Scalar floating point is {{ cpu_scalar_float | percent }} of the instructions, and all vector instructions are {{ cpu_vector | percent }}.
  zh: 标量浮点指令占 {{ cpu_scalar_float | percent }}，而全部向量指令只占 {{ cpu_vector | percent }}。
why:
  en: A scalar instruction works on one value, where NEON takes four fp32 values and SVE up to sixteen. DevKit counts SVE's loads and stores as vector instructions, so the vector arithmetic is even less than it looks.
  zh: 一条标量指令只处理一个数，NEON 可处理 4 个 fp32，SVE 最多 16 个。DevKit 把 SVE 的访存指令也计入向量指令，所以实际的向量计算比看上去更少。
fix:
  en: |
    Build with `-O3` and the CPU's `-mcpu`, and read why the hot loops were not vectorised.

    Clang and BiSheng say so with `-Rpass-missed=loop-vectorize`, GCC with `-fopt-info-vec-missed`. The usual causes are pointers that may alias, and sums that may not be reordered.
  zh: |
    使用 `-O3` 和对应的 `-mcpu` 编译，并查看热点循环未能向量化的原因。

    Clang 和毕昇编译器使用 `-Rpass-missed=loop-vectorize`，GCC 使用 `-fopt-info-vec-missed`。常见原因是指针可能重叠，以及求和顺序不允许调整。
source: Ours, after FP_Scalar in toplev (andikleen/pmu-tools).
seen_in: synthetic
tests:
  - {name: scalar loops, given: {cpu_scalar_float: 0.25, cpu_vector: 0.02}, fires: true, severity: low, says: 25%}
  - {name: mostly vectorised, given: {cpu_scalar_float: 0.12, cpu_vector: 0.4}, fires: false}
  - {name: at the threshold, given: {cpu_scalar_float: 0.1, cpu_vector: 0}, fires: false}
  - {name: no instruction mix, given: {cpu_retiring: 0.3}, fires: unknown}
