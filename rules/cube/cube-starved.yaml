id: cube-starved
title: {en: The Cube unit waits for its operands, zh: Cube 单元在等待数据搬入}
part: transfer
part_us: transfer_part_us
params:
  fed: {value: 0.6, en: The Cube ratio must be under this., zh: Cube 占比须低于该值。}
  busy: {value: 0.7, en: The least MTE2 ratio., zh: MTE2 占比的下限。}
  slow: {value: 0.5, en: "The efficiency must be under this, where it is known.", zh: 效率已知时须低于该值。}
  ridge: {value: 400, en: "Without a floor, the least operations per byte.", zh: 没有理论下限时，每字节运算次数的下限。}
  starved: {value: 0.1, en: "Under this Cube ratio, a user's kernel whose bytes are unknown may have a serious problem, and needs more data.", zh: Cube 占比低于该值且字节数未知的自定义算子，存在重大疑点。}
let:
  loads_lead: coalesce(aic_mte2_ratio, mte2_ratio) >= max(busy, work_ratio)
  # Without a floor, a product that streams its weights looks the same. Only an intensity above every chip's ridge point, or
  # measured bytes far under the peak, tell them apart.
  not_just_streaming: coalesce(efficiency < slow, arithmetic_intensity >= ridge, true)
applies: tunable and uses_cube and can_reach_floor
when: mac_ratio < fed and loads_lead and not_just_streaming
saving_us:
  - {grounds: floor, us: "min(gap_us, running_us * (1 - mac_ratio))"}
  - {grounds: traffic, us: duration_us - moved_floor_us, when: loses_time}
  - {grounds: floor, us: running_us * (1 - mac_ratio), when: arithmetic_intensity >= ridge}
max_severity:
  - {level: high, when: "slow_by_work and main_part == 'transfer'"}
  - {level: medium, when: "grounds != 'none'"}
  - {level: low}
doubt: reader == 'author' and mac_ratio < starved and duration_us >= long_kernel_us and missing(work_us) and missing(arithmetic_intensity)
settled_by: [roofline, memory-access, blocks]
explains: [transfer-bound, low-l0-reuse, tag:plain]
message:
  en: >-
    Loads are in progress {{ mte2_ratio | percent }} of the time and the Cube unit computes for {{ mac_ratio | percent }}.
    {% if target_us %}It takes {{ duration_us | duration }} where {{ target_us | duration }} would be enough.{% elif not arithmetic_intensity %}That
    is normal only if it reads large weights once.{% endif %}
  zh: >-
    MTE2 搬入占 {{ mte2_ratio | percent }} 的时间，Cube 计算仅占 {{ mac_ratio | percent }}。{% if target_us %}耗时 {{ duration_us | duration }}，理论上只需
    {{ target_us | duration }}。{% elif not arithmetic_intensity %}只有在把大权重读取一遍的场景下这才是正常的。{% endif %}
why:
  en: >-
    A product loads M x N x K x (1/baseM + 1/baseN) elements, so small tiles multiply its traffic. The floor includes reading the
    weights once, so a decode product that streams them at full speed is not reported.
  zh: 矩阵乘共需搬入 M x N x K x (1/baseM + 1/baseN) 个元素，分块越小，搬运量越大。理论下限已包含读一遍权重的时间，因此以满带宽读取权重的 Decode 矩阵乘不会被报告。
fix:
  - reader: author
    en: Load large tiles, about 128 x 256 x 64, several at a time and in long contiguous rows.
    zh: 使用约 128 x 256 x 64 的大分块，一次搬入多块，且每行尽量长而连续。
  - reader: author
    needs: [SetFixSplit]
    en: "- Ascend C: start from `tiling.SetFixSplit(128, 256, -1)`, and raise `depthA1` and `stepKa` to fill L1."
    zh: "- Ascend C：从 `tiling.SetFixSplit(128, 256, -1)` 开始，并调大 `depthA1` 和 `stepKa` 以填满 L1。"
  - reader: author
    needs: [CFG_MDL]
    en: "- Ascend C: the `CFG_MDL` template loads several tiles with one instruction."
    zh: "- Ascend C：`CFG_MDL` 模板可用一条指令搬入多个分块。"
  - reader: author
    needs: [Triton]
    en: "- Triton: raise the blocks of `tl.dot`, and order the tiles with `tl.swizzle2d` so that neighbours share L2."
    zh: "- Triton：增大 `tl.dot` 的分块，并用 `tl.swizzle2d` 调整分块顺序，使相邻分块共用 L2。"
  - larger-product
  - weights-as-nz
source: Ours. The tile sizes are those of the matmul_high_performance sample in asc-devkit.
seen_in: real
tests:
  - {name: single-tile loads, given: {duration_us: 12284, mac_ratio: 0.31, mte2_ratio: 0.79, cost_quality: exact, memory_floor_us: 224, floor_us: 3028}, fires: true, severity: high, saving_us: 8476}
  - {name: decode at the memory roof, given: {duration_us: 317, mac_ratio: 0.05, mte2_ratio: 0.93, cost_quality: exact, memory_floor_us: 247, floor_us: 252}, fires: false}
  - {name: attention over a cache pool, given: {family: attention, duration_us: 317, mac_ratio: 0.05, mte2_ratio: 0.93, cost_quality: unknown, memory_floor_us: 10, floor_us: 21}, fires: false}
  - {name: decode on a chip without peaks, given: {duration_us: 317, mac_ratio: 0.05, mte2_ratio: 0.93, arithmetic_intensity: 16}, fires: false}
  - {name: a large product on that chip, given: {duration_us: 12284, mac_ratio: 0.31, mte2_ratio: 0.79, arithmetic_intensity: 2731}, fires: true, severity: medium}
  - {name: no shapes, given: {duration_us: 12284, mac_ratio: 0.31, mte2_ratio: 0.79}, fires: true, severity: low, grounds: none, doubt: false, says: normal only}
  - {name: no shapes and an idle Cube unit, given: {duration_us: 6428, mac_ratio: 0.018, mte2_ratio: 0.99}, fires: true, doubt: true}
  - {name: a sparse product, given: {operator: BcsrSpmm, family: unknown, duration_us: 414, mac_ratio: 0.03, mte2_ratio: 0.99}, fires: false}
  - {name: no pipe ratios, given: {duration_us: 12284}, fires: unknown}
