id: slow-link
scope: device
title: {en: A link is slower than similar links, zh: 某条通信链路比同类链路慢（慢链路）}
params:
  lost: {value: 0.01, en: The least share of the elapsed time that it costs., zh: 慢链路造成的耗时占总时长比例的下限。}
  much: {value: 0.05, en: From this share it is `medium`., zh: 达到该比例时评为 `medium`。}
applies: present(slow_link_us)
when: slow_link_us / duration_us >= lost
saving_us:
  - {grounds: bandwidth, us: slow_link_us}
severity: "'medium' if slow_link_us >= much * duration_us else 'low'"
explained_by: [link-retransmission]
message:
  en: >-
    On {{ name }}, the link {{ slow_link }} carries {{ slow_link_gb_per_s | number }} GB/s, while similar links carry {{ usual_link_gb_per_s | number }}.
    Its ends are numbered within their group.
  zh: >-
    {{ name }} 上的链路 {{ slow_link }} 带宽为 {{ slow_link_gb_per_s | number }} GB/s，而同类链路为 {{ usual_link_gb_per_s | number }} GB/s。链路两端的编号是通信域内的 Rank 编号。
why:
  en: >-
    A collective is as slow as its slowest link. Links are compared only with those of the same type that carried about as much in the
    same kind of collective, so small packets do not make one slow.
  zh: 集合通信的速度取决于最慢的链路。这里只与类型相同、在同类通信中数据量相近的链路比较，因此小包不会被误判为慢链路。
fix:
  - en: |
      Measure that link alone, with the toolkit's HCCL Test, while nothing else runs. If it is slow there too, have the hardware checked.

      - HCCS: look at the health of both devices with `npu-smi info`.
      - RDMA: look at the port's state and error counters with `hccn_tool`, then at the cable and the switch, and for other jobs on the same path.
    zh: |
      在没有其他任务时，用 CANN 自带的 HCCL Test 单独测试该链路。如果仍然慢，请排查硬件。

      - HCCS：用 `npu-smi info` 查看两端 Device 的健康状态。
      - RDMA：用 `hccn_tool` 查看网口状态和错误计数，再检查线缆、交换机，以及是否有其他作业占用同一路径。
source: Ours. Like links of the public jobs that we measured differ by under 10%.
seen_in: synthetic
tests:
  - {name: a third of the others, given: {name: rank 0, duration_us: 1000, slow_link_us: 200, slow_link: HCCS 0-3 in allreduce, slow_link_gb_per_s: 6, usual_link_gb_per_s: 18}, fires: true, severity: medium, saving_us: 200, says: HCCS 0-3}
  - {name: hardly used, given: {duration_us: 1000, slow_link_us: 5}, fires: false}
  - {name: no links, given: {duration_us: 1000}, fires: false}
  - {name: no elapsed time, given: {slow_link_us: 5}, fires: unknown}
