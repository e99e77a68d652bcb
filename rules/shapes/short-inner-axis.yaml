id: short-inner-axis
title: {en: The last axis is shorter than a UB block, zh: 最后一维不足一个 DataBlock}
params:
  block_bytes: {value: 32, en: The innermost axis must be shorter than this., zh: 最内轴的字节数须低于该值。}
  slow: {value: 0.25, en: The efficiency must be under this., zh: 效率须低于该值。}
applies: tunable and inner_axis_matters
when: inner_axis_bytes < block_bytes and efficiency < slow
saving_us: gap_us
max_severity: "'low' if random_access else 'medium'"
explains: [slow-load, slow-store, slow-layout-op, slow-vector, vector-bound, scalar-bound, small-transfers, serial-pipes, idle-pipes, memory-bound]
message:
  en: Its last axis holds {{ inner_axis_bytes | size }}, and it takes {{ duration_us | duration }} where {{ target_us | duration }} would do.
  zh: 最后一维只有 {{ inner_axis_bytes | size }}；耗时 {{ duration_us | duration }}，理论上只需 {{ target_us | duration }}。
why:
  en: UB is addressed in blocks of 32 B and a vector repeat spans 256 B. A shorter row is padded, so most of each transfer and instruction is empty.
  zh: UB 以 32 B 为单位寻址，一次 Vector 迭代处理 256 B。更短的行会被补齐，每次搬运和计算的大部分都是空的。
fix:
  en: |
    Store the tensor with a long axis last, or merge the short axis with its neighbour.

    ```python
    points = torch.empty(3, n)  # before: (n, 3)
    total = points.sum(dim=0)
    ```

    In Ascend C, load whole rows contiguously and rearrange them in UB with `Gather` or `TransDataTo5HD`.
  zh: |
    把较长的轴放在最后，或把短轴与相邻的轴合并。

    ```python
    points = torch.empty(3, n)  # 修改前：(n, 3)
    total = points.sum(dim=0)
    ```

    Ascend C 中可先连续搬入多行，再用 `Gather` 或 `TransDataTo5HD` 在 UB 内重排。
source: Ours. The granules are from the Ascend C guide.
seen_in: real
tests:
  - {name: a sum over three values, given: {family: reduction, duration_us: 200, inner_axis_bytes: 12, floor_us: 20}, fires: true, severity: medium, saving_us: 180}
  - {name: an element-wise operator, given: {operator: Add, family: elementwise, duration_us: 200, inner_axis_bytes: 12, floor_us: 20}, fires: false}
  - {name: short but fast, given: {family: reduction, duration_us: 30, inner_axis_bytes: 12, floor_us: 20}, fires: false}
  - {name: no shapes, given: {family: reduction, duration_us: 200}, fires: unknown}
