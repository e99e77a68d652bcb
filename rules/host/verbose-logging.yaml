id: verbose-logging
scope: device
title: {en: CANN's verbose logs slow the launches, zh: CANN 日志级别过低，拖慢算子下发}
params:
  much: {value: 0.05, en: The least share of the elapsed time that the device waits for launches., zh: Device 等待下发的时间占总时长比例的下限。}
applies: surely(log_level <= 1) and idle_matters
when: dispatch_us >= much * duration_us
saving_us:
  - grounds: idle-time
    us: dispatch_us
max_severity: low
explains: [host-bound]
explained_by: [blocking-launches]
message:
  en: ASCEND_GLOBAL_LOG_LEVEL is {{ log_level | number }}, and {{ name }} waits {{ dispatch_us | duration }} for launches.
  zh: ASCEND_GLOBAL_LOG_LEVEL 为 {{ log_level | number }}，{{ name }} 等待下发共 {{ dispatch_us | duration }}。
why:
  en: At the levels debug (0) and info (1), the host writes log lines for every launch. The capture does not show how much of the wait that is.
  zh: 在 DEBUG（0）和 INFO（1）级别下，Host 每次下发都要写日志。采集数据无法给出其中有多少时间花在日志上。
fix:
  - en: Set `ASCEND_GLOBAL_LOG_LEVEL=3`, which logs only errors, and measure again.
    zh: 设置 `ASCEND_GLOBAL_LOG_LEVEL=3`（只记录错误）后重新测量。
source: msprof-analyze flags every level but 3. The share is ours.
seen_in: synthetic
tests:
  - {name: debug logs, given: {log_level: 0, duration_us: 10000, dispatch_us: 2000, profile_operators: 20}, fires: true, severity: low, saving_us: 2000}
  - {name: the host keeps up, given: {log_level: 1, duration_us: 10000, dispatch_us: 100, profile_operators: 20}, fires: false}
  - {name: errors only, given: {log_level: 3, duration_us: 10000, dispatch_us: 2000, profile_operators: 20}, fires: false}
  - {name: no start times, given: {log_level: 0, profile_operators: 20}, fires: unknown}
