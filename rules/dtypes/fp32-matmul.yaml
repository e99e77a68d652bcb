id: fp32-matmul
title: {en: The Cube unit multiplies in full fp32, zh: Cube 单元在做全精度 fp32 运算}
part: cube
part_us: cube_part_us
params:
  hf32_saving: {value: 0.5, en: The share of the Cube time that HF32 saves., zh: HF32 可节省的 Cube 耗时比例。}
  hf32_saving_950: {value: 0.875, en: The same on a 950., zh: 同上，用于 950。}
applies: tunable and possibly(family in ['matmul', 'convolution', 'attention', 'unknown'])
when: plain_fp32_cube
# HF32 doubles the rate on A2 and A3, and multiplies it by eight on 950. A 16-bit type would halve the transfers too.
saving_us:
  - {grounds: rate, us: "running_us * min(mac_ratio * hf32_saving_950, 1 - transfer_ratio / 2)", when: "chip_family == '950'"}
  - {grounds: rate, us: "running_us * min(mac_ratio * hf32_saving, 1 - transfer_ratio / 2)"}
max_severity: medium
explains: [cube-bound, memory-bound]
message:
  en: The Cube unit is busy {{ mac_ratio | percent }} of the time with fp32 operands, and HF32 is off.
  zh: Cube 单元 {{ mac_ratio | percent }} 的时间在处理 fp32 操作数，且未启用 HF32。
why:
  en: fp32 runs at a quarter of the fp16 rate on A2 and A3, and a sixteenth on 950; HF32 runs at half. Routers and solvers may need the precision.
  zh: fp32 的算力在 A2、A3 上是 fp16 的 1/4，在 950 上是 1/16，而 HF32 为 1/2。路由和求解器等场景可能确实需要这一精度。
fix:
  - en: Multiply in a 16-bit type or, on a chip that has it, in HF32, and check the accuracy.
    zh: 改用 16 位类型做矩阵乘，芯片支持时也可用 HF32；修改后请验证精度。
  - reader: author
    needs: [SetHF32]
    en: "- Ascend C: call `SetHF32(true)` on the `Matmul` object."
    zh: "- Ascend C：对 `Matmul` 对象调用 `SetHF32(true)`。"
  - reader: caller
    framework: torch_npu
    needs: [allow_hf32]
    en: |
      - PyTorch: set `torch.npu.matmul.allow_hf32 = True`, or `torch.npu.conv.allow_hf32` for convolutions. For bf16, use
        `torch.autocast("npu", dtype=torch.bfloat16)`.
    zh: "- PyTorch：设置 `torch.npu.matmul.allow_hf32 = True`，卷积对应 `torch.npu.conv.allow_hf32`。使用 bf16 时，可用 `torch.autocast(\"npu\", dtype=torch.bfloat16)`。"
  - reader: caller
    framework: mindspore
    en: "- MindSpore: `mindspore.amp.auto_mixed_precision` runs the products in 16 bits."
    zh: "- MindSpore：`mindspore.amp.auto_mixed_precision` 可让矩阵乘以 16 位执行。"
source: The rates are from the Ascend C guide. The flag `plain_fp32_cube` holds our threshold.
seen_in: real
tests:
  - {name: a busy fp32 product, given: {duration_us: 100, input_dtypes: FLOAT;FLOAT, hf32: false, mac_ratio: 0.9, mte2_ratio: 0.5}, fires: true, severity: medium, saving_us: 45}
  - {name: HF32 is on, given: {duration_us: 100, input_dtypes: FLOAT;FLOAT, hf32: true, mac_ratio: 0.9}, fires: false}
  - {name: only the bias is fp32, given: {duration_us: 100, input_dtypes: BF16;BF16;FLOAT, hf32: false, mac_ratio: 0.9}, fires: false}
  - {name: bound by loads, given: {duration_us: 100, input_dtypes: FLOAT;FLOAT, hf32: false, mac_ratio: 0.15}, fires: false}
  - {name: no data types, given: {duration_us: 100, mac_ratio: 0.9}, fires: unknown}
