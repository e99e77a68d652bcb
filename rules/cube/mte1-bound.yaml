id: mte1-bound
title: {en: Feeding L0 from L1 limits the speed, zh: L1 到 L0 的搬运成为瓶颈}
part: transfer
part_us: transfer_part_us
params:
  busy: {value: 0.8, en: The least MTE1 ratio., zh: MTE1 占比的下限。}
  fed: {value: 0.6, en: The Cube ratio must be under this., zh: Cube 占比须低于该值。}
applies: tunable
when: mte1_ratio >= max(busy, work_ratio) and mac_ratio < fed
saving_us:
  - {grounds: floor, us: duration_us - target_us, when: loses_time}
  - {grounds: traffic, us: duration_us - moved_floor_us, when: loses_time}
max_severity:
  - {level: medium, when: "worth_tuning and grounds != 'none'"}
  - {level: low}
settled_by: [roofline]
explains: [transfer-bound, low-l0-reuse, tag:plain]
message:
  en: MTE1 is busy {{ mte1_ratio | percent }} of the time, and the Cube unit {{ mac_ratio | percent }}.
  zh: MTE1 占 {{ mte1_ratio | percent }} 的时间，Cube 计算仅占 {{ mac_ratio | percent }}。
why:
  en: With narrow tiles, an operand is loaded into L0 for only a few multiplications. On A2 the path into L0A is twice as fast as that into L0B.
  zh: 分块过窄时，操作数搬入 L0 后只参与很少的乘法。A2 上 L0A 通路的带宽是 L0B 的两倍。
fix:
  - reader: author
    en: |
      Raise `baseM` and `baseN` until L0C is full, and double-buffer L0 with `dbL0A` and `dbL0B`.

      Where one operand is much larger, arrange the product so that it is the left one, which passes through L0A.
    zh: |
      调大 `baseM` 和 `baseN` 直到填满 L0C，并通过 `dbL0A`、`dbL0B` 为 L0 开启双缓冲。

      某个操作数大得多时，把它作为左矩阵，使其经由 L0A 搬入。
  - larger-product
source: msprof calls any pipe bound from 0.8. The guard on the Cube unit is ours.
seen_in: real
tests:
  - {name: narrow tiles, given: {duration_us: 100, mte1_ratio: 0.9, mac_ratio: 0.4, mte2_ratio: 0.3, target_us: 40}, fires: true, severity: medium, saving_us: 60}
  - {name: a convolution, given: {family: convolution, duration_us: 100, mte1_ratio: 0.86, mac_ratio: 0.52, mte2_ratio: 0.26, target_us: 40}, fires: true, severity: low}
  - {name: the Cube unit keeps up, given: {duration_us: 100, mte1_ratio: 0.9, mac_ratio: 0.7, mte2_ratio: 0.2}, fires: false}
  - {name: no pipe ratios, given: {duration_us: 100}, fires: unknown}
