id: slow-layout-op
title: {en: A layout change runs far below copy speed, zh: 排布变换远慢于连续拷贝}
params:
  slow: {value: 0.25, en: It fires under this efficiency., zh: 效率低于该值时触发。}
applies: tunable and family in ['copy', 'transdata', 'gather']
when: efficiency < slow
saving_us: gap_us
max_severity:
  - {level: low, when: random_access}
  - {level: high, when: proven_slow}
  - {level: medium}
explains: [slow-load, slow-store, scalar-bound, vector-bound, serial-pipes, idle-pipes, memory-bound, icache-miss-high]
message:
  en: >-
    {{ 'Gathering' if random_access else 'Rearranging' }} {{ cost_bytes | size }} takes {{ duration_us | duration }}, where a plain copy
    would take {{ target_us | duration }}.
  zh: "{{ '按索引读取' if random_access else '重排' }} {{ cost_bytes | size }} 数据耗时 {{ duration_us | duration }}，而连续拷贝只需 {{ target_us | duration }}。"
why:
  en: Moving the last axis breaks one long transfer into many short ones. The operator computes nothing, so avoiding it saves all of its time.
  zh: 改变最后一维会把一次长搬运拆成许多次短搬运。该算子不做任何计算，去掉它就能省下全部耗时。
fix:
  en: |
    Keep the last axis in place, or let the consumer read the original layout.

    - Permute or convert weights once, at load time (`torch_npu.npu_format_cast`).
    - Pass `w.t()` to `torch.matmul` without `.contiguous()`, and tell `npu_fusion_attention` the `input_layout` that you have.
    - Gather whole rows with `index_select` in place of single elements with `x[i, j]`.
    - Ascend C: transpose tiles in UB with `TransDataTo5HD`, or convert while loading with `Nd2NzParams`.
  zh: |
    保持最后一维不变，或让下游算子直接读取原排布。

    - 权重在加载时一次性完成转置或格式转换（`torch_npu.npu_format_cast`）。
    - 把 `w.t()` 直接传给 `torch.matmul`，不要调用 `.contiguous()`；通过 `input_layout` 把现有排布告知 `npu_fusion_attention`。
    - 用 `index_select` 按整行读取，代替 `x[i, j]` 的逐元素索引。
    - Ascend C：用 `TransDataTo5HD` 在 UB 内转置，或用 `Nd2NzParams` 随路转换。
source: Ours.
seen_in: real
tests:
  - {name: a slow library transpose, given: {family: copy, duration_us: 100, cost_quality: exact, memory_floor_us: 18, floor_us: 20}, fires: true, severity: medium, saving_us: 80}
  - {name: twenty times a copy, given: {family: copy, duration_us: 400, cost_quality: exact, memory_floor_us: 18, floor_us: 20}, fires: true, severity: high}
  - {name: a random gather, given: {family: gather, duration_us: 400, cost_quality: exact, memory_floor_us: 18, floor_us: 20}, fires: true, severity: low}
  - {name: half of copy speed, given: {family: copy, duration_us: 40, cost_quality: exact, memory_floor_us: 18, floor_us: 20}, fires: false}
  - {name: no shapes, given: {family: copy, duration_us: 100}, fires: unknown}
