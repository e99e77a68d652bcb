id: fp32-activations
scope: family
title: {en: Activations are fp32 between 16-bit matmuls, zh: 16 位矩阵乘之间的激活值使用了 fp32}
params:
  much: {value: 0.1, en: The least share of compute time in fp32 element-wise kernels., zh: fp32 逐元素算子占计算总耗时比例的下限。}
  half: {value: 0.5, en: The least share of matrix time that is in 16 bits or fewer., zh: 矩阵运算中使用 16 位及更低精度的耗时比例的下限。}
applies: family == 'fp32-elementwise' and incidental
# Without data types the family is empty, which proves nothing.
when: recurring_share >= much if half_matmul_share >= half else false
saving_us:
  - grounds: traffic
    us: duration_us * recurring_share / share / 2
max_severity: low
message:
  en: >-
    Element-wise kernels on fp32 take {{ share | percent }} of compute time, most of all {{ largest_operator }}, while
    {{ half_matmul_share | percent }} of matrix time is in 16 bits or fewer.
  zh: >-
    fp32 逐元素算子占计算耗时的 {{ share | percent }}（{{ largest_operator }} 最多），而矩阵运算有 {{ half_matmul_share | percent }}
    的耗时使用不超过 16 位的数据类型。
why:
  en: Element-wise kernels are bound by memory, so twice the bytes take twice the time. The next matmul rounds to 16 bits anyway.
  zh: 逐元素算子受限于访存带宽，数据量翻倍则耗时翻倍；而下一个矩阵乘仍会把结果舍入到 16 位。
fix:
  - en: |
      Store activations in a 16-bit type, and check the accuracy afterwards. One fp32 operand makes the result fp32, and all that follows.

      ```python
      h = h * cos.to(h.dtype)  # before: h * cos
      ```
    zh: |
      激活值改用 16 位类型存储，修改后请验证精度。只要有一个 fp32 操作数，结果及后续计算都会变成 fp32。

      ```python
      h = h * cos.to(h.dtype)  # 修改前：h * cos
      ```
  - framework: torch_npu
    needs: [npu_add_rms_norm]
    en: Where fp32 arithmetic matters, use an operator that widens in UB, such as PyTorch's `torch_npu.npu_add_rms_norm`.
    zh: 确需 fp32 计算精度时，使用在 UB 内提升精度的算子，如 PyTorch 的 `torch_npu.npu_add_rms_norm`。
source: Ours.
seen_in: synthetic
tests:
  - {name: an fp32 residual stream, given: {family: fp32-elementwise, calls: 100, duration_us: 60, share: 0.2, recurring_share: 0.2, half_matmul_share: 1, largest_operator: Add, profile_operators: 20}, fires: true, severity: low, saving_us: 3000, says: Add}
  - {name: an fp32 model, given: {family: fp32-elementwise, duration_us: 60, share: 0.2, recurring_share: 0.2, half_matmul_share: 0, profile_operators: 20}, fires: false}
  - {name: a little fp32, given: {family: fp32-elementwise, duration_us: 60, share: 0.04, recurring_share: 0.04, half_matmul_share: 1, profile_operators: 20}, fires: false}
  - {name: no data types, given: {family: fp32-elementwise, share: 0, recurring_share: 0, profile_operators: 20}, fires: unknown}
