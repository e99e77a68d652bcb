# The work that shapes imply, and the least time in which the chip could do it.
- group: roofline
  scopes: [kernel]
  derived: true
  metrics:
    family: {unit: text, values: {kernel: [matmul, convolution, attention, elementwise, cast, reduction, pooling, norm, transdata, copy, gather, scatter, fill, optimizer, sort, scan, random, dynamic-shape, communication, unknown], family: [cast, transdata, copy, tiny, fp32-elementwise]}, group: identity, scopes: [kernel, family], en: "The class of operator, such as `matmul`, `elementwise`, `cast` or `copy`. `unknown` for custom kernels.", zh: 算子类别，如 `matmul`、`elementwise`、`cast`、`copy`；自定义算子为 `unknown`。}
    cost_quality: {unit: text, values: [exact, bounded, unknown], en: "How well shapes and peaks give the floor: `exact`, `bounded` (the slow end of a range) or `unknown`. Missing without shapes.", zh: 由 Shape 和峰值推算理论下限的可靠程度：`exact`、`bounded`（取区间中偏慢的一端）或 `unknown`；没有 Shape 时为空。}
    cost_basis: {unit: text, values: [built-in, declared, no-shapes, no-formula, odd-shapes, impossible, no-peak], en: "Where the cost comes from, `built-in` or `declared`, or why it is unknown: `no-shapes`, `no-formula`, `odd-shapes`, `impossible` or `no-peak`.", zh: 工作量的来源（`built-in` 或 `declared`），或其未知的原因：`no-shapes`、`no-formula`、`odd-shapes`、`impossible`、`no-peak`。}
    input_bytes: {unit: B, en: The size of all listed inputs., zh: 所有输入的字节数。}
    output_bytes: {unit: B, en: The size of all listed outputs., zh: 所有输出的字节数。}
    cost_bytes: {unit: B, en: "The bytes that must move, each once. For an unknown cost, all listed bytes, unless the kernel cannot have moved that many.", zh: 必须搬运的字节数，每字节计一次；工作量未知时取所有输入输出，明显不可能时为空。}
    cost_flops: {unit: count, fractional: true, en: Useful operations., zh: 有效运算次数。}
    peak_tflops: {unit: TFLOPS, en: The chip's peak for this kernel's unit and data type., zh: 芯片对该计算单元和数据类型的峰值算力。}
    achieved_gb_per_s: {unit: GB/s, formula: cost_bytes / duration_us / 1e3, en: cost_bytes over the duration., zh: 实际带宽：cost_bytes 除以耗时。}
    achieved_tflops: {unit: TFLOPS, formula: cost_flops / duration_us / 1e6, en: cost_flops over the duration., zh: 实际算力：cost_flops 除以耗时。}
    arithmetic_intensity: {unit: FLOP/B, formula: cost_flops / cost_bytes, en: Operations per byte., zh: 计算强度：每字节的运算次数。}
    launch_us: {unit: us, en: The launch cost that no tiling removes., zh: 无法通过 Tiling 消除的启动开销。}
    memory_floor_us: {unit: us, en: cost_bytes at the peak of main memory., zh: 以主存储器峰值带宽搬运 cost_bytes 所需的时间。}
    compute_floor_us: {unit: us, en: "cost_flops at peak_tflops. For an unknown cost, the Cube or Vector busy time, spread over all cores.", zh: 以峰值算力完成 cost_flops 所需的时间；工作量未知时取 Cube 或 Vector 忙碌时间均摊到所有核。}
    floor_us: {unit: us, en: launch_us plus the larger of the two floors. Missing without memory_floor_us., zh: 理论耗时下限：启动开销加两个下限中的较大者；没有 memory_floor_us 时为空。}
    floor_bound: {unit: text, values: [memory, cube, vector], en: "What sets the floor: `memory`, `cube` or `vector`.", zh: 决定下限的因素：`memory`、`cube` 或 `vector`。}
    efficiency: {unit: ratio, formula: "min(floor_us / duration_us, 1)", en: The floor over the duration., zh: 效率：理论下限与实际耗时之比。}
    gap_us: {unit: us, formula: "max(duration_us - floor_us, 0)", en: The time above the floor., zh: 超出理论下限的时间。}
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
    shape_fill: {unit: ratio, en: "A convolution's channels, or attention's head size and length, over the size that they are padded to.", zh: 卷积通道数或 Attention 的 D、S 与补齐后大小之比。}
