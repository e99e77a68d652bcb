id: mac-ratio-low
scope: [kernel, core]
title: {en: The Cube unit is idle most of the time, zh: Cube 单元大部分时间空闲}
part: cube
part_us: {kernel: cube_part_us}
# msprof exports three decimals. Less than the last of them is a stray cycle on an idle cube core.
params:
  busy: {value: 0.5, en: It fires under this Cube ratio., zh: Cube 占比低于该值时触发。}
  cube_work: {value: 0.001, en: "A kernel with a lower Cube ratio does not use the Cube unit, and is not judged.", zh: Cube 占比低于该值的算子未使用 Cube，不做判断。}
applies:
  kernel: runs_on == 'ai_core' and mac_ratio >= cube_work
  core: sampled and mac_ratio >= cube_work
when: mac_ratio < busy
saving_us:
  kernel:
    - {grounds: floor, us: "min(gap_us, running_us * (1 - max(mac_ratio / busy, compute_ratio)))", when: loses_time}
max_severity: {kernel: "'info' if waits_for_peers else 'medium' if grounds != 'none' else 'low'", core: low}
settled_by: [roofline]
message:
  en: >-
    The Cube unit is busy {{ mac_ratio | percent }} of the time{% if limiting_pipe and limiting_pipe != 'mac' and not (mixed and limiting_pipe == 'scalar') %};
    the busiest pipe is {{ limiting_pipe | pipe }} at {{ limiting_ratio | percent }}{% endif %}.{% if
    duration_us >= tiny_us and limiting_pipe == 'mte2' and not target_us %} No floor is known, so its bytes may set that time.{% endif %}
  zh: >-
    Cube 单元仅 {{ mac_ratio | percent }} 的时间在计算{% if limiting_pipe and limiting_pipe != 'mac' and not (mixed and limiting_pipe == 'scalar') %}；最忙的流水是
    {{ limiting_pipe | pipe }}，占 {{ limiting_ratio | percent }}{% endif %}。{% if
    duration_us >= tiny_us and limiting_pipe == 'mte2' and not target_us %}理论下限未知，耗时可能由搬运量决定。{% endif %}
why:
  en: >-
    A tuned large matrix product keeps the Cube unit about 85% busy. A small or skinny one cannot, because launch cost or the
    weights' bytes set its time. The saving is what reaching the threshold would gain, limited by the floor.
  zh: 充分调优的大矩阵乘可使 Cube 单元约 85% 的时间在计算。小矩阵或窄矩阵做不到，因为耗时取决于启动开销或权重的搬运量。收益按占比提升到阈值估算，且不超过与理论下限的差距。
fix:
  - only-polls
  - reader: author
    en: Give the Cube unit more work for each byte loaded, with larger tiles or a larger batch.
    zh: 加大分块或 Batch，让搬入的每个字节参与更多 Cube 计算。
  - reader: author
    needs: [SetFixSplit]
    en: "- Ascend C: start from `tiling.SetFixSplit(128, 256, -1)`."
    zh: "- Ascend C：从 `tiling.SetFixSplit(128, 256, -1)` 开始调整。"
  - reader: author
    needs: [Triton]
    en: "- Triton: give `tl.dot` blocks of 128 x 256, in multiples of 16."
    zh: "- Triton：`tl.dot` 的分块取 128 x 256 左右，且为 16 的整数倍。"
  - larger-product
  - reader: caller
    framework: torch_npu
    needs: [npu_grouped_matmul]
    en: "- PyTorch: merge small products into one `torch.bmm` or `torch_npu.npu_grouped_matmul`."
    zh: "- PyTorch：把多个小矩阵乘合并为一次 `torch.bmm` 或 `torch_npu.npu_grouped_matmul`。"
source: Ours. msprof's own advice asks for 0.8, which many tuned products miss.
tags: [plain]
always_shown: true
seen_in: real
tests:
  - {name: no floor, given: {duration_us: 100, mac_ratio: 0.1, mte2_ratio: 0.9}, fires: true, severity: low, grounds: none, says: MTE2 at 90%. No floor}
  - {name: a floor shows the loss, given: {duration_us: 100, mac_ratio: 0.1, mte2_ratio: 0.9, memory_floor_us: 25, floor_us: 30}, fires: true, severity: medium, saving_us: 70}
  - {name: a sampled core, scope: core, given: {mac_ratio: 0.2, mte2_ratio: 0.7}, fires: true, severity: low}
  - {name: at the threshold, given: {duration_us: 100, mac_ratio: 0.5}, fires: false}
  - {name: a vector kernel, given: {duration_us: 100, mac_ratio: 0, vec_ratio: 0.4}, fires: false}
  - {name: no pipe ratios, given: {duration_us: 100}, fires: unknown}
