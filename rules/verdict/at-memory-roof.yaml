id: at-memory-roof
title: {en: It runs at the memory roof, zh: 已达到访存带宽上限}
part: transfer
applies: runs_on == 'ai_core' and not tiny and possibly(cost_quality == 'exact')
when: at_memory_roof
severity: info
explains: [redundant-traffic, small-transfers, same-address-contention, too-few-cores, too-many-blocks, core-imbalance,
  mix-half-vector-cores, mix-vector-limited, fixpipe-bound, mte1-bound, fp32-matmul, cube-padding-waste,
  unfriendly-conv-or-attention-shape, icache-thrash, l2-streaming-pollution, tag:general, tag:overlap, tag:counter-detail, tag:plain]
message:
  en: >-
    It moves {{ cost_bytes | size }} in {{ duration_us | duration }}, {% if target_us < duration_us %}against a target of
    {{ target_us | duration }} ({{ efficiency | percent }} efficient){% else %}at or above the {{ dram_gb_per_s | number }} GB/s taken
    as main memory's peak{% endif %}.
  zh: >-
    搬运 {{ cost_bytes | size }} 耗时 {{ duration_us | duration }}，{% if target_us < duration_us %}目标耗时为 {{ target_us | duration }}（效率
    {{ efficiency | percent }}）{% else %}已达到或超过所取的主存储器峰值带宽 {{ dram_gb_per_s | number }} GB/s{% endif %}。
why:
  en: >-
    Tuned kernels reach 60 to 85% of the memory's peak, so tiling has little left to gain. Double buffering and removing bank
    conflicts each gained 1.7% on the vendor's Add sample once it was here.
  zh: 充分调优的算子能达到峰值带宽的 60%～85%，调整 Tiling 已难有收益。官方 Add 样例达到这一水平后，Double Buffer 和消除 bank 冲突各自只带来 1.7% 的提升。
fix:
  - en: "Only fewer bytes will help: fuse it with its neighbours, or use a narrower data type where the accuracy allows."
    zh: 只有减少数据量才有效：与相邻算子融合，或在精度允许时使用更窄的数据类型。
  - fused-operators
source: msmodeling plans with 0.6 of the memory peak. The flag `at_memory_roof` holds the threshold.
seen_in: real
tests:
  - {name: a streaming Add, given: {duration_us: 268, cost_quality: exact, cost_bytes: 402653184, floor_bound: memory, launch_us: 2, memory_floor_us: 224, floor_us: 226}, fires: true, severity: info, says: "84"}
  - {name: half of the peak, given: {duration_us: 452, cost_quality: exact, floor_bound: memory, launch_us: 2, memory_floor_us: 224, floor_us: 226}, fires: false}
  - {name: listed bytes prove nothing, given: {duration_us: 230, cost_quality: unknown, floor_bound: memory, launch_us: 2, memory_floor_us: 224, floor_us: 226}, fires: false}
  - {name: served by L2, given: {duration_us: 61, cost_quality: exact, cost_bytes: 134217728, dram_gb_per_s: 1300, floor_bound: memory, launch_us: 2, memory_floor_us: 103, floor_us: 105}, fires: true, says: at or above}
  - {name: no shapes, given: {duration_us: 268}, fires: unknown}
