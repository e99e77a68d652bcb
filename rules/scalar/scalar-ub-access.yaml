id: scalar-ub-access
scope: [kernel, core]
title: {en: The Scalar unit reads and writes UB element by element, zh: Scalar 单元在逐元素读写 UB}
part: scalar
part_us: {kernel: scalar_part_us}
# An access counts as 16 B, so 1 GiB/s is about one in 25 cycles.
params:
  busy_bw: {value: 1, en: The least bandwidth of the Scalar unit on UB., zh: Scalar 访问 UB 的带宽下限。}
  of_vector: {value: 0.1, en: "The same, as a share of the Vector unit's.", zh: 同上，以占 Vector 访问带宽的比例计。}
  stalled: {value: 0.2, en: It also fires where UB stalls the Scalar unit for this share of the core time., zh: Scalar 因访问 UB 而阻塞的时间达到核上耗时的该比例时也会触发。}
let:
  scalar_bw: ub_read_bw_scalar + ub_write_bw_scalar
  vector_bw: coalesce(ub_read_bw_vector + ub_write_bw_vector, 0)
applies: {kernel: "runs_on == 'ai_core' and not waits_for_peers", core: sampled}
when: surely(scalar_stall_by_ub_time_us >= stalled * aicore_time_us) or scalar_bw >= busy_bw and scalar_bw >= of_vector * vector_bw
saving_us:
  kernel:
    - {grounds: scalar-work, us: "min(headroom_us, running_us * (issue_ratio - work_ratio))", when: issue_ratio > work_ratio}
max_severity: low
message:
  en: >-
    {% if ub_read_bw_scalar >= 0 and ub_write_bw_scalar >= 0 %}The Scalar unit reads UB at {{ ub_read_bw_scalar | number }} GiB/s and writes it at
    {{ ub_write_bw_scalar | number }}.{% endif %}{% if scalar_stall_by_ub_time_us %} UB stalls the Scalar unit for
    {{ scalar_stall_by_ub_time_us | duration }}.{% endif %}
  zh: >-
    {% if ub_read_bw_scalar >= 0 and ub_write_bw_scalar >= 0 %}Scalar 单元读 UB 的带宽为 {{ ub_read_bw_scalar | number }} GiB/s，写 UB 为
    {{ ub_write_bw_scalar | number }} GiB/s。{% endif %}{% if scalar_stall_by_ub_time_us %}Scalar 因访问 UB 阻塞了 {{ scalar_stall_by_ub_time_us | duration }}。{% endif %}
why:
  en: Each access moves one element, and reading a vector result makes the Scalar unit wait for the Vector unit, so nothing else is issued meanwhile.
  zh: 每次访问只处理一个元素；读取 Vector 的结果时 Scalar 还必须等待 Vector 完成，期间无法发射其他指令。
fix:
  - reader: author
    en: |
      Keep values in tensors, instead of reading them with `GetValue` and writing them with `SetValue`.

      - Fill a tensor with `Duplicate`.
    zh: |
      让数据留在张量中，不要用 `GetValue` 和 `SetValue` 逐个读写。

      - 用 `Duplicate` 填充张量。
  - reader: author
    needs: [Brcb]
    en: "- Spread a value over a row with `Brcb` or `Broadcast`."
    zh: "- 用 `Brcb` 或 `Broadcast` 把一个值扩展到整行。"
  - reader: author
    needs: [CreateVecIndex]
    en: "- Make a run of indices with `CreateVecIndex`."
    zh: "- 用 `CreateVecIndex` 生成连续的索引。"
  - other-call
  - long-rows
source: Ours.
tags: [counter-detail]
seen_in: synthetic
tests:
  - {name: an element loop, given: {duration_us: 100, ub_read_bw_scalar: 2, ub_write_bw_scalar: 1, ub_read_bw_vector: 1, ub_write_bw_vector: 1, scalar_ratio: 0.7, vec_ratio: 0.2}, fires: true, severity: low, saving_us: 50}
  - {name: the stalls of msprof op, given: {duration_us: 100, aicore_time_us: 98, scalar_stall_by_ub_time_us: 40, scalar_ratio: 0.7, vec_ratio: 0.2}, fires: true, says: for 40}
  - {name: a sampled core, scope: core, given: {ub_read_bw_scalar: 2, ub_write_bw_scalar: 1}, fires: true}
  - {name: one value a row, given: {duration_us: 100, ub_read_bw_scalar: 0.003, ub_write_bw_scalar: 0.018, ub_read_bw_vector: 21, ub_write_bw_vector: 15}, fires: false}
  - {name: not captured, given: {duration_us: 100}, fires: unknown}
