id: gpu-stalled
scope: gpu
title: {en: The GPU stopped working during the run, zh: GPU 在运行中途停止了计算}
params:
  silence: {value: 0.25, en: The least share of the run that passed after the last batch., zh: 最后一批计算之后的时间占运行时长比例的下限。}
  waits: {value: 3, en: That must be above this many times the GPU's longest earlier wait., zh: 该时间须超过此前最长等待的该倍数。}
applies: gpu_tool == 'gpu-burn' and not gpu_died and gpu_products > 0
when: gpu_silence >= silence and gpu_silence > waits * gpu_longest_wait
severity: high
always_gates: true
message:
  en: >-
    Its last batch ended at {{ gpu_last_work | percent }} of the run, and the log goes on to {{ gpu_progress | percent }}.
    {%- if gpu_verdict == 'OK' %} gpu-burn's verdict of OK misses that.{% endif %}
  zh: >-
    最后一批计算在运行进度 {{ gpu_last_work | percent }} 时完成，而日志一直记录到 {{ gpu_progress | percent }}。
    {%- if gpu_verdict == 'OK' %}gpu-burn 给出的 OK 结论没有反映这一点。{% endif %}
why:
  en: A worker that hangs is not marked as dead. gpu-burn goes on printing its last rate, sees no wrong value, and says OK.
  zh: 挂起的工作进程不会被标记为退出。gpu-burn 会继续打印它最后一次的算力，因为没有发现错误的结果而给出 OK。
fix:
  en: Look for Xid messages in the kernel log, such as 79 for a card that fell off the bus, and check its power and cooling.
  zh: 查看内核日志中的 Xid 信息（例如 79 表示显卡掉线），并检查供电和散热。
source: That a hung worker ends as OK follows from listenClients in wilicc/gpu-burn. The thresholds are ours.
seen_in: synthetic
tests:
  - {name: hung half way, given: {gpu_tool: gpu-burn, gpu_died: false, gpu_products: 900, gpu_verdict: OK, gpu_progress: 1, gpu_last_work: 0.5, gpu_longest_wait: 0.02}, fires: true, severity: high, says: at 50% of the run}
  - {name: long batches in a short run, given: {gpu_tool: gpu-burn, gpu_died: false, gpu_products: 281, gpu_progress: 1, gpu_last_work: 0.7, gpu_longest_wait: 0.7}, fires: false}
  - {name: a pause at the end, given: {gpu_tool: gpu-burn, gpu_died: false, gpu_products: 900, gpu_progress: 1, gpu_last_work: 0.9, gpu_longest_wait: 0.02}, fires: false}
  - {name: no progress, given: {gpu_tool: gpu-burn, gpu_died: false, gpu_products: 900}, fires: unknown}
