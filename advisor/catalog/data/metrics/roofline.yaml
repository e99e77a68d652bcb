# The work that shapes imply, and the least time in which the chip could do it.
- group: roofline
  scopes: [kernel]
  derived: true
  metrics:
    family: {unit: text, values: {kernel: [matmul, convolution, attention, elementwise, cast, reduction, pooling, norm, transdata, copy, gather, scatter, fill, optimizer, sort, scan, random, dynamic-shape, communication, unknown], family: [cast, transdata, copy, tiny, fp32-elementwise]}, group: identity, scopes: [kernel, family], en: "The class of operator, such as `matmul`, `elementwise`, `cast` or `copy`. `unknown` for custom kernels.", zh: 算子类别，如 `matmul`、`elementwise`、`cast`、`copy`；自定义算子为 `unknown`。}
    cost_quality: {unit: text, values: [exact, bounded, unknown], en: "How well shapes give the work: `exact`, `bounded` (a range) or `unknown`. Missing without shapes.", zh: 由 Shape 推算工作量的可靠程度：`exact`、`bounded`（只能得出区间）或 `unknown`；没有 Shape 时为空。}
    cost_basis: {unit: text, values: [built-in, declared, inferred, no-shapes, no-formula, odd-shapes, impossible, no-peak], en: "Where the cost comes from: `built-in`, `declared`, or `inferred` from the name and shapes of a custom matrix product. Or why it is unknown: `no-shapes`, `no-formula`, `odd-shapes`, `impossible` or `no-peak`.", zh: 工作量的来源（`built-in`、`declared`，或由自定义矩阵乘的名称和 Shape 推断的 `inferred`），或其未知的原因：`no-shapes`、`no-formula`、`odd-shapes`、`impossible`、`no-peak`。}
    input_bytes: {unit: B, en: The size of all listed inputs., zh: 所有输入的字节数。}
    output_bytes: {unit: B, en: The size of all listed outputs., zh: 所有输出的字节数。}
    work_share: {unit: ratio, en: "Its share of the call's work. Under 1 where a 310P runs one call as two tasks, on its AI cores and its vector cores.", zh: 该任务承担的工作量比例；310P 把一次调用拆给 AI Core 和 Vector Core 两个任务时小于 1。}
    cost_bytes: {unit: B, en: "The bytes to move, each once; of a range, the most. For an unknown cost, all listed bytes. Missing if the kernel cannot have moved that many.", zh: 需要搬运的字节数，每字节计一次，区间取上限；工作量未知时取所有输入输出；算子不可能搬运这么多时为空。}
    cost_flops: {unit: count, fractional: true, en: "Useful operations; of a range, the most.", zh: 有效运算次数，区间取上限。}
    least_bytes: {unit: B, en: The fewest bytes that the shapes allow., zh: Shape 所允许的最少字节数。}
    least_flops: {unit: count, fractional: true, en: The fewest operations that the shapes allow., zh: Shape 所允许的最少运算次数。}
    peak_tflops: {unit: TFLOPS, en: The chip's peak for this kernel's unit and data type., zh: 芯片对该计算单元和数据类型的峰值算力。}
    achieved_gb_per_s: {unit: GB/s, formula: cost_bytes / duration_us / 1e3, en: cost_bytes over the duration., zh: 实际带宽：cost_bytes 除以耗时。}
    achieved_tflops: {unit: TFLOPS, formula: cost_flops / duration_us / 1e6, en: cost_flops over the duration., zh: 实际算力：cost_flops 除以耗时。}
    arithmetic_intensity: {unit: FLOP/B, formula: cost_flops / cost_bytes, en: "Operations per byte. High: computation sets the target. Low: memory does.", zh: 计算强度：每字节的运算次数。偏高时目标耗时由算力决定，偏低时由带宽决定。}
    launch_us: {unit: us, en: The launch cost that no tiling removes., zh: 无法通过 Tiling 消除的启动开销。}
    floor_us: {unit: us, en: "The time that no kernel can beat: least_bytes or least_flops at the highest peaks, with all the help that L2 can give.", zh: 任何实现都无法突破的理论下限：按最高峰值完成 least_bytes 或 least_flops 的时间，并假定 L2 充分命中。}
    memory_floor_us: {unit: us, en: The call's bytes at the peak of main memory., zh: 以主存储器峰值带宽搬运该调用全部数据所需的时间。}
    compute_floor_us: {unit: us, en: "cost_flops at peak_tflops. Without shapes, busy_compute_us.", zh: 以峰值算力完成 cost_flops 所需的时间；没有 Shape 时取 busy_compute_us。}
    busy_compute_us: {unit: us, en: "The Cube or Vector busy time, whichever is longer, spread over all cores.", zh: Cube 与 Vector 中较长的忙碌时间，均摊到所有核。}
    busy_cube_us: {unit: us, internal: true, en: "The Cube busy time, spread over all cores.", zh: Cube 的忙碌时间，均摊到所有核。}
    floor_bound: {unit: text, values: [memory, cube, vector], en: "What sets the target: `memory`, `cube` or `vector`.", zh: 决定目标耗时的因素：`memory`、`cube` 或 `vector`。}
    floor_allowance:
      unit: factor
      formula: >-
        wide_allowance if random_access or attention_like or multi_pass or surely(max(matmul_m, matmul_n) < matrix_tile)
        or surely(chip_family in ['310', '310B', '910A']) else
        layout_allowance if surely(family in ['copy', 'transdata', 'convolution', 'pooling']) else
        library_allowance if library_call or surely(profile_operators >= model_operators) else
        memory_allowance if possibly(floor_bound == 'memory') else compute_allowance
      en: How many times target_us good code may take. It depends on the kind of work.
      zh: 良好实现的耗时最多可达 target_us 的倍数，取决于计算的类型。
    credited_compute_us:
      unit: us
      formula: >-
        max(coalesce(busy_cube_us, 0), min(coalesce(busy_compute_us, 0), memory_floor_us * wide_allowance / floor_allowance))
      en: >-
        The busy time that counts as needed where no formula gives the operations. Vector time counts only so far that
        wide_allowance times the time of the bytes is never allowed.
      zh: 没有公式给出运算量时，视为必要的忙碌时间。Vector 时间的计入有上限，使允许的耗时不超过搬运时间的 wide_allowance 倍。
    target_us:
      unit: us
      formula: >-
        launch_us + max(memory_floor_us, coalesce(compute_floor_us, credited_compute_us)) if present(least_bytes) else floor_us
      en: The time at the chip's peaks without help from L2, and with the most work that the shapes allow. Savings are measured to it.
      zh: 目标耗时：不依赖 L2 命中、按 Shape 所允许的最大工作量以峰值执行所需的时间。可节省的时间以它为基准。
    efficiency: {unit: ratio, formula: "min(target_us / duration_us, 1)", en: "The target over the duration. High is good: little time is left to save.", zh: 效率：目标耗时与实际耗时之比。越高越好，说明可节省的时间已经不多。}
    gap_us: {unit: us, formula: "max(duration_us - target_us, 0)", en: "The time above the target. High: tuning has much to gain.", zh: 超出目标耗时的时间。越大说明优化空间越大。}
    beyond_allowance:
      unit: flag
      formula: not waits_for_peers and duration_us > floor_allowance * target_us and gap_us > tiny_us
      en: It takes over floor_allowance times its target, and tiny_us more.
      zh: 耗时超过目标耗时的 floor_allowance 倍，且至少多出 tiny_us。
    matmul_m: {unit: count, en: Rows of a matrix product., zh: 矩阵乘的 M。}
    matmul_n: {unit: count, en: Columns of a matrix product., zh: 矩阵乘的 N。}
    matmul_k: {unit: count, en: The contracted length of a matrix product., zh: 矩阵乘的 K。}
    data_dtype: {unit: text, en: "The data type of the largest tensor that holds data, not indices. For a matrix product, of its weights.", zh: 最大的数据张量（不含索引）的数据类型；矩阵乘取权重。}
    compute_dtype: {unit: text, en: "The data type that sets peak_tflops. `HF32` where fp32 matrix work may use it.", zh: 决定峰值算力的数据类型；fp32 矩阵运算启用 HF32 时为 `HF32`。}
    data_elements: {unit: count, en: The elements of that tensor., zh: 该张量的元素个数。}
    inner_axis_bytes: {unit: B, en: The length of that tensor's last axis that is longer than 1., zh: 该张量最后一个长度大于 1 的维度的字节数。}
    broadcasts: {unit: flag, en: An input is neither one value nor as large as the largest tensor., zh: 存在既不是单个值、又小于最大张量的输入。}
    memory_line_bytes: {unit: B, group: chip, en: The alignment that rows in global memory need for full speed., zh: GM 中的数据行达到满带宽所需的对齐粒度。}
    unaligned_row_bytes: {unit: B, en: "The row length of a cube kernel's largest ND operand whose rows straddle memory lines, or 0.", zh: Cube 算子中行长未按访存粒度对齐的最大 ND 操作数的行字节数；没有则为 0。}
    shape_fill: {unit: ratio, en: "A convolution's channels, or attention's head size and length, over the size that they are padded to. High is good: little work goes to padding.", zh: 卷积通道数或 Attention 的 D、S 与补齐后大小之比。越高越好，说明补齐带来的无效计算少。}
