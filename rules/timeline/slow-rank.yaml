id: slow-rank
scope: device
title: {en: One rank runs the same kernels slower than its peers, zh: 某个 Rank 执行相同算子比其他 Rank 慢（慢卡）}
params:
  common: {value: 0.5, en: The least share of the rank's time in kernels that its peers run too., zh: 该 Rank 与其他 Rank 共有算子的耗时比例下限。}
  slower: {value: 0.1, en: The least slowdown against the peers., zh: 比其他 Rank 慢的比例下限。}
  least_us: {value: 100, en: The least time lost against them., zh: 比其他 Rank 多用时间的下限。}
  much: {value: 0.05, en: From this share of the elapsed time it is `medium`., zh: 多用的时间达到总时长的该比例时评为 `medium`。}
applies: peer_count >= 1 and peer_share >= common
when: peer_slowdown >= slower and peer_excess_us >= least_us
saving_us:
  - grounds: idle-time
    us: peer_excess_us
# Every rank waits for this one, so a twentieth of the step matters although the usual grading asks for a fifth.
severity: "'medium' if peer_excess_us >= much * reference_us else 'low'"
message:
  en: >-
    On {{ name }}, the same kernels take {{ peer_slowdown | percent }} longer than on
    {% if peer_count == 1 %}the other rank{% else %}the median rank{% endif %}: {{ peer_excess_us | duration }} in all.
  zh: >-
    相同的算子在 {{ name }} 上比{% if peer_count == 1 %}另一个 Rank {% else %}各 Rank 的中位数{% endif %}慢
    {{ peer_slowdown | percent }}，共多花 {{ peer_excess_us | duration }}。
why:
  en: >-
    Every collective waits for the slowest rank. Only kernels of equal operator, shapes and data types are compared, so a pipeline
    stage with more work does not count as slow.
  zh: 每次集合通信都要等待最慢的 Rank。这里只比较算子类型、Shape 和数据类型都相同的算子，因此负载更重的流水线 Stage 不会被误判为慢卡。
fix:
  - en: |
      Look at that device with `npu-smi info`: its health, temperature and power, and other processes on it.

      Then swap two ranks' devices, by changing the device that each rank selects. Reordering `ASCEND_RT_VISIBLE_DEVICES` does not work,
      since that list must ascend. If the slowness stays with the device, it is the hardware. If it follows the rank, equal shapes hide
      unequal work, such as tokens for each expert or the lengths of packed sequences.
    zh: |
      用 `npu-smi info` 检查该 Device 的健康状态、温度、功耗，以及是否有其他进程占用。

      然后修改各 Rank 所选的 Device，交换其中两个。调整 `ASCEND_RT_VISIBLE_DEVICES` 的顺序行不通，该列表必须是升序。如果仍是同一个 Device 慢，则是硬件问题；如果仍是同一个 Rank 慢，则是 Shape 相同而实际负载不均，例如各专家的 Token 数或拼接序列的长度不同。
source: Ours. Healthy ranks of the public jobs that we measured differ by at most 0.5%.
seen_in: synthetic
tests:
  - {name: a straggler, given: {name: rank 5, peer_count: 7, peer_share: 1, peer_slowdown: 0.15, peer_excess_us: 12000, duration_us: 100000}, fires: true, severity: medium, saving_us: 12000, says: rank 5}
  - {name: in a step that mostly waits, given: {name: rank 1, peer_count: 1, peer_share: 1, peer_slowdown: 0.15, peer_excess_us: 1200, duration_us: 100000}, fires: true, severity: low, says: the other rank}
  - {name: ordinary spread, given: {peer_count: 7, peer_share: 1, peer_slowdown: 0.02, peer_excess_us: 1600, duration_us: 100000}, fires: false}
  - {name: little in common, given: {peer_count: 1, peer_share: 0.1, peer_slowdown: 0.5, peer_excess_us: 4000, duration_us: 100000}, fires: false}
  - {name: a few microseconds, given: {peer_count: 1, peer_share: 1, peer_slowdown: 0.2, peer_excess_us: 3, duration_us: 20}, fires: false}
  - {name: alone, given: {peer_count: 0, peer_share: 0}, fires: false}
  - {name: no comparison, given: {peer_count: 7}, fires: unknown}
