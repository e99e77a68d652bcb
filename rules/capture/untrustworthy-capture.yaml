id: untrustworthy-capture
title: {en: The capture cannot be trusted for this kernel, zh: 该算子的采集数据不可信}
params:
  skew: {value: 2, en: "Without shapes, a mean launch over this many times the median shows mixed work.", zh: 没有 Shape 时，平均耗时超过中位数的该倍数即说明各次执行的工作量不同。}
let:
  bad_counters: impossible_calls > 0 or valid_calls == 0
  mixed_work: missing(input_shapes) and total_us - coalesce(warmup_us, 0) > skew * calls * duration_us and not waits_for_peers
applies: runs_on == 'ai_core'
when: bad_counters or mixed_work
# Blindness is the gate's to report, as `incomplete`. A higher severity would turn it into `fail`.
severity: info
message:
  en: >-
    {% if impossible_calls %}{{ impossible_calls | number }} of {{ calls | number }} launches had impossible counters, which were
    dropped.{% elif valid_calls %}Its {{ calls | number }} launches take {{ total_us | duration }}, but the median one only
    {{ duration_us | duration }}. Without shapes, the long launches cannot be judged apart.{% else %}No launch has hardware
    counters, so only its time and shapes can be judged.{% endif %}
  zh: >-
    {% if impossible_calls %}{{ calls | number }} 次执行中有 {{ impossible_calls | number }} 次的计数器数值不合理，已被丢弃。{% elif
    valid_calls %}{{ calls | number }} 次执行共耗时 {{ total_us | duration }}，而中位数仅 {{ duration_us | duration }}；缺少
    Shape，无法单独评估耗时长的执行。{% else %}所有执行都没有硬件计数器数据，只能依据耗时和 Shape 评估。{% endif %}
why:
  en: >-
    Rules judge one real launch, the median. They cannot check it without counters, and can miss problems where launches of
    very different sizes share a row. Counters become impossible when another process uses the same device.
  zh: 规则评估的是耗时居中的那次真实执行。没有计数器时规则无从判断；规模相差悬殊的执行被归为一行时，判断也不完整。其他进程占用同一 Device 会使计数器数值失真。
fix:
  - when: possibly(chip_family != '310B')
    en: Capture again after warm-up, on an otherwise idle device, with `msprof --task-time=l1 --ai-core=on --aic-metrics=PipeUtilization`.
    zh: 预热后在空闲的 Device 上用 `msprof --task-time=l1 --ai-core=on --aic-metrics=PipeUtilization` 重新采集。
  - needs: [PipelineExecuteUtilization]
    when: chip_family == '310B'
    en: |
      Capture again after warm-up, on an otherwise idle device, with `msprof --task-time=l1 --ai-core=on
      --aic-metrics=PipelineExecuteUtilization`.
    zh: 预热后在空闲的 Device 上用 `msprof --task-time=l1 --ai-core=on --aic-metrics=PipelineExecuteUtilization` 重新采集。
  - framework: torch_npu
    when: possibly(chip_family != '310B')
    en: |
      In PyTorch, pass this as `experimental_config`:

      ```python
      torch_npu.profiler._ExperimentalConfig(
          profiler_level=torch_npu.profiler.ProfilerLevel.Level1,
          aic_metrics=torch_npu.profiler.AiCMetrics.PipeUtilization,
      )
      ```
    zh: |
      在 PyTorch 中，把下面的对象传给 `experimental_config`：

      ```python
      torch_npu.profiler._ExperimentalConfig(
          profiler_level=torch_npu.profiler.ProfilerLevel.Level1,
          aic_metrics=torch_npu.profiler.AiCMetrics.PipeUtilization,
      )
      ```
  - framework: mindspore
    when: possibly(chip_family != '310B')
    en: In MindSpore, give the profiler `profiler_level=ProfilerLevel.Level1` and `aic_metrics=AicoreMetrics.PipeUtilization`.
    zh: 在 MindSpore 中，为 Profiler 设置 `profiler_level=ProfilerLevel.Level1` 和 `aic_metrics=AicoreMetrics.PipeUtilization`。
  - reader: author
    en: "A kernel launched with `<<<>>>` records no shapes at any level: capture one problem size at a time."
    zh: 通过 `<<<>>>` 直调的算子在任何级别下都不记录 Shape，请每次只采集一种规模。
source: Ours. At a skew of 2, the median launch accounts for under half of the kernel's time.
seen_in: real
tests:
  - {name: polluted counters, given: {duration_us: 13, calls: 5, valid_calls: 3, impossible_calls: 2}, fires: true, severity: info, says: 2 of 5}
  - {name: no counters, given: {duration_us: 100, valid_calls: 0, impossible_calls: 0}, fires: true, says: No launch}
  - {name: sizes share a row, given: {duration_us: 10, calls: 10, total_us: 4060, valid_calls: 10, impossible_calls: 0}, fires: true, says: Without shapes}
  - {name: warm-up is no skew, given: {duration_us: 10, calls: 10, total_us: 4060, warmup_us: 3950, valid_calls: 10, impossible_calls: 0}, fires: false}
  - {name: the AI CPU has no counters, given: {duration_us: 100, runs_on: ai_cpu, valid_calls: 0}, fires: false}
  - {name: nothing is known, given: {duration_us: 100, input_shapes: "8,8"}, fires: unknown}
