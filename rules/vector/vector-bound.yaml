id: vector-bound
title: {en: The Vector unit limits the speed, zh: Vector 计算是瓶颈}
part: vector
part_us: vector_part_us
retired_params: [busy]
let:
  leads: main_part == 'vector'
applies: explained_by_part and not simt
when: leads or shows_lesser_parts and busiest_unit == 'vector'
saving_us:
  - {grounds: floor, us: duration_us - target_us, when: leads and loses_time}
  - {grounds: traffic, us: duration_us - moved_floor_us, when: leads and loses_time}
max_severity:
  - {level: high, when: slow_by_work and leads}
  - {level: medium, when: "grounds != 'none' or leads and turns_cost_time"}
  - {level: low}
# Long arithmetic on little data looks the same. Only its cost tells the two apart.
doubt: work_in_doubt
settled_by: [roofline]
explains: [tag:plain]
message:
  en: The Vector unit is the busiest, at {{ vec_ratio | percent }} of the core time.{% if loses_time %} Its work needs {{ work_us | duration }}.{% endif %}
  zh: Vector 是最忙的单元，占核上耗时的 {{ vec_ratio | percent }}。{% if loses_time %}按工作量只需 {{ work_us | duration }}。{% endif %}
why:
  en: >-
    Only fewer or cheaper vector instructions can shorten this part. A short instruction and an empty lane count as busy too, so the
    ratio alone does not say whether the kernel is as fast as its algorithm allows.
  zh: 只有减少 Vector 指令或改用开销更低的指令才能缩短这部分耗时。过短的指令和空闲的通道同样计入忙碌时间，因此仅凭占比无法判断算子是否已达到算法的极限。
fix:
  - reader: author
    en: |
      Issue fewer vector instructions, each over as many elements as you can.

      - Fuse a multiplication and an addition with `Axpy`. `Muls` by a reciprocal is cheaper than `Div`, and rounds differently.
      - A long sum or scan can run on the Cube unit, as a product with a constant matrix.
    zh: |
      减少 Vector 指令的条数，并让每条指令处理尽可能多的元素。

      - 用 `Axpy` 合并乘法和加法。用 `Muls` 乘以倒数比 `Div` 更快，但舍入结果不同。
      - 较长的求和或扫描可写成与常量矩阵的乘法，交给 Cube 单元。
  - reader: author
    needs: [FasterGelu]
    en: "- Approximations such as `FasterGelu` trade accuracy for time."
    zh: "- `FasterGelu` 等近似实现可以用精度换时间。"
  - other-call
  - reader: caller
    en: |
      Ask for less arithmetic: float16 instead of wider types, or an approximate form of the function, where the accuracy allows.

      - Work along a long last axis, and drop padding before the call.
    zh: |
      减少运算量：精度允许时，用 float16 代替更宽的类型，或改用该函数的近似形式。

      - 沿较长的最后一维计算，并在调用前去掉填充。
source: Ours.
tags: [general]
seen_in: real
tests:
  - {name: a long chain of vector work, given: {duration_us: 100, vec_ratio: 0.92, scalar_ratio: 0.2, mte2_ratio: 0.01}, fires: true, severity: low, grounds: none}
  - {name: under any limit, given: {duration_us: 30, vec_ratio: 0.73, scalar_ratio: 0.4, mte2_ratio: 0.31, mte3_ratio: 0.15}, fires: true, part: vector}
  - {name: ten times its target, given: {duration_us: 1000, vec_ratio: 0.92, scalar_ratio: 0.2, mte2_ratio: 0.1, cost_quality: exact, target_us: 100}, fires: true, severity: high, saving_us: 900}
  - {name: fifty times its bytes and no cost, given: {duration_us: 5000, vec_ratio: 0.92, scalar_ratio: 0.2, mte2_ratio: 0.1, cost_quality: unknown, target_us: 1500}, fires: true, doubt: true}
  - {name: loads lead, given: {duration_us: 100, vec_ratio: 0.82, scalar_ratio: 0.2, mte2_ratio: 0.95}, fires: false}
  - {name: no pipe ratios, given: {duration_us: 100}, fires: unknown}
