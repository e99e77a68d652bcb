id: scalar-ub-access
scope: [kernel, core]
title: {en: The Scalar unit reads and writes UB element by element, zh: Scalar 单元在逐元素读写 UB}
# An access counts as 16 B, so 1 GiB/s is about one in 25 cycles.
params:
  busy_bw: {value: 1, en: The least bandwidth of the Scalar unit on UB., zh: Scalar 访问 UB 的带宽下限。}
  of_vector: {value: 0.1, en: "The same, as a share of the Vector unit's.", zh: 同上，以占 Vector 访问带宽的比例计。}
let:
  scalar_bw: ub_read_bw_scalar + ub_write_bw_scalar
  vector_bw: coalesce(ub_read_bw_vector + ub_write_bw_vector, 0)
applies: {kernel: "runs_on == 'ai_core' and not waits_for_peers", core: sampled}
when: scalar_bw >= busy_bw and scalar_bw >= of_vector * vector_bw
saving_us: {kernel: "min(headroom_us, on_core_us * (issue_ratio - work_ratio))"}
max_severity: low
message:
  en: The Scalar unit reads UB at {{ ub_read_bw_scalar | number }} GiB/s and writes it at {{ ub_write_bw_scalar | number }}.
  zh: Scalar 单元读 UB 的带宽为 {{ ub_read_bw_scalar | number }} GiB/s，写 UB 为 {{ ub_write_bw_scalar | number }} GiB/s。
why:
  en: Each access moves one element, and reading a vector result makes the Scalar unit wait for the Vector unit, so nothing else is issued meanwhile.
  zh: 每次访问只处理一个元素；读取 Vector 的结果时 Scalar 还必须等待 Vector 完成，期间无法发射其他指令。
fix:
  en: |
    Keep values in tensors: `Brcb` or `Broadcast` in place of `GetValue`, and `Duplicate` or `CreateVecIndex` in place of `SetValue`.

    `msprof --aic-metrics=PipeUtilization` shows how much time is at stake.
  zh: |
    让数据留在张量中：用 `Brcb` 或 `Broadcast` 代替 `GetValue`，用 `Duplicate` 或 `CreateVecIndex` 代替 `SetValue`。

    用 `msprof --aic-metrics=PipeUtilization` 可以看到这部分的耗时。
source: Ours.
tags: [counter-detail]
seen_in: synthetic
tests:
  - {name: an element loop, given: {duration_us: 100, ub_read_bw_scalar: 2, ub_write_bw_scalar: 1, ub_read_bw_vector: 1, ub_write_bw_vector: 1, scalar_ratio: 0.7, vec_ratio: 0.2}, fires: true, severity: low, saving_us: 50}
  - {name: a sampled core, scope: core, given: {ub_read_bw_scalar: 2, ub_write_bw_scalar: 1}, fires: true}
  - {name: one value a row, given: {duration_us: 100, ub_read_bw_scalar: 0.003, ub_write_bw_scalar: 0.018, ub_read_bw_vector: 21, ub_write_bw_vector: 15}, fires: false}
  - {name: not captured, given: {duration_us: 100}, fires: unknown}
