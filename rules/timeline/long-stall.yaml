id: long-stall
scope: sequence
title: {en: The device stalls for long at one place, zh: Device 在同一位置长时间空闲}
params:
  least_us: {value: 1000, en: The shortest stall., zh: 停顿时长的下限。}
  much: {value: 0.05, en: "Its least share of a step, or of the capture without step marks.", zh: 停顿占一个 Step（没有 Step 标记时为整个采集）比例的下限。}
  repeats: {value: 2, en: "The fewest times that it must occur. Where no steps are marked or found, once more.", zh: 出现次数的下限；没有标记也未识别出 Step 时须再多一次。}
  lone: {value: 0.2, en: "In a capture of one step, a single stall counts from this share.", zh: 只采集一个 Step 时，单次停顿达到该比例即触发。}
let:
  # A capture of one step cannot show that a stall recurs, so there a much longer one counts alone.
  recurs_or_stands_out: calls >= repeats or (steps == 1 and share >= lone)
  delays_steps: duration_us >= much * step_us and recurs_or_stands_out
  delays_capture: share >= much and (calls > repeats or (runs_steps and calls >= repeats))
# A benchmark pauses between its measurements.
applies: sequence_kind == 'gap' and (present(steps) or whole_model)
when: duration_us >= least_us and (delays_steps if present(steps) else delays_capture)
saving_us:
  - grounds: idle-time
    us: duration_us
max_severity: "'medium' if runs_steps and calls >= repeats else 'low'"
explains: [host-bound]
message:
  en: >-
    Between {{ first_operator }} and {{ last_operator }} the device idles for {{ duration_us | duration }}{% if calls > 1 %},
    {{ calls | number }} times{% endif %}{% if steps %}; a step takes {{ step_us | duration }}{% endif %}.
  zh: >-
    {{ first_operator }} 与 {{ last_operator }} 之间 Device 空闲 {{ duration_us | duration }}，共出现 {{ calls | number }}
    次{% if steps %}；每个 Step 耗时 {{ step_us | duration }}{% endif %}。
why:
  en: >-
    A launch takes the host tens of microseconds, so in a gap this long it is doing something else: loading data, collecting
    garbage, allocating, compiling or logging. The task table shows where, but not which.
  zh: Host 下发一个算子只需几十微秒，这么长的空闲说明它在做别的事：加载数据、垃圾回收、申请内存、编译或打印日志。任务表只能给出位置，无法给出原因。
fix:
  - en: |
      Find what the host does between these two operators, in the profiler's trace, and move it out of the step.

      - Garbage collection: `gc.freeze()` after start-up, or a higher `gc.set_threshold`.
    zh: |
      在 Profiler 的 Trace 中查看 Host 在这两个算子之间做了什么，并把它移出 Step。

      - 垃圾回收：启动完成后调用 `gc.freeze()`，或调高 `gc.set_threshold`。
  - framework: torch_npu
    en: |
      - Data loading in PyTorch: `DataLoader(num_workers=8, pin_memory=True, persistent_workers=True)`.
      - Allocation in PyTorch: `PYTORCH_NPU_ALLOC_CONF=expandable_segments:True`, and no `torch.npu.empty_cache()` in the loop.
      - Compilation in PyTorch: `torch.npu.set_compile_mode(jit_compile=False)`.
    zh: |
      - PyTorch 数据加载：`DataLoader(num_workers=8, pin_memory=True, persistent_workers=True)`。
      - PyTorch 内存申请：设置 `PYTORCH_NPU_ALLOC_CONF=expandable_segments:True`，不要在循环中调用 `torch.npu.empty_cache()`。
      - PyTorch 在线编译：`torch.npu.set_compile_mode(jit_compile=False)`。
  - framework: mindspore
    en: "- Data loading in MindSpore: raise `num_parallel_workers` of the dataset and of its `map`."
    zh: "- MindSpore 数据加载：调大数据集及其 `map` 的 `num_parallel_workers`。"
source: The 1 ms is msprof-analyze's threshold for garbage collection. The other thresholds are ours.
seen_in: synthetic
tests:
  - {name: once in every step, given: {sequence_kind: gap, first_operator: Add, last_operator: Mul, steps: 4, calls: 4, duration_us: 5000, step_us: 20000, share: 0.25}, fires: true, severity: medium, saving_us: 20000, says: Between Add and Mul}
  - {name: between unmarked iterations, given: {sequence_kind: gap, first_operator: Add, last_operator: Mul, calls: 50, duration_us: 5000, share: 0.25, profile_operators: 20}, fires: true, severity: low}
  - {name: between the steps that were found, given: {sequence_kind: gap, first_operator: Add, last_operator: Mul, found_steps: 3, calls: 2, duration_us: 60000, share: 0.45, profile_operators: 9}, fires: true, severity: medium, saving_us: 120000}
  - {name: a third of the only step, given: {sequence_kind: gap, first_operator: Add, last_operator: Mul, steps: 1, calls: 1, duration_us: 7000, step_us: 21000, share: 0.33}, fires: true, severity: low}
  - {name: only once, given: {sequence_kind: gap, steps: 4, calls: 1, duration_us: 5000, step_us: 20000}, fires: false}
  - {name: small beside the step, given: {sequence_kind: gap, steps: 4, calls: 4, duration_us: 1200, step_us: 130000}, fires: false}
  - {name: a benchmark's pauses, given: {sequence_kind: gap, calls: 50, duration_us: 5000, share: 0.9, profile_operators: 2}, fires: false}
  - {name: no step time, given: {sequence_kind: gap, steps: 4, calls: 4, duration_us: 5000}, fires: unknown}
