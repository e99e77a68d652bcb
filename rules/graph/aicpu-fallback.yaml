id: aicpu-fallback
title: {en: The operator runs on the AI CPU, zh: 算子运行在 AI CPU 上}
params:
  least_us: {value: 20, en: The least duration., zh: 耗时的下限。}
  hidden: {value: 0.9, en: It is `info` where other tasks overlap at least this share of its time., zh: 与其他任务重叠的时间达到该比例时评为 `info`。}
let:
  has_float64: surely(matches(input_dtypes, '*DOUBLE*', '*FLOAT64*'))
  has_complex: surely(matches(input_dtypes, '*COMPLEX*'))
  sorts_integers: matches(operator, '*Sort*', 'TopK*') and surely(matches(input_dtypes, 'INT32*', 'INT64*'))
  writes_by_index: matches(operator, 'IndexPut*', 'Scatter*')
  narrow_data: surely(matches(input_dtypes, 'BOOL*', 'INT8*', 'INT16*', 'UINT8*', 'UINT16*'))
  # Later inputs are mostly axes, sizes and indices, which the caller cannot narrow.
  wide_integers: surely(matches(input_dtypes, 'INT64*', 'UINT64*')) and not sorts_integers
applies: not waits_for_peers and not belongs_on_ai_cpu
when: runs_on == 'ai_cpu' and duration_us >= least_us
saving_us:
  - grounds: removed-work
    us: duration_us * (1 - coalesce(overlap_share, 0))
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
    CANN falls back to the AI CPU, a few general-purpose cores, when no AI Core kernel takes the data type or the form of the call.
    The AI Cores wait for it, unless another stream has work.
  zh: 当数据类型或调用形式没有对应的 AI Core 实现时，CANN 会改用 AI CPU（少量通用核）执行。除非其他 Stream 上还有任务，否则 AI Core 只能等待。
fix:
  - when: sorts_integers
    en: Sort the keys as float32, which has an AI Core kernel. That is exact while no key is larger than 16,777,216 in size.
    zh: 把排序键转为 float32 再排序，该类型有 AI Core 实现。只要键的绝对值不超过 16,777,216，结果就是精确的。
  - framework: torch_npu
    when: sorts_integers
    en: |
      ```python
      order = ids.float().argsort()  # before: ids.argsort()
      ```
    zh: |
      ```python
      order = ids.float().argsort()  # 修改前：ids.argsort()
      ```
  - when: has_float64
    en: Compute in float32 instead of float64, if the accuracy allows it.
    zh: 精度允许时，用 float32 代替 float64。
  - when: has_complex
    en: Keep the real and the imaginary parts in two float32 tensors, since few AI Core kernels take complex numbers.
    zh: 把实部和虚部分别存入两个 float32 张量，因为支持复数的 AI Core 算子很少。
  - when: writes_by_index
    en: Write through a mask or by whole rows, instead of assigning to single indices.
    zh: 改为通过掩码写入或按整行写入，不要按单个索引赋值。
  - framework: torch_npu
    when: writes_by_index
    en: |
      ```python
      x.masked_fill_(mask, 0)  # before: x[mask] = 0
      ```
    zh: |
      ```python
      x.masked_fill_(mask, 0)  # 修改前：x[mask] = 0
      ```
  - when: wide_integers
    en: Use int32 instead of int64, where every value and every result fits in it.
    zh: 所有取值和结果都不会溢出时，用 int32 代替 int64。
  - framework: torch_npu
    when: wide_integers
    en: |
      ```python
      positions = mask.cumsum(-1, dtype=torch.int32)  # before: mask.long().cumsum(-1)
      ```
    zh: |
      ```python
      positions = mask.cumsum(-1, dtype=torch.int32)  # 修改前：mask.long().cumsum(-1)
      ```
  - when: narrow_data
    en: Cast the 8-bit, 16-bit or boolean data to int32 or float32 first, since more AI Core kernels take those.
    zh: 先把 8 位、16 位整数或布尔数据转为 int32 或 float32，支持这两种类型的 AI Core 算子更多。
  - when: missing(input_dtypes)
    en: Capture at profiling level 1 to see its data types, since 64-bit data is the usual cause.
    zh: 用 Level 1 重新采集以查看其数据类型，最常见的原因是使用了 64 位数据。
  - when: present(input_dtypes) and not (sorts_integers or has_float64 or has_complex or writes_by_index or wide_integers or narrow_data)
    en: |
      Build the result from other operators, or change the axis or the options of the call. Its data types are common ones, so they are
      probably not the cause.
    zh: 用其他算子组合出同样的结果，或调整调用的轴和选项。它的数据类型很常见，多半不是原因。
  - en: |
      - Compute what never changes once, outside the step.
      - A newer CANN may have an AI Core kernel for this case.
    zh: |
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
