id: short-inner-axis
title: {en: The last axis is shorter than a UB block, zh: 最后一维不足一个 DataBlock}
part: "coalesce(main_part, 'transfer')"
part_us: duration_us
params:
  block_bytes: {value: 32, en: The innermost axis must be shorter than this., zh: 最内轴的字节数须低于该值。}
  slow: {value: 0.25, en: The efficiency must be under this., zh: 效率须低于该值。}
applies: tunable and inner_axis_matters
when: inner_axis_bytes < block_bytes and efficiency < slow
saving_us:
  - {grounds: floor, us: gap_us, when: loses_time or not random_access}
max_severity:
  - {level: medium, when: "grounds != 'none'"}
  - {level: low}
explains: [slow-load, slow-store, slow-layout-op, slow-vector, small-transfers, transfer-bound, vector-bound, scalar-bound,
  serial-pipes, idle-pipes, memory-bound]
message:
  en: Its last axis holds {{ inner_axis_bytes | size }}, and it takes {{ duration_us | duration }} where {{ target_us | duration }} would be enough.
  zh: 最后一维只有 {{ inner_axis_bytes | size }}；耗时 {{ duration_us | duration }}，理论上只需 {{ target_us | duration }}。
why:
  en: UB is addressed in blocks of 32 B and a vector repeat spans 256 B. A shorter row is padded, so most of each transfer and instruction is empty.
  zh: UB 以 32 B 为单位寻址，一次 Vector 迭代处理 256 B。更短的行会被补齐，每次搬运和计算的大部分都是空的。
fix:
  - en: Store the tensor with a long axis last, such as (3, n) instead of (n, 3), or merge the short axis with its neighbour.
    zh: 把较长的维度放在最后，例如用 (3, n) 代替 (n, 3)；或把较短的维度与相邻维合并。
  - reader: author
    en: If the layout is given, load many rows as one contiguous piece, and rearrange them in UB with `TransDataTo5HD`.
    zh: 排布无法改变时，把多行作为一段连续数据搬入，再用 `TransDataTo5HD` 在 UB 内重排。
  - reader: caller
    en: Do that where the tensor is made, since a transpose before each call costs about as much as it saves.
    zh: 请在生成该张量的地方修改；每次调用前再转置，开销与收益相差无几。
source: Ours. The granules are from the Ascend C guide.
seen_in: real
tests:
  - {name: a sum over three values, given: {family: reduction, duration_us: 200, inner_axis_bytes: 12, floor_us: 20}, fires: true, severity: medium, saving_us: 180}
  - {name: an element-wise operator, given: {operator: Add, family: elementwise, duration_us: 200, inner_axis_bytes: 12, floor_us: 20}, fires: false}
  - {name: short but fast, given: {family: reduction, duration_us: 30, inner_axis_bytes: 12, floor_us: 20}, fires: false}
  - {name: no shapes, given: {family: reduction, duration_us: 200}, fires: unknown}
