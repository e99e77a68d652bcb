id: slow-layout-op
title: {en: A layout change runs far below copy speed, zh: 排布变换远慢于连续拷贝}
part: "coalesce(main_part, 'transfer')"
part_us: duration_us
params:
  slow: {value: 0.25, en: It fires under this efficiency., zh: 效率低于该值时触发。}
applies: tunable and family in ['copy', 'transdata', 'gather']
when: efficiency < slow
saving_us:
  - {grounds: floor, us: gap_us, when: loses_time or not random_access}
max_severity:
  - {level: high, when: slow_by_work}
  - {level: medium, when: "grounds != 'none'"}
  - {level: low}
explains: [slow-load, slow-store, transfer-bound, scalar-bound, vector-bound, simt-bound, serial-pipes, idle-pipes, tag:plain]
message:
  en: >-
    {{ 'Gathering' if random_access else 'Rearranging' }} {{ cost_bytes | size }} takes {{ duration_us | duration }}, where a plain copy
    would take {{ target_us | duration }}.
  zh: "{{ '按索引读取' if random_access else '重排' }} {{ cost_bytes | size }} 数据耗时 {{ duration_us | duration }}，而连续拷贝只需 {{ target_us | duration }}。"
why:
  en: Moving the last axis breaks one long transfer into many short ones. The operator computes nothing, so avoiding it saves all of its time.
  zh: 改变最后一维会把一次长搬运拆成许多次短搬运。该算子不做任何计算，去掉它就能省下全部耗时。
fix:
  - reader: author
    en: |
      Load and store long contiguous rows, and rearrange them on the chip.

      - Ascend C: transpose tiles in UB with `TransDataTo5HD`, or convert while loading with `Nd2NzParams`.
    zh: |
      按长而连续的行搬入搬出，在片上完成重排。

      - Ascend C：用 `TransDataTo5HD` 在 UB 内转置，或用 `Nd2NzParams` 在搬入时转换格式。
  - other-call
  - reader: caller
    en: |
      Keep the last axis in place, or let the consumer read the original layout.

      - Permute or convert weights once, at load time.
      - Pass a transposed view to a matrix product, without making it contiguous first.
    zh: |
      保持最后一维不动，或让下游算子直接读取原有排布。

      - 权重在加载时一次性完成转置或格式转换。
      - 把转置后的视图直接传给矩阵乘，不要先转为连续张量。
  - reader: caller
    framework: torch_npu
    needs: [npu_fusion_attention]
    en: "- PyTorch: tell `torch_npu.npu_fusion_attention` the `input_layout` that you have."
    zh: "- PyTorch：通过 `input_layout` 把现有排布告知 `torch_npu.npu_fusion_attention`。"
source: Ours.
seen_in: real
tests:
  - {name: a slow library transpose, given: {family: copy, duration_us: 100, cost_quality: exact, memory_floor_us: 18, floor_us: 20}, fires: true, severity: medium, saving_us: 80}
  - {name: a random gather, given: {family: gather, duration_us: 200, cost_quality: exact, memory_floor_us: 18, floor_us: 20}, fires: true, severity: low}
  - {name: half of copy speed, given: {family: copy, duration_us: 40, cost_quality: exact, memory_floor_us: 18, floor_us: 20}, fires: false}
  - {name: no shapes, given: {family: copy, duration_us: 100}, fires: unknown}
