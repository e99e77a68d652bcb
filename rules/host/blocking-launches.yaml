id: blocking-launches
scope: device
title: {en: The host waits for every kernel, zh: Host 每下发一个算子都要等待其完成}
params:
  most: {value: 0.5, en: The fewest synchronisations for each launch., zh: 平均每个任务对应的同步次数的下限。}
  much: {value: 0.05, en: The least share of the elapsed time that the device is idle., zh: Device 空闲时间占总时长比例的下限。}
applies: (present(launch_blocking) or present(syncs_per_launch)) and idle_matters
when: (surely(launch_blocking) or surely(syncs_per_launch >= most)) and host_wait_share >= much
saving_us:
  - grounds: idle-time
    us: dispatch_us + coalesce(sync_us, 0)
max_severity: "'medium' if whole_model else 'low'"
explains: [host-sync, host-bound]
message:
  en: >-
    {% if launch_blocking %}ASCEND_LAUNCH_BLOCKING is 1{% else %}The host synchronises {{ syncs_per_launch | number }} times for each
    launch{% endif %}, and {{ name }} is idle for {{ host_wait_share | percent }} of the time.
  zh: >-
    {% if launch_blocking %}ASCEND_LAUNCH_BLOCKING 为 1{% else %}Host 平均每下发一个任务就同步 {{ syncs_per_launch | number }}
    次{% endif %}，{{ name }} 有 {{ host_wait_share | percent }} 的时间空闲。
why:
  en: Blocking launches are for finding the operator that raises an error. Host and device take turns, where they should work side by side.
  zh: 阻塞式下发用于定位报错的算子。此时 Host 和 Device 只能轮流工作，无法并行。
fix:
  - en: Unset `ASCEND_LAUNCH_BLOCKING`, and remove any hook or wrapper that synchronises after each operator.
    zh: 取消 `ASCEND_LAUNCH_BLOCKING`，并去掉在每个算子之后执行同步的 Hook 或封装。
source: The one half is msprof-analyze's. The share of idle time is ours.
seen_in: synthetic
tests:
  - {name: the variable is set, given: {launch_blocking: true, duration_us: 10000, idle_us: 4000, startup_us: 0, dispatch_us: 3500, profile_operators: 20}, fires: true, severity: medium, saving_us: 3500, says: ASCEND_LAUNCH_BLOCKING}
  - {name: the trace shows it, given: {syncs_per_launch: 0.9, duration_us: 10000, idle_us: 4000, startup_us: 0, dispatch_us: 1000, sync_us: 3000, profile_operators: 20}, fires: true, saving_us: 4000, says: synchronises}
  - {name: the variable is unset, given: {launch_blocking: false, syncs_per_launch: 0.02, duration_us: 10000, idle_us: 4000, startup_us: 0, profile_operators: 20}, fires: false}
  - {name: a timing loop, given: {syncs_per_launch: 1, duration_us: 10000, idle_us: 8000, startup_us: 0, steps: 10, profile_operators: 1}, fires: false}
  - {name: no start times, given: {launch_blocking: true, profile_operators: 20}, fires: unknown}
