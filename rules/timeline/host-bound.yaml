id: host-bound
scope: device
title: {en: The device waits for the host, zh: Device 在等待 Host 下发（Host Bound）}
params:
  idle: {value: 0.3, en: The least share of the elapsed time that the device is idle., zh: Device 空闲时间占总时长比例的下限。}
  least_tasks: {value: 10, en: "The fewest tasks that make a timeline, without step marks.", zh: 没有 Step 标记时，构成时间线所需的最少任务数。}
let:
  between_us: coalesce(between_steps_us, 0)
  within_steps: (host_wait_us - between_us) / (duration_us - startup_us - between_us) >= idle
applies: present(steps) or tasks >= least_tasks
when: within_steps if surely(profile_operators == 1) else host_wait_share >= idle or surely(within_steps)
# What has a cause of its own is promised by the rule for that cause.
saving_us:
  - {grounds: idle-time, us: other_idle_us}
# A timing loop is idle on purpose, between its steps if it marks any.
severity:
  - {level: info, when: surely(profile_operators == 1)}
  - {level: medium, when: surely(runs_steps and (whole_model or within_steps))}
  - {level: low}
message:
  en: >-
    On {{ name }}, all streams are idle for {{ host_wait_share | percent }} of
    {% if steps %}the step{% else %}the time{% endif %}.
    {% if between_steps_us %}That includes {{ between_steps_us | duration }} between steps.{% endif %}
    {% if not steps and not whole_model %}No steps are marked, and in a timing loop that is expected.{% endif %}
    {% if with_stacks %}Python stacks were recorded, which slows the host: measure again without them.{% endif %}
  zh: >-
    {{ name }} 有 {{ host_wait_share | percent }} 的时间所有 Stream 都空闲。{% if between_steps_us %}其中
    {{ between_steps_us | duration }} 位于 Step 之间。{% endif %}{% if not steps and not whole_model %}数据中没有 Step
    标记；如果这是计时循环，空闲属于正常现象。{% endif %}{% if with_stacks %}本次采集记录了 Python 调用栈，会拖慢 Host，请关闭后重新测量。{% endif %}
why:
  en: >-
    While the host cannot launch kernels as fast as the device runs them, faster kernels only make the gaps longer. Profiling
    slows the host too, most of all with `with_stack=True`, so check the step time without it.
  zh: >-
    只要 Host 的下发速度跟不上 Device 的执行速度，算子再快也只会让空隙更长。性能采集本身也会拖慢 Host（`with_stack=True`
    时尤其明显），请对照不采集时的 Step 耗时。
fix:
  - framework: torch_npu
    needs: [NPUGraph]
    en: |
      In PyTorch, replay the step as a graph with `torch.npu.NPUGraph`. Its shapes must be fixed, and `TASK_QUEUE_ENABLE` must not be 2,
      at which the capture fails.

      ```python
      graph = torch.npu.NPUGraph()
      with torch.npu.graph(graph):
          output = model(static_input)
      static_input.copy_(batch)
      graph.replay()
      ```
    zh: |
      在 PyTorch 中，用 `torch.npu.NPUGraph` 以图的方式重放整个 Step。Shape 必须固定，且 `TASK_QUEUE_ENABLE` 不能为 2，否则捕获会报错。

      ```python
      graph = torch.npu.NPUGraph()
      with torch.npu.graph(graph):
          output = model(static_input)
      static_input.copy_(batch)
      graph.replay()
      ```
  - framework: torch_npu
    en: |
      In PyTorch without a graph, speed up launches with `TASK_QUEUE_ENABLE=2` and `CPU_AFFINITY_CONF=2`.
      `torch.npu.set_compile_mode(jit_compile=False)` avoids compiling operators for each new shape.
    zh: 在 PyTorch 中不使用图重放时，可用 `TASK_QUEUE_ENABLE=2` 和 `CPU_AFFINITY_CONF=2` 加快算子下发。`torch.npu.set_compile_mode(jit_compile=False)` 可避免每遇到新 Shape 就在线编译算子。
  - framework: mindspore
    en: In MindSpore, compile the step with `mindspore.jit`, so that Python does not launch each operator.
    zh: 在 MindSpore 中，用 `mindspore.jit` 编译整个 Step，避免由 Python 逐个下发算子。
  - en: |
      - Unset `ASCEND_LAUNCH_BLOCKING`, and take what waits for the device out of the step: `.item()`, copies to the host, synchronisation.
      - Fused operators and a larger batch need fewer launches for the same work.
    zh: |
      - 取消 `ASCEND_LAUNCH_BLOCKING`，并去掉 Step 内会等待 Device 的操作：`.item()`、拷贝到 Host 和显式同步。
      - 使用融合算子或增大 Batch，以更少的下发次数完成同样的计算。
source: The 30% is from the vendor's agent-skills. The tuned public training steps that we measured idle for 16 to 27%.
seen_in: real
tests:
  - {name: a small eager model, given: {name: rank 3, steps: 5, tasks: 35, duration_us: 7000, idle_us: 6300, startup_us: 0, profile_operators: 2}, fires: true, severity: medium, saving_us: 6300, says: rank 3}
  - {name: no steps are marked, given: {tasks: 500, duration_us: 57000, idle_us: 56300, startup_us: 50000, profile_operators: 9}, fires: true, severity: low, saving_us: 6300, says: "90%"}
  - {name: a model whose kernels repeat, given: {found_steps: 3, tasks: 228, duration_us: 270000, idle_us: 120000, startup_us: 0, profile_operators: 9}, fires: true, severity: medium, saving_us: 120000}
  - {name: a model waits between its steps, given: {steps: 3, tasks: 300, duration_us: 9000, idle_us: 6000, between_steps_us: 6000, startup_us: 0, profile_operators: 9}, fires: true, severity: medium, says: between steps}
  - {name: so does a benchmark, given: {steps: 3, tasks: 6, duration_us: 9000, idle_us: 6000, between_steps_us: 6000, startup_us: 0, profile_operators: 2}, fires: true, severity: low}
  - {name: one kernel for each step, given: {steps: 3, tasks: 3, duration_us: 9000, idle_us: 6000, between_steps_us: 6000, startup_us: 0, profile_operators: 1}, fires: false}
  - {name: a trace names part of it, given: {steps: 3, tasks: 300, duration_us: 9000, idle_us: 6000, gc_us: 1000, sync_us: 300, slow_calls_us: 200, startup_us: 0, with_stacks: true, profile_operators: 9}, fires: true, severity: medium, saving_us: 4500, says: Python stacks}
  - {name: one kernel in a loop, given: {tasks: 700, duration_us: 12000, idle_us: 8000, startup_us: 0, profile_operators: 1}, fires: true, severity: info}
  - {name: compilation before a busy loop, given: {tasks: 500, duration_us: 2100000, idle_us: 2001000, startup_us: 2000000, profile_operators: 4}, fires: false}
  - {name: a tuned step, given: {steps: 1, tasks: 2463, duration_us: 810000, idle_us: 158000, startup_us: 0, profile_operators: 35}, fires: false}
  - {name: a handful of launches, given: {tasks: 3, duration_us: 7000, idle_us: 6900, startup_us: 0}, fires: false}
  - {name: no start times, given: {tasks: 500}, fires: unknown}
