id: matrix-unit-unused
scope: cpu
title: {en: The matrix unit (SME) is not used, zh: 未使用矩阵单元（SME）}
params:
  float_work: {value: 0.1, en: The least share of floating-point and vector instructions., zh: 浮点与向量指令占比的下限。}
let:
  known_to_have_sme: surely(matches(cpu_model, '*72F8*'))
applies: not cpu_lacks_sme
when: cpu_sme == 0 and cpu_float_or_vector >= float_work
severity:
  - {level: medium, when: known_to_have_sme and not cpu_doubtful}
  - {level: low, when: known_to_have_sme or not cpu_doubtful}
  - {level: info}
message:
  en: >-
    SME is 0.00% of the instructions, while {{ cpu_float_or_vector | percent }} are scalar floating point, NEON or SVE.
  zh: SME 指令占比为 0.00%，而标量浮点、NEON 和 SVE 指令共占 {{ cpu_float_or_vector | percent }}。
why:
  en: |
    With 64-byte streaming vectors, one SME outer product does 256 fp32 multiply-adds, against 16 for an SVE instruction. Matrix products that stay on the vector or scalar units leave most of the CPU's arithmetic idle.

    The report cannot tell whether the program has matrix products at all. Where you know that it does, raise this rule to `high` in the configuration. It is one level lower on a CPU that is not known to have SME.
  zh: |
    在 64 字节的流式向量下，一条 SME 外积指令完成 256 次 fp32 乘加，而一条 SVE 指令只有 16 次。矩阵乘留在向量或标量单元上，CPU 的大部分算力就被闲置。

    报告无法说明程序中是否有矩阵乘。如果确定有，可在配置中把本规则提升为 `high`。无法确认处理器支持 SME 时，级别降低一级。
fix:
  en: |
    Call a BLAS that is built for SME, or compile the matrix loops with BiSheng 4.0 or later and `-mcpu=hip11`.

    Check first that `lscpu` lists the `sme` flag.
  zh: |
    改用支持 SME 的 BLAS 库，或使用毕昇编译器 4.0 及以上版本并指定 `-mcpu=hip11` 编译矩阵循环。

    请先确认 `lscpu` 的输出中有 `sme` 标志。
source: The metric is the one that the Kunpeng DevKit documentation names for the matrix unit. The threshold is ours.
seen_in: synthetic
tests:
  - {name: SVE does all the work, given: {cpu_model: Kunpeng 920 72F8, cpu_sme: 0, cpu_scalar_float: 0.02, cpu_simd: 0, cpu_sve: 0.3}, fires: true, severity: medium, says: 32%}
  - {name: a CPU that may lack SME, given: {cpu_sme: 0, cpu_scalar_float: 0.1, cpu_simd: 0, cpu_sve: 0}, fires: true, severity: low}
  - {name: a short run, given: {cpu_model: Kunpeng 920 72F8, cpu_elapsed_us: 300000, cpu_sme: 0, cpu_scalar_float: 0.2, cpu_simd: 0, cpu_sve: 0}, fires: true, severity: low}
  - {name: light use is use, given: {cpu_sme: 0.003, cpu_scalar_float: 0.02, cpu_simd: 0, cpu_sve: 0.3}, fires: false}
  - {name: integer code, given: {cpu_sme: 0, cpu_scalar_float: 0.01, cpu_simd: 0.02, cpu_sve: 0}, fires: false}
  - {name: a CPU without SME, given: {cpu_model: Kunpeng 920 7260, cpu_sme: 0, cpu_scalar_float: 0.2, cpu_simd: 0.2, cpu_sve: 0}, fires: false}
  - {name: a missing row is not zero, given: {cpu_scalar_float: 0.2, cpu_simd: 0, cpu_sve: 0.3}, fires: unknown}
