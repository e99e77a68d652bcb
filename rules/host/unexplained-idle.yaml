id: unexplained-idle
scope: device
title: {en: The capture does not explain long pauses, zh: 采集数据无法解释的长时间空闲}
params:
  much: {value: 0.1, en: "The least share of the elapsed time, without start-up, in such pauses.", zh: 这类空闲占总时长（不含启动阶段）比例的下限。}
applies: idle_matters
when: unexplained_us >= much * (duration_us - startup_us)
# Without a cause there is no saving to promise.
severity: low
explained_by: [long-stall, host-bound]
message:
  en: >-
    On {{ name }}, {{ unexplained_us | duration }} of {{ duration_us | duration }} are pauses with no known cause.
    {% if with_stacks %}Python stacks were recorded, which slows the host.{% endif %}
  zh: >-
    {{ name }} 的 {{ duration_us | duration }} 中，有 {{ unexplained_us | duration }} 是原因不明的停顿。{% if with_stacks %}本次采集记录了
    Python 调用栈，会拖慢 Host。{% endif %}
why:
  en: >-
    Each pause is too long for a launch, so the host was doing something else: running Python, reading files, waiting for a request,
    or something that this capture did not record.
  zh: 这些停顿远长于一次下发，说明 Host 在做别的事：执行 Python 代码、读文件、等待请求，或其他本次采集没有记录的工作。
fix:
  - en: See where the pauses are with `advisor metrics PATH --per sequence`, and what the host does there in the profiler's trace.
    zh: 用 `advisor metrics PATH --per sequence` 查看停顿的位置，再到 Profiler 的 Trace 中查看 Host 当时在做什么。
  - framework: torch_npu
    en: |
      In PyTorch, capture with `ProfilerActivity.CPU` and `_ExperimentalConfig(profiler_level=ProfilerLevel.Level1, gc_detect_threshold=1)`,
      and check the whole folder. Synchronisation, compilation, data loading and garbage collection are then named.
    zh: |
      在 PyTorch 中，开启 `ProfilerActivity.CPU` 和 `_ExperimentalConfig(profiler_level=ProfilerLevel.Level1, gc_detect_threshold=1)`
      重新采集，并检查整个目录，即可区分同步、编译、数据加载和垃圾回收。
source: Ours. The tuned public training steps that we measured have 1 to 9% in such pauses.
seen_in: real
tests:
  - {name: one long pause, given: {duration_us: 100000, startup_us: 0, unexplained_us: 20000, profile_operators: 20}, fires: true, severity: low, says: 20 ms}
  - {name: a tuned step, given: {duration_us: 810000, startup_us: 0, unexplained_us: 12000, profile_operators: 35}, fires: false}
  - {name: a benchmark's pauses, given: {duration_us: 100000, startup_us: 0, unexplained_us: 90000, profile_operators: 2}, fires: false}
  - {name: no start times, given: {profile_operators: 20}, fires: unknown}
