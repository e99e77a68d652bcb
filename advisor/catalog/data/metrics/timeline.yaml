# Devices, sequences and families: what is true of a timeline or of many kernels together.
- group: timeline
  scopes: [device]
  derived: true
  metrics:
    tasks: {unit: count, group: timing, en: "Launches, communication included.", zh: 任务总数，含通信任务。}
    compute_time_us: {unit: us, group: timing, en: "The summed duration of all tasks but communication, before any --op filter.", zh: 除通信外所有任务的总耗时，不受 --op 过滤影响。}
    steps: {unit: count, group: timing, scopes: [kernel, sequence, family, device], en: The steps that the capture marks. Missing where it marks none., zh: 采集中标记的 Step 数；没有标记时为空。}
    partial_steps: {unit: count, internal: true, group: timing, en: "The marked steps, at either end, of which the capture holds only a part.", zh: 位于采集首尾、只采到一部分的 Step 数。}
    stray_calls: {unit: count, internal: true, group: timing, scopes: [kernel], en: "Its launches before and after the whole steps, which a comparison does not count as calls.", zh: 在完整 Step 之前或之后的执行次数，比较时不计入调用次数。}
    idle_us: {unit: us, en: Time with no stream busy. Gaps between steps are left out., zh: 所有 Stream 都空闲的时间，不含 Step 之间的间隔。}
    idle_share: {unit: ratio, formula: idle_us / duration_us, en: Idle time over elapsed time., zh: 空闲时间占总时长的比例。}
    startup_us: {unit: us, en: "Idle time taken for compilation and warm-up: gaps of 10 ms or more in the first of several steps, or anywhere if none is marked.", zh: 视为编译和预热的空闲时间：多个 Step 中第一个 Step 内不短于 10 ms 的空闲；没有 Step 标记时不限位置。}
    host_wait_us: {unit: us, formula: idle_us - startup_us, en: Idle time without start-up., zh: 不含启动阶段的空闲时间。}
    host_wait_share: {unit: ratio, formula: host_wait_us / (duration_us - startup_us), en: "Idle time over elapsed time, both without start-up.", zh: 空闲时间占总时长的比例，两者均不含启动阶段。}
    communication_us: {unit: us, en: Time with a collective under way., zh: 有集合通信在进行的时间。}
    exposed_communication_us: {unit: us, en: Time with a collective under way and no compute., zh: 未被计算掩盖的通信时间。}
    exposed_communication_share: {unit: ratio, formula: exposed_communication_us / duration_us, en: Exposed communication over elapsed time., zh: 未掩盖通信占总时长的比例。}
    overlap_share: {unit: ratio, scopes: [kernel], en: "The part of its time during which another compute task ran too, the AI CPU's aside.", zh: 与其他计算任务（AI CPU 任务除外）并行执行的时间占比。}
    one_off: {unit: flag, scopes: [kernel], en: "Of several marked steps, it runs only in the first.", zh: 有多个 Step 时，只在第一个 Step 中执行。}
    idle_before_us: {unit: us, scopes: [kernel, family], en: The mean time for which the device was idle before a launch., zh: 每次执行之前 Device 的平均空闲时间。}

- group: timing
  scopes: [device]
  derived: true
  metrics:
    rank: {unit: id, group: identity, en: The rank., zh: Rank 编号。}
    peer_count: {unit: count, en: The other ranks or devices of the same job., zh: 同一作业中其他 Rank 或 Device 的数量。}
    peer_share: {unit: ratio, en: "The part of its compute time in kernels that peers run too. Kernels that wait for peers are left out.", zh: 与其他 Rank 相同的算子所占的计算耗时比例。}
    peer_excess_us: {unit: us, en: How much longer those kernels take here than on the median peer., zh: 这些算子在本 Rank 上比其他 Rank 的中位数多花的时间。}
    peer_slowdown: {unit: ratio, en: That excess over the peers' time., zh: 多花的时间与其他 Rank 耗时之比。}

- group: timeline
  scopes: [sequence]
  derived: true
  metrics:
    sequence_kind: {unit: text, values: [chain, gap], en: "`chain` or `gap`.", zh: 类型：`chain`（算子链）或 `gap`（空闲）。}
    first_operator: {unit: text, en: "The chain's first operator, or the one before the gap.", zh: 算子链的第一个算子，或空闲之前的算子。}
    last_operator: {unit: text, en: "The chain's last operator, or the one after the gap.", zh: 算子链的最后一个算子，或空闲之后的算子。}
    first_family: {unit: text, values: [matmul, convolution, attention, elementwise, cast, reduction, pooling, norm, transdata, copy, gather, scatter, fill, optimizer, sort, scan, random, dynamic-shape, communication, unknown], en: The family of first_operator., zh: first_operator 所属的类别。}
    step_us: {unit: us, en: "The mean step, or the whole capture where it marks none.", zh: 平均每个 Step 的时长；没有 Step 标记时为整个采集的时长。}
    chain_length: {unit: count, en: The kernels in the chain., zh: 算子链中的算子个数。}
    fused_operator: {unit: text, en: "The operator that replaces the chain, where it is a known pattern.", zh: 属于已知模式时，可替代该算子链的融合算子。}
    fused_us: {unit: us, en: "What one fused kernel would take: as long as the slowest member, or as the matmuls together.", zh: 融合后的预计耗时：取链中最慢的算子，或各矩阵乘耗时之和。}

- group: shapes
  scopes: [family]
  derived: true
  metrics:
    largest_operator: {unit: text, en: The family's costliest operator., zh: 该类别中耗时最多的算子。}
    recurring_share: {unit: ratio, en: The share of compute time in those of its kernels that are not one-offs., zh: 该类别中非一次性算子所占的计算耗时比例。}
    round_trip_share: {unit: ratio, en: The share of compute time in casts that another cast undoes on the same shape., zh: 在同一 Shape 上来回转换的 Cast 所占的计算耗时比例。}
    half_matmul_share: {unit: ratio, en: The part of the profile's matrix time with inputs of 16 bits or fewer., zh: 矩阵类算子中输入不超过 16 位的耗时占比。}

# What tells a model from a benchmark, whose casts, copies and pauses are there on purpose.
- group: timing
  scopes: [kernel, sequence, family, device]
  derived: true
  metrics:
    profile_operators: {unit: count, en: "The distinct operators in the profile, after any --op filter.", zh: 性能数据中不同算子的个数（经 --op 过滤之后）。}
    whole_model:
      unit: flag
      formula: profile_operators >= (whole_model_operators_with_steps if present(steps) else whole_model_operators)
      en: The profile has as many different operators as a model.
      zh: 算子种类达到整网的规模。
    incidental:
      unit: flag
      scopes: [family]
      formula: whole_model or (profile_operators >= incidental_operators and share < incidental_share)
      en: The family serves other work, and is not itself what a benchmark measures.
      zh: 该类算子是为其他计算服务的，本身不是基准测试的测量对象。
