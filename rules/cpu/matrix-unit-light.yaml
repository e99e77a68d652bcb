id: matrix-unit-light
scope: cpu
title: {en: "The matrix unit (SME) is in use, but lightly", zh: 矩阵单元（SME）已启用，但占比较低}
params:
  light: {value: 0.01, en: It fires where SME instructions are under this share., zh: SME 指令低于该比例时触发。}
when: 0 < cpu_sme < light
severity: "'info' if cpu_doubtful else 'low'"
message:
  en: >-
    SME is in use, at {{ cpu_sme | percent }} of the instructions. Scalar floating point, NEON and SVE are {{ cpu_float_or_vector | percent }}.
  zh: SME 已在使用，占指令数的 {{ cpu_sme | percent }}；标量浮点、NEON 和 SVE 指令共占 {{ cpu_float_or_vector | percent }}。
why:
  en: |
    A small share of the instructions can be a large share of the arithmetic, since one outer product does the work of 8 (fp64) to 16 (fp32) SVE instructions. Still, under 1% means that the program spends nearly all its instructions on something else, such as packing operands.
  zh: |
    一条外积指令相当于 8 条（fp64）到 16 条（fp32）SVE 指令，因此很小的指令占比也可能承担了大部分计算。但低于 1% 说明程序的绝大多数指令用在别处，例如数据重排。
fix:
  en: Find the code around the matrix products with `devkit tuner hotspot`, and give SME larger blocks for each packing of the operands.
  zh: 用 `devkit tuner hotspot` 找出矩阵乘周边的热点，并增大分块，让每次数据重排对应更多的 SME 计算。
source: The metric is the one that the Kunpeng DevKit documentation names for the matrix unit. The threshold is ours.
seen_in: published
tests:
  - {name: the documented example, given: {cpu_sme: 0.003, cpu_scalar_float: 0.0066, cpu_simd: 0, cpu_sve: 0.0346}, fires: true, severity: low, says: 0.3%}
  - {name: no use is another rule, given: {cpu_sme: 0}, fires: false}
  - {name: at the threshold, given: {cpu_sme: 0.01}, fires: false}
  - {name: no instruction mix, given: {cpu_retiring: 0.3}, fires: unknown}
