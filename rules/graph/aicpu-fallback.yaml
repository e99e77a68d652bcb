id: aicpu-fallback
title: {en: The operator runs on the AI CPU, zh: 算子运行在 AI CPU 上}
params:
  least_us: {value: 20, en: The least duration., zh: 耗时的下限。}
  hidden: {value: 0.9, en: It is `info` where other tasks overlap at least this share of its time., zh: 与其他任务重叠的时间达到该比例时评为 `info`。}
applies: not waits_for_peers and not belongs_on_ai_cpu
when: runs_on == 'ai_cpu' and duration_us >= least_us
saving_us: duration_us * (1 - coalesce(overlap_share, 0))
max_severity:
  - {level: info, when: surely(overlap_share >= hidden)}
  # In a benchmark, random numbers are the inputs and not the code under test.
  - {level: low, when: surely(family == 'random' and not whole_model)}
  - {level: high}
message:
  en: >-
    It takes {{ duration_us | duration }} on the AI CPU{% if input_dtypes %}, with inputs of {{ input_dtypes }}{% endif %}.
    {% if overlap_share %}Other compute hides {{ overlap_share | percent }} of that.{% endif %}
  zh: >-
    在 AI CPU 上耗时 {{ duration_us | duration }}{% if input_dtypes %}，输入类型为 {{ input_dtypes }}{% endif %}。{% if overlap_share %}其中
    {{ overlap_share | percent }} 被其他计算掩盖。{% endif %}
why:
  en: >-
    CANN falls back on the AI CPU, a few general-purpose cores, when no AI Core kernel takes the data type or the form of the call.
    The AI Cores wait for it, unless another stream has work.
  zh: 当数据类型或调用形式没有对应的 AI Core 实现时，CANN 会改用 AI CPU（少量通用核）执行。除非其他 Stream 上还有任务，否则 AI Core 只能等待。
fix:
  en: |
    Give it a data type that has an AI Core kernel, usually int32 or float32 in place of int64 or float64.

    ```python
    # Before
    positions = mask.long().cumsum(-1)
    x[mask] = 0
    # After
    positions = mask.cumsum(-1, dtype=torch.int32)
    x.masked_fill_(mask, 0)
    ```

    - Rewrite index assignment (`IndexPut`) with `masked_fill_` or `torch.where`.
    - Compute what never changes once, outside the step.
    - A newer CANN may have an AI Core kernel for this case.
  zh: |
    改用有 AI Core 实现的数据类型，通常是把 int64、float64 换成 int32、float32。

    ```python
    # 修改前
    positions = mask.long().cumsum(-1)
    x[mask] = 0
    # 修改后
    positions = mask.cumsum(-1, dtype=torch.int32)
    x.masked_fill_(mask, 0)
    ```

    - 索引赋值（`IndexPut`）改写为 `masked_fill_` 或 `torch.where`。
    - 不随 Step 变化的结果只计算一次。
    - 较新的 CANN 版本可能已提供对应的 AI Core 实现。
source: The 20 us are msprof-analyze's, and the 90% overlap is from the vendor's agent-skills.
seen_in: real
tests:
  - {name: a fifth of the step, given: {operator: IndexPut, runs_on: ai_cpu, duration_us: 500, calls: 4, share: 0.2, overlap_share: 0, input_dtypes: INT64}, fires: true, severity: high, saving_us: 2000, says: INT64}
  - {name: partly overlapped, given: {operator: Cast, runs_on: ai_cpu, duration_us: 100, share: 0.03, overlap_share: 0.4}, fires: true, severity: medium, saving_us: 60, says: "40%"}
  - {name: hidden behind the AI Cores, given: {operator: DropOutGenMask, runs_on: ai_cpu, duration_us: 500, overlap_share: 0.95}, fires: true, severity: info}
  - {name: a benchmark's random inputs, given: {operator: StatelessRandomNormalV2, family: random, runs_on: ai_cpu, duration_us: 5000, profile_operators: 2}, fires: true, severity: low}
  - {name: too short to matter, given: {operator: Cast, runs_on: ai_cpu, duration_us: 19}, fires: false}
  - {name: a data queue, given: {operator: GetNext, runs_on: ai_cpu, duration_us: 500}, fires: false}
  - {name: a collective, given: {operator: HcclAllReduce, runs_on: ai_cpu, duration_us: 500}, fires: false}
  - {name: on an AI Core, given: {operator: Cast, runs_on: ai_core, duration_us: 500}, fires: false}
  - {name: no task type, given: {operator: Cast, runs_on: null, duration_us: 500}, fires: unknown}
