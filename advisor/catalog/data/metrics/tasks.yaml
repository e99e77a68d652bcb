# What identifies a row, and how long it took. `task` is one launch, which rules never see.
# Every scope has `name`, `subject` and `key`, and every one that is read has `source_file` and `source_line`.
- group: identity
  scopes: [task]
  metrics:
    operator: {unit: text, derived: true, scopes: [task, kernel, core, change], en: "The OP Type, or the name where there is none, without C++ mangling and build hashes.", zh: 算子类型；没有类型时取名称，并去掉 C++ 名字修饰和编译哈希。}
    name: {unit: text, spellings: [op_name, kernel_name], en: "The row's name. For a kernel, that of its median launch.", zh: 该行的名称；对算子而言是中位数那次执行的名称。}
    subject: {unit: text, derived: true, scopes: [], en: What a finding is about. Rows with one subject share a finding., zh: 问题所针对的对象；对象相同的行合并为一个问题。}
    key: {unit: text, derived: true, scopes: [], en: Tells the row from the others of its profile. It is the same in every run., zh: 在同一份性能数据中唯一标识该行，多次运行之间保持不变。}
    source_file: {unit: text, derived: true, en: The file that the figures come from., zh: 数据所在的文件。}
    source_line: {unit: id, derived: true, en: "Their line in that file, or their row in a database.", zh: 数据在文件中的行号，或在数据库中的记录号。}
    device_id: {unit: id, scopes: [task, kernel, core, device], en: The device., zh: Device 编号。}
    core_id: {unit: text, scopes: [core], en: "The core, or the block and sub-block.", zh: 核编号，或 Block 与子 Block 编号。}
    model_id: {unit: id, scopes: [task], en: The graph. Missing for an eager launch., zh: 图模式下的模型编号；单算子下发时为空。}
    stream_id: {unit: id, scopes: [task], en: The stream., zh: Stream 编号。}
    task_id: {unit: id, scopes: [task], en: The task. Ids wrap and repeat., zh: Task 编号，会回绕和重复。}
    step: {unit: id, scopes: [task], spellings: [step_id, infer_id], en: The step or iteration., zh: Step 或迭代编号。}

- group: timing
  scopes: [kernel]
  derived: true
  metrics:
    start_ns: {unit: ns, derived: false, scopes: [task], spellings: [task_start_time, start_time], en: The start in Unix time., zh: 开始时间（Unix 时间）。}
    duration_us: {unit: us, derived: false, scopes: [task, kernel, core, sequence, family, device, change], spellings: [task_duration], en: "Dispatch, execution and completion of one launch; for a kernel, the lower median of the valid ones. In other scopes, the time of one occurrence.", zh: 单次执行的耗时，含调度、执行和结束响应；对算子取有效执行的下中位数，其他范围取单次出现的耗时。}
    wait_us: {unit: us, derived: false, scopes: [task, kernel], spellings: [task_wait_time, wait_time], en: The gap since the previous task on any stream. It does not prove an idle device., zh: 与上一个任务（不区分 Stream）的间隔，不代表 Device 空闲。}
    calls: {unit: count, scopes: &timed [kernel, sequence, family, device, change], en: Launches or occurrences., zh: 执行或出现的次数。}
    total_us: {unit: us, scopes: *timed, en: The summed duration of all calls., zh: 所有调用的总耗时。}
    share: {unit: ratio, scopes: [kernel, sequence, family], en: "Its part of the compute time, warm-up left out. High: look at it first.", zh: 占计算总耗时的比例（不含预热）。占比高的应优先关注。}
    reference_us: {unit: us, scopes: *timed, en: "The time that savings are graded against: the profile's compute time without warm-up and without generating a benchmark's inputs, or its elapsed time for idle time.", zh: 评定收益时的参照时间：不含预热和基准测试输入生成的计算总耗时；空闲类问题取总时长。}
    warmup_us: {unit: us, en: What the first launches took beyond the median while they were over 1.5 times as slow., zh: 开头耗时超过中位数 1.5 倍的几次执行多花的时间。}
    min_us: {unit: us, en: The fastest launch., zh: 最快一次的耗时。}
    max_us: {unit: us, en: The slowest launch., zh: 最慢一次的耗时。}
    spread: {unit: ratio, en: "The interquartile range of the launches after warm-up, over their median. High: the timing is noisy, so a small slowdown cannot be seen.", zh: 预热之后各次耗时的四分位距与中位数之比。偏高说明耗时波动大，难以发现小幅劣化。}
    slow_group: {unit: flag, en: "The row holds a kernel's very slow launches, which the median would hide. Another row has the rest.", zh: 该行是某个算子中会被中位数掩盖的一组极慢的执行，其余执行在另一行。}
    leading_us: {unit: us, en: "For a `slow_group` that came first, the time that would have been `warmup_us` had it not been set apart.", zh: 出现在开头的 `slow_group` 若不单列，会被计入 `warmup_us` 的时间。}
    overall_us: {unit: us, en: "For a kernel that has a `slow_group`, the median of all its launches.", zh: 存在 `slow_group` 的算子，其全部执行的耗时中位数。}
    runs: {unit: count, en: The separate runs that `--repeats` pooled., zh: 由 `--repeats` 合并的运行次数。}
    run_spread: {unit: ratio, en: "The range of the pooled runs' medians, over their median. High: the runs disagree, so a small slowdown cannot be seen.", zh: 各次运行中位数的极差与其中位数之比。偏高说明各次运行差异大，难以发现小幅劣化。}
    valid_calls: {unit: count, en: Launches with usable counters., zh: 计数器可用的执行次数。}
    impossible_calls: {unit: count, en: Launches whose counters were impossible and were dropped., zh: 计数器数值不合理而被丢弃的执行次数。}
    unseen_us: {unit: us, en: The time of launches without a whole set of valid pipe ratios., zh: 没有完整、有效的流水占比的那些执行的总耗时。}

- group: shapes
  scopes: [task, kernel]
  metrics:
    op_type: {unit: text, scopes: [task], spellings: [type], en: The operator type as exported., zh: 导出的算子类型。}
    task_type: {unit: text, spellings: [accelerator_core], en: "AI_CORE, AI_VECTOR_CORE, MIX_AIC, MIX_AIV, AI_CPU and so on. It does not tell which side ran.", zh: 任务类型，如 AI_CORE、AI_VECTOR_CORE、MIX_AIC、MIX_AIV、AI_CPU；不能据此判断实际运行在哪一侧。}
    runs_on: {unit: text, values: {task: [ai_core, ai_cpu, other, simulator, communication], kernel: &places [ai_core, ai_cpu, other, simulator], core: *places}, derived: true, scopes: [task, kernel, core], en: "`ai_core`, `ai_cpu`, `other` (DSA, DVPP), `simulator` or, for a task, `communication`.", zh: 运行位置：`ai_core`、`ai_cpu`、`other`（DSA、DVPP）、`simulator`，任务还可能是 `communication`。}
    block_dim: {unit: count, spellings: [block_num], en: Blocks launched on the main kind of core., zh: 主加速器上的 Block 数。}
    mix_block_dim: {unit: count, spellings: [mix_block_num], en: Blocks launched on the other kind of core., zh: 从加速器上的 Block 数。}
    hf32: {unit: flag, spellings: [hf32_eligible], en: Whether fp32 matrix work may use HF32., zh: 是否启用 HF32。}
    input_shapes: {unit: text, scopes: [task, kernel, sequence, change], en: "Input shapes, with `;` between tensors.", zh: 输入 Shape，张量之间以 `;` 分隔。}
    input_dtypes: {unit: text, spellings: [input_data_types], en: "Input data types, without `DT_`.", zh: 输入数据类型（不含 `DT_` 前缀）。}
    input_formats: {unit: text, en: "Input formats, without `FORMAT_`.", zh: 输入数据格式（不含 `FORMAT_` 前缀）。}
    output_shapes: {unit: text, en: Output shapes., zh: 输出 Shape。}
    output_dtypes: {unit: text, spellings: [output_data_types], en: Output data types., zh: 输出数据类型。}
    output_formats: {unit: text, en: Output formats., zh: 输出数据格式。}
