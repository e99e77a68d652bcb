id: cpu-core-bound
scope: cpu
title: {en: The CPU waits for its execution units, zh: CPU 核内执行受限}
params:
  backend: {value: 0.2, en: Back-end bound slots must be above this share., zh: Backend Bound 须高于该比例。}
  bound: {value: 0.1, en: Core bound slots must be above this share., zh: Core Bound 须高于该比例。}
  severe: {value: 0.3, en: Above this share the finding is one level higher., zh: 高于该比例时问题提高一级。}
  tie: {value: 0.8, en: It must be at least this share of the largest stall., zh: 须不低于最大停顿项的该比例。}
  saturated: {value: 0.7, en: A CPU that retires more than this share of its slots is not judged., zh: Retiring 高于该比例时不做判断。}
applies: not surely(cpu_retiring > saturated)
when: cpu_backend_bound > backend and cpu_core_bound > bound and cpu_core_bound >= tie * cpu_largest_stall
severity:
  - {level: medium, when: cpu_core_bound > severe and not cpu_doubtful}
  - {level: low, when: cpu_core_bound > severe or not cpu_doubtful}
  - {level: info}
message:
  en: >-
    Waiting for execution units or earlier results takes {{ cpu_core_bound | percent }} of the pipeline slots
    {%- if cpu_memory_bound >= 0 %}, and waiting for memory {{ cpu_memory_bound | percent }}{% endif %}.
    {%- if cpu_shared %} The figures include other processes.{% endif %}
  zh: >-
    等待执行单元或前序结果占流水线槽位的 {{ cpu_core_bound | percent }}
    {%- if cpu_memory_bound >= 0 %}，等待访存占 {{ cpu_memory_bound | percent }}{% endif %}。
    {%- if cpu_shared %}数据中包含其他进程。{% endif %}
why:
  en: The data is there, but instructions wait for each other or for one busy unit. That is expected of a kernel that saturates the vector or matrix unit, and a loss anywhere else.
  zh: 数据已经就绪，但指令在相互等待，或在争用同一个执行单元。向量或矩阵单元已被占满的计算核心出现这种情况是正常的，其他情况下则是损失。
fix:
  en: Break long chains of dependent instructions, for example with several accumulators, and take divisions and square roots out of hot loops.
  zh: 打断过长的指令依赖链（例如使用多个累加器），并把除法和开方移出热点循环。
source: The limits are toplev's (andikleen/pmu-tools, skl_client_ratios.py), which were set for Intel cores. Those for medium and a tie are ours.
seen_in: published
tests:
  - {name: the documented example, given: {cpu_retiring: 0.3287, cpu_backend_bound: 0.593, cpu_memory_bound: 0.2392, cpu_core_bound: 0.3539}, fires: true, severity: medium, says: 35%}
  - {name: a near tie on a whole system, given: {cpu_target: system, cpu_backend_bound: 0.6884, cpu_memory_bound: 0.3508, cpu_core_bound: 0.3376}, fires: true, severity: low}
  - {name: memory leads, given: {cpu_backend_bound: 0.7, cpu_memory_bound: 0.55, cpu_core_bound: 0.15}, fires: false}
  - {name: a saturated kernel, given: {cpu_retiring: 0.75, cpu_backend_bound: 0.22, cpu_memory_bound: 0.02, cpu_core_bound: 0.2}, fires: false}
  - {name: only the roots, given: {cpu_backend_bound: 0.6}, fires: unknown}
