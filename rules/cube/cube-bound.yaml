id: cube-bound
title: {en: The Cube unit limits the speed, zh: Cube 计算是瓶颈}
part: cube
part_us: cube_part_us
let:
  leads: main_part == 'cube'
applies: explained_by_part
when: leads or shows_lesser_parts and busiest_unit == 'cube'
saving_us:
  - {grounds: floor, us: duration_us - target_us, when: leads and loses_time}
  - {grounds: traffic, us: duration_us - moved_floor_us, when: leads and loses_time}
max_severity:
  - {level: high, when: slow_by_work and leads}
  - {level: medium, when: "worth_tuning and grounds != 'none'"}
  - {level: low}
settled_by: [roofline]
explains: [tag:plain]
message:
  en: The Cube unit is the busiest, at {{ mac_ratio | percent }} of the core time.{% if loses_time %} Its work needs {{ work_us | duration }}.{% endif %}
  zh: Cube 是最忙的单元，占核上耗时的 {{ mac_ratio | percent }}。{% if loses_time %}按工作量只需 {{ work_us | duration }}。{% endif %}
why:
  en: That is how a matrix product should look. Padding and fp32 count as busy time too, and only the shapes can separate them from useful work.
  zh: 矩阵乘本应如此。但补齐的数据和 fp32 运算同样计入忙碌时间，只有依据 Shape 才能把它们与有效计算区分开。
fix:
  - en: "Do less arithmetic on the Cube unit: use a narrower type where the accuracy allows, and skip blocks that are masked or all padding."
    zh: 减少 Cube 单元的运算量：精度允许时使用更窄的数据类型，并跳过被掩码或全是填充的分块。
  - reader: author
    en: "- Fit the tiles to the shape, since padding counts as busy time."
    zh: "- 让分块贴合实际 Shape，因为填充部分同样计入繁忙时间。"
  - reader: caller
    en: "- Choose sizes that are multiples of 16, and drop padding from the batch before the call."
    zh: "- 各维大小取 16 的整数倍，并在调用前去掉 Batch 中的填充。"
source: Ours.
tags: [general]
seen_in: real
tests:
  - {name: no shapes, given: {duration_us: 100, mac_ratio: 0.7, mte2_ratio: 0.6, scalar_ratio: 0.2}, fires: true, severity: low, grounds: none, says: 70%}
  - {name: five times its target, given: {duration_us: 500, mac_ratio: 0.7, mte2_ratio: 0.6, scalar_ratio: 0.2, cost_quality: exact, target_us: 100}, fires: true, severity: high, saving_us: 400}
  - {name: loads lead, given: {duration_us: 100, mac_ratio: 0.5, mte2_ratio: 0.9, scalar_ratio: 0.2}, fires: false}
  - {name: no pipe ratios, given: {duration_us: 100}, fires: unknown}
