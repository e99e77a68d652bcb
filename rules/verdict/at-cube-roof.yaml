id: at-cube-roof
title: {en: It runs at the Cube roof, zh: 已达到 Cube 算力上限}
part: cube
applies: runs_on == 'ai_core' and not tiny and possibly(mac_ratio > 0)
when: at_cube_roof
severity: info
explains: [small-transfers, same-address-contention, l2-thrash, core-imbalance, too-many-blocks, mix-half-vector-cores,
  tag:general, tag:overlap, tag:counter-detail, tag:plain]
message:
  en: >-
    {% if cube_busy_share %}The chip's Cube units are busy for {{ cube_busy_share | percent }} of its {{ duration_us | duration }}.{% else %}It
    reaches {{ achieved_tflops | number }} of {{ peak_tflops | number }} TFLOPS.{% endif %}
  zh: >-
    {% if cube_busy_share %}在 {{ duration_us | duration }} 的耗时中，全芯片的 Cube 单元有 {{ cube_busy_share | percent }} 的时间在计算。{% else %}实际算力
    {{ achieved_tflops | number }} TFLOPS，峰值 {{ peak_tflops | number }} TFLOPS。{% endif %}
why:
  en: >-
    Loads and scalar work hide under the Cube unit here, however high their ratios. Where the shapes do not give the useful work,
    padding counts as work too: declare the kernel's cost to have that checked.
  zh: 此时搬运和 Scalar 的占比再高，也都被 Cube 计算掩盖。如果无法由 Shape 得出有效运算量，就无法区分补齐带来的无效计算；声明该算子的计算量后即可检查。
fix:
  - en: |
      Only less arithmetic will help: lower the precision or skip work.

      - int8 runs at twice the fp16 rate on most chips. Check the accuracy.
      - Causal attention can skip the blocks that are masked.
    zh: |
      只有减少运算量才有效：降低精度或跳过不必要的计算。

      - 多数芯片上 int8 的算力是 fp16 的两倍；请验证精度。
      - 因果 Attention 可以跳过被掩码的分块。
  - reader: caller
    framework: torch_npu
    needs: [npu_quant_matmul]
    en: "- PyTorch: `torch_npu.npu_quant_matmul` multiplies in int8."
    zh: "- PyTorch：`torch_npu.npu_quant_matmul` 以 int8 做矩阵乘。"
source: msprof op calls 0.8 of a roof bound, and msmodeling plans with 0.7 of the Cube peak. The flag `at_cube_roof` holds the thresholds.
seen_in: real
tests:
  - {name: a tuned product, given: {duration_us: 4000, mac_ratio: 0.86, cube_occupancy: 0.9}, fires: true, severity: info, says: "77"}
  - {name: by shapes alone, given: {duration_us: 4000, cost_quality: exact, floor_bound: cube, launch_us: 5, compute_floor_us: 3000, floor_us: 3005, achieved_tflops: 270, peak_tflops: 360}, fires: true, says: TFLOPS}
  - {name: one busy core of 24, given: {duration_us: 4000, mac_ratio: 0.95, cube_occupancy: 0.04}, fires: false}
  - {name: busy with padding, given: {duration_us: 4000, family: matmul, cost_quality: exact, cube_cores: 24, mac_ratio: 0.9, cube_occupancy: 1, achieved_tflops: 40, peak_tflops: 360}, fires: false}
  - {name: busy with fp32, given: {duration_us: 4000, mac_ratio: 0.9, cube_occupancy: 1, input_dtypes: FLOAT;FLOAT, hf32: false}, fires: false}
  - {name: neither ratios nor shapes, given: {duration_us: 4000}, fires: unknown}
