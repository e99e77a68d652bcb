id: long-sync
scope: idle
title: {en: The host waits here for the device, zh: Host 对 Device 的等待集中体现在此处}
params:
  long: {value: 0.2, en: The least share of the elapsed time that the host waits at one place., zh: Host 在同一处等待的时间占总时长比例的下限。}
  little: {value: 0.1, en: "The most idle time that follows, as a share of the wait.", zh: 随后的空闲占等待时长比例的上限。}
applies: idle_cause == 'sync' and whole_model
when: host_us >= long * reference_us and total_us <= little * host_us
severity: info
explained_by: [host-sync]
message:
  en: >-
    The host waits for {{ host_us | duration }}{% if framework_operator %} in {{ framework_operator }}{% endif %}{% if caller_line %} at
    {{ caller_line }}{% endif %}. The device is busy meanwhile{% if total_us %}, and idles for only {{ total_us | duration }} afterwards{% endif %}.
  zh: >-
    Host{% if caller_line %} 在 {{ caller_line }}{% endif %}{% if framework_operator %} 因 {{ framework_operator }}{% endif %} 等待了
    {{ host_us | duration }}。其间 Device 一直在工作{% if total_us %}，之后只空闲 {{ total_us | duration }}{% endif %}。
why:
  en: A profile of the host shows this call as slow, but it only waits for the kernels and collectives that were launched before it.
  zh: 在 Host 侧的性能数据里这次调用显得很慢，但它只是在等待此前下发的算子和集合通信完成。
fix:
  - en: Speed up the kernels and collectives that are launched before this call, starting with the costliest. Without this call, the wait would only move to the next synchronisation.
    zh: 请从耗时最长的开始，优化在这次调用之前下发的算子和集合通信；去掉这次调用只会把等待推到下一个同步点。
source: Ours.
seen_in: real
tests:
  - {name: an item after the all-reduces, given: {idle_cause: sync, caller_line: "train.py:85", calls: 1, total_us: 0, host_us: 91000, reference_us: 136000, steps: 4, profile_operators: 20}, fires: true, severity: info, says: "train.py:85"}
  - {name: a short wait, given: {idle_cause: sync, calls: 1, total_us: 0, host_us: 6000, reference_us: 136000, steps: 4, profile_operators: 20}, fires: false}
  - {name: the device idles as long, given: {idle_cause: sync, calls: 9, total_us: 50000, host_us: 60000, reference_us: 136000, steps: 4, profile_operators: 20}, fires: false}
  - {name: no length, given: {idle_cause: sync, total_us: 0, reference_us: 136000, steps: 4, profile_operators: 20}, fires: unknown}
