id: cpu-memory-bound
scope: cpu
title: {en: The CPU waits for memory, zh: CPU 访存受限}
params:
  backend: {value: 0.2, en: Back-end bound slots must be above this share., zh: Backend Bound 须高于该比例。}
  bound: {value: 0.2, en: Memory bound slots must be above this share., zh: Memory Bound 须高于该比例。}
  severe: {value: 0.3, en: Above this share the finding is one level higher., zh: 高于该比例时问题提高一级。}
  tie: {value: 0.8, en: It must be at least this share of the largest stall., zh: 须不低于最大停顿项的该比例。}
  l1: {value: 0.1, en: The share of slots above which the message names L1., zh: L1 停顿高于该比例时在消息中指出。}
  l2: {value: 0.05, en: The same for L2., zh: 同上，用于 L2。}
  l3: {value: 0.05, en: The same for L3., zh: 同上，用于 L3。}
  dram: {value: 0.1, en: The same for main memory., zh: 同上，用于主存。}
  store: {value: 0.2, en: The same for stores., zh: 同上，用于写操作。}
  bandwidth: {value: 0.2, en: The same for memory bandwidth., zh: 同上，用于内存带宽。}
when: cpu_backend_bound > backend and cpu_memory_bound > bound and cpu_memory_bound >= tie * cpu_largest_stall
severity:
  - {level: medium, when: cpu_memory_bound > severe and not cpu_doubtful}
  - {level: low, when: cpu_memory_bound > severe or not cpu_doubtful}
  - {level: info}
message:
  en: >-
    Waiting for memory takes {{ cpu_memory_bound | percent }} of the pipeline slots
    {%- if cpu_l1_bound > l1 %}; L1 {{ cpu_l1_bound | percent }}
    {%- if cpu_forward_hazard > cpu_l1_bound / 2 %}, mostly forward hazards{% endif %}
    {%- if cpu_dtlb > cpu_l1_bound / 2 %}, mostly DTLB misses{% endif %}{% endif %}
    {%- if cpu_l2_bound > l2 %}; L2 {{ cpu_l2_bound | percent }}{% endif %}
    {%- if cpu_l3_bound > l3 %}; L3 {{ cpu_l3_bound | percent }}{% endif %}
    {%- if cpu_l3_or_dram_bound > l3 %}; L3 or DRAM {{ cpu_l3_or_dram_bound | percent }}{% endif %}
    {%- if cpu_dram_bound > dram %}; DRAM {{ cpu_dram_bound | percent }}
    {%- if cpu_dram_latency > cpu_dram_bound / 2 %}, mostly its latency{% endif %}
    {%- if cpu_dram_bandwidth > cpu_dram_bound / 2 %}, mostly its bandwidth{% endif %}{% endif %}
    {%- if cpu_store_bound > store %}; stores {{ cpu_store_bound | percent }}{% endif %}.
    {%- if cpu_bandwidth_bound > bandwidth %} DRAM bandwidth is the limit for {{ cpu_bandwidth_bound | percent }} of the run.{% endif %}
    {%- if cpu_bandwidth_bound <= bandwidth %} The limit is latency, not bandwidth.{% endif %}
    {%- if cpu_shared %} The figures include other processes.{% endif %}
  zh: >-
    等待访存占流水线槽位的 {{ cpu_memory_bound | percent }}
    {%- if cpu_l1_bound > l1 %}；L1 占 {{ cpu_l1_bound | percent }}
    {%- if cpu_forward_hazard > cpu_l1_bound / 2 %}，主要是存储转发冲突{% endif %}
    {%- if cpu_dtlb > cpu_l1_bound / 2 %}，主要是 DTLB 缺失{% endif %}{% endif %}
    {%- if cpu_l2_bound > l2 %}；L2 占 {{ cpu_l2_bound | percent }}{% endif %}
    {%- if cpu_l3_bound > l3 %}；L3 占 {{ cpu_l3_bound | percent }}{% endif %}
    {%- if cpu_l3_or_dram_bound > l3 %}；L3 或 DRAM 占 {{ cpu_l3_or_dram_bound | percent }}{% endif %}
    {%- if cpu_dram_bound > dram %}；DRAM 占 {{ cpu_dram_bound | percent }}
    {%- if cpu_dram_latency > cpu_dram_bound / 2 %}，主要是时延{% endif %}
    {%- if cpu_dram_bandwidth > cpu_dram_bound / 2 %}，主要是带宽{% endif %}{% endif %}
    {%- if cpu_store_bound > store %}；存储占 {{ cpu_store_bound | percent }}{% endif %}。
    {%- if cpu_bandwidth_bound > bandwidth %}有 {{ cpu_bandwidth_bound | percent }} 的时间受限于 DRAM 带宽。{% endif %}
    {%- if cpu_bandwidth_bound <= bandwidth %}瓶颈是时延，而非带宽。{% endif %}
    {%- if cpu_shared %}数据中包含其他进程。{% endif %}
why:
  en: A slot that waits for a load or a store does no work, however fast the arithmetic is. Of the four kinds of stall, only the largest and those near it are reported.
  zh: 等待加载或存储的槽位不做任何工作，计算单元再快也无济于事。四类阻塞中只报告最大的一类及与其接近的。
fix:
  en: |
    Find the hot loops with `devkit tuner hotspot`, and change how they access the memory level where the CPU waits most.

    - **L1:** do not load a value just after storing part of it, and use huge pages against DTLB misses.
    - **L2, L3 or DRAM latency:** block the loops to fit the cache, walk memory in order, and prefetch.
    - **DRAM bandwidth:** move fewer bytes, and bind each thread and its memory to one NUMA node.
    - **Stores:** look for threads that write to the same cache line.
  zh: |
    用 `devkit tuner hotspot` 找出热点循环，针对等待最多的存储层级改进其访存模式。

    - **L1：** 避免刚写入部分数据就立即读取；使用大页减少 DTLB 缺失。
    - **L2、L3 或 DRAM 时延：** 按缓存大小对循环分块，顺序访问内存，并使用预取。
    - **DRAM 带宽：** 减少搬运的数据量，并把线程及其内存绑定到同一 NUMA 节点。
    - **存储：** 检查是否有多个线程写同一缓存行（伪共享）。
source: The limits are toplev's (andikleen/pmu-tools, skl_client_ratios.py), which were set for Intel cores. Those for medium, a tie and bandwidth are ours.
seen_in: published
tests:
  - {name: DRAM bandwidth, given: {cpu_backend_bound: 0.7, cpu_memory_bound: 0.55, cpu_core_bound: 0.15, cpu_l3_or_dram_bound: 0.5, cpu_bandwidth_bound: 0.6}, fires: true, severity: medium, says: DRAM bandwidth is the limit}
  - {name: latency, given: {cpu_backend_bound: 0.3, cpu_memory_bound: 0.25, cpu_core_bound: 0.05, cpu_bandwidth_bound: 0}, fires: true, severity: low, says: latency}
  - {name: a whole system, given: {cpu_target: system, cpu_backend_bound: 0.6884, cpu_memory_bound: 0.3508, cpu_core_bound: 0.3376, cpu_l1_bound: 0.213, cpu_forward_hazard: 0.1236}, fires: true, severity: low, says: "L1 21%, mostly forward hazards"}
  - {name: the core leads, given: {cpu_backend_bound: 0.593, cpu_memory_bound: 0.2392, cpu_core_bound: 0.3539}, fires: false}
  - {name: at the threshold, given: {cpu_backend_bound: 0.25, cpu_memory_bound: 0.2, cpu_core_bound: 0.05}, fires: false}
  - {name: only the roots, given: {cpu_backend_bound: 0.6}, fires: unknown}
