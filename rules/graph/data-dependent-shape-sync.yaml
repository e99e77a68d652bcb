id: data-dependent-shape-sync
scope: sequence
title: {en: The host waits for a shape that depends on data, zh: Host 在等待由数据决定的输出 Shape}
params:
  least_us: {value: 50, en: The shortest gap., zh: 间隙长度的下限。}
  repeats: {value: 2, en: The fewest times that it must occur., zh: 出现次数的下限。}
applies: sequence_kind == 'gap' and first_family == 'dynamic-shape'
when: duration_us >= least_us and calls >= repeats
saving_us:
  - grounds: idle-time
    us: duration_us
max_severity: "'medium' if whole_model else 'low'"
explains: [long-stall, host-bound]
message:
  en: After {{ first_operator }} the device idles for {{ duration_us | duration }}, {{ calls | number }} times.
  zh: "{{ first_operator }} 之后 Device 空闲 {{ duration_us | duration }}，共出现 {{ calls | number }} 次。"
why:
  en: >-
    The size of this operator's output depends on the values, so the host synchronises the stream to read it before it can launch
    anything more. The device's queue becomes empty each time.
  zh: 该算子的输出大小取决于数据，Host 必须先做流同步读回结果，才能继续下发。每次同步都会使任务队列排空。
fix:
  - en: "Keep shapes fixed: compute with the mask instead of selecting by it."
    zh: 保持 Shape 固定：用掩码参与计算，而不是按掩码筛选。
  - framework: torch_npu
    en: |
      ```python
      loss = torch.where(mask, losses, 0).sum() / mask.sum()  # before: losses[mask].mean()
      ```
    zh: |
      ```python
      loss = torch.where(mask, losses, 0).sum() / mask.sum()  # 修改前：losses[mask].mean()
      ```
  - en: |
      Indexing by a mask, `nonzero`, `unique` and `masked_select` all wait for the device. Keep scalars there too: `.item()` and `if
      tensor:` wait in the same way.
    zh: 布尔索引、`nonzero`、`unique` 和 `masked_select` 都会等待 Device。标量也应留在 Device 上：`.item()` 和 `if tensor:` 同样会触发同步。
source: Ours.
seen_in: real
tests:
  - {name: NonZero for each parameter, given: {sequence_kind: gap, first_operator: NonZero, first_family: dynamic-shape, calls: 25, duration_us: 500, share: 0.025, profile_operators: 39}, fires: true, severity: medium, saving_us: 12500, says: NonZero}
  - {name: a benchmark of NonZero, given: {sequence_kind: gap, first_operator: NonZero, first_family: dynamic-shape, calls: 25, duration_us: 500, profile_operators: 1}, fires: true, severity: low}
  - {name: once, given: {sequence_kind: gap, first_family: dynamic-shape, calls: 1, duration_us: 500}, fires: false}
  - {name: after another operator, given: {sequence_kind: gap, first_family: matmul, calls: 25, duration_us: 500}, fires: false}
  - {name: no length, given: {sequence_kind: gap, first_family: dynamic-shape, calls: 25}, fires: unknown}
