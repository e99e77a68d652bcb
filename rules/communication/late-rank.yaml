id: late-rank
scope: device
title: {en: A rank comes late to its collectives, zh: 某个 Rank 总是较晚加入集合通信}
params:
  late: {value: 0.05, en: The least share of the elapsed time for which it keeps others waiting., zh: 让其他 Rank 等待的时间占总时长比例的下限。}
  much: {value: 0.1, en: From this share it is `medium`., zh: 达到该比例时评为 `medium`。}
let:
  by_host: surely(extra_idle_us >= late_us / 2)
applies: present(late_us)
when: late_us / past_startup_us >= late
saving_us:
  - {grounds: idle-time, us: late_us}
# With ranks missing, a rank whose own collectives are long may only have waited less than the others.
severity:
  - {level: medium, when: "late_us >= much * past_startup_us and (surely(only_transfer) or late_us >= coalesce(exposed_transfer_us, 0))"}
  - {level: low}
explained_by: [slow-rank]
explains: [host-bound, long-stall, slow-data-loading, garbage-collection, host-sync, allocator-calls, operator-compilation]
message:
  en: >-
    {{ name }} keeps other ranks waiting for {{ late_us | duration }}, {{ (late_us / past_startup_us) | percent }} of the time.
    {% if extra_idle_us >= late_us / 2 %}It is idle for {{ extra_idle_us | duration }} longer than they are.{% endif %}
    {% if extra_idle_us >= late_us / 2 and costliest_idle_us >= late_us / 2 %}Of its idle time, {{ costliest_idle_us | duration }} goes to {{ costliest_idle }}.{% endif %}
  zh: >-
    {{ name }} 让其他 Rank 等待了 {{ late_us | duration }}，占总时长的 {{ (late_us / past_startup_us) | percent }}。{% if
    extra_idle_us >= late_us / 2 %}它比这些 Rank 多空闲 {{ extra_idle_us | duration }}。{% endif %}{% if extra_idle_us >= late_us / 2 and
    costliest_idle_us >= late_us / 2 %}它的空闲中有 {{ costliest_idle_us | duration }} 来自 {{ costliest_idle }}。{% endif %}
why:
  en: >-
    A collective ends at the same time on all ranks, so it is shortest on the one that came last. The others only show the
    wait. Ranks that take turns at being last are not reported. Neither is a rank that had to wait itself.
  zh: 集合通信在各 Rank 上同时结束，因此耗时最短的就是最后到达的 Rank，其他 Rank 上看到的只是等待。轮流迟到的 Rank，以及因等待别的 Rank 而迟到的，都不会被报告。
fix:
  - when: by_host
    en: |
      Run `advisor metrics PATH --per idle` on a capture with a trace, to see what that rank's host does while it launches late.

      - The same table names the line of code at which the host is busy.
      - Find work that only this process does: logging, checkpoints, or a slower share of the data.
      - Bind each rank's process to CPU cores of its own, near its device, with `taskset` or `numactl`, and keep other processes off them.
    zh: |
      对带 Trace 的采集数据运行 `advisor metrics PATH --per idle`，查看该 Rank 下发较晚时 Host 在做什么。

      - 同一张表还会给出 Host 当时所在的代码行。
      - 查找只有该进程才做的工作，例如写日志、保存权重，或读取较慢的那部分数据。
      - 用 `taskset` 或 `numactl` 把每个 Rank 的进程绑定到靠近其 Device 的独立 CPU 核上，并避免其他进程占用这些核。
  - when: not by_host
    en: |
      Run `advisor compare` on an early rank's folder and this rank's, to find what only this rank computes.

      - Even out sequence lengths, or the tokens of each expert, over the ranks.
      - If only the first collective is late, that rank may have started profiling last. Record several steps to be sure.
    zh: |
      找出该 Rank 比其他 Rank 多做的计算：用 `advisor compare` 对比先到的 Rank 与它的目录。

      - 在各 Rank 之间均衡序列长度或各专家的 Token 数。
      - 如果只有第一次通信迟到，可能是该 Rank 最后才开始采集。多采集几个 Step 即可区分。
source: Ours, after a published job in which two of four ranks came late from their hosts. Those of a public LLM step are late by under 2%.
seen_in: published
tests:
  - {name: from its host, given: {name: rank 1, duration_us: 3400, late_us: 900, extra_idle_us: 900}, fires: true, severity: medium, saving_us: 900, says: longer than they are}
  - {name: a little, given: {name: rank 1, duration_us: 1000, late_us: 60, extra_idle_us: 0}, fires: true, severity: low, saving_us: 60}
  - {name: perhaps waiting itself, given: {duration_us: 1000, late_us: 130, exposed_communication_us: 640, exposed_wait_us: 0, only_transfer: false}, fires: true, severity: low}
  - {name: beside long transfers, given: {duration_us: 1000, late_us: 130, exposed_communication_us: 640, exposed_wait_us: 0, only_transfer: true}, fires: true, severity: medium}
  - {name: ordinary spread, given: {duration_us: 1000, late_us: 20}, fires: false}
  - {name: no peers, given: {duration_us: 1000}, fires: false}
  - {name: no elapsed time, given: {late_us: 20}, fires: unknown}
