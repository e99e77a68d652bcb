id: link-retransmission
scope: device
title: {en: RDMA packets stall for seconds, zh: RDMA 数据包停顿数秒（疑似重传）}
params:
  lost: {value: 0.01, en: The least share of the elapsed time that they cost., zh: 停顿时间占总时长比例的下限。}
applies: present(retransmission_us)
when: retransmission_us / duration_us >= lost
saving_us:
  - {grounds: idle-time, us: retransmission_us}
severity: medium
message:
  en: On {{ name }}, RDMA packets that take a second or more each cost {{ retransmission_us | duration }}.
  zh: "{{ name }} 上单个耗时达到 1 秒的 RDMA 数据包共造成 {{ retransmission_us | duration }} 的停顿。"
why:
  en: No packet is large enough to take that long. A lost one is sent again only after a timeout, of about four seconds by default.
  zh: 任何数据包都不至于大到需要这么久。丢失的数据包要等到超时后才会重传，默认约为 4 秒。
fix:
  - en: |
      Find where packets are dropped: the port's counters in `hccn_tool`, then the switches on the way.

      - If `HCCL_RDMA_TC` or `HCCL_RDMA_SL` is set, it must select the queue that the switches keep lossless.
    zh: |
      定位丢包的位置：先用 `hccn_tool` 查看网口计数，再检查沿途的交换机。

      - 如果设置了 `HCCL_RDMA_TC` 或 `HCCL_RDMA_SL`，其取值必须对应交换机上配置为无损的队列。
source: msprof-analyze reports RDMA transit of four seconds or more. No public capture has any.
seen_in: synthetic
tests:
  - {name: one timeout, given: {name: rank 0, duration_us: 6000000, retransmission_us: 4300000}, fires: true, severity: medium, saving_us: 4300000, says: 4.3 s}
  - {name: none, given: {duration_us: 6000000, retransmission_us: 0}, fires: false}
  - {name: no elapsed time, given: {retransmission_us: 0}, fires: unknown}
