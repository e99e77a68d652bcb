id: garbage-collection
scope: idle
title: {en: The device waits while Python collects garbage, zh: Device 在等待 Python 垃圾回收}
params:
  much: {value: 0.05, en: The least share of the elapsed time that the device is idle for this cause., zh: 该原因造成的空闲占总时长比例的下限。}
  grave: {value: 0.1, en: "The share from which it is `medium`, in a model whose steps are marked or found.", zh: 整网已标记或识别出 Step 时，达到该比例评为 `medium`。}
applies: idle_cause == 'gc' and idle_matters
when: cause_share >= much and total_us > 0
saving_us:
  - grounds: idle-time
    us: duration_us
severity: "'medium' if surely(whole_model and runs_steps and cause_share >= grave) else 'low'"
explains: [long-stall, host-bound]
message:
  en: >-
    Garbage collection leaves the device idle for {{ cause_share | percent }} of the time.
    {% if caller_line %}Of that, {{ total_us | duration }} are at {{ caller_line }}.{% endif %}
  zh: >-
    垃圾回收使 Device 有 {{ cause_share | percent }} 的时间空闲。{% if caller_line %}其中 {{ total_us | duration }} 来自 {{ caller_line }}。{% endif %}
why:
  en: A full collection visits every Python object, and nothing is launched meanwhile. In a job, the other ranks then wait for this one.
  zh: 一次完整的回收要遍历所有 Python 对象，其间不会下发任何算子；在多卡作业中，其他 Rank 也要随之等待。
fix:
  - en: |
      Call `gc.freeze()` once the model is built, or raise `gc.set_threshold`. In a job of several ranks, call `gc.disable()`, and
      `gc.collect()` at the same step on all of them.
    zh: 模型构建完成后调用 `gc.freeze()`，或调高 `gc.set_threshold`。多卡作业可调用 `gc.disable()`，再让所有 Rank 在同一个 Step 执行 `gc.collect()`。
source: The shares are ours. msprof-analyze reports every collection of 1 ms or more.
seen_in: synthetic
tests:
  - {name: in every step, given: {idle_cause: gc, caller_line: "train.py:7", calls: 4, total_us: 60000, duration_us: 15000, share: 0.3, cause_share: 0.3, steps: 4, profile_operators: 20}, fires: true, severity: medium, saving_us: 60000, says: "train.py:7"}
  - {name: hidden behind the device's work, given: {idle_cause: gc, calls: 4, total_us: 200, host_us: 60000, cause_share: 0.001, steps: 4, profile_operators: 20}, fires: false}
  - {name: no share, given: {idle_cause: gc, total_us: 600, steps: 4, profile_operators: 20}, fires: unknown}
