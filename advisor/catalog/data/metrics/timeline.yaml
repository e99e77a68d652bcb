# Devices, sequences and families: what is true of a timeline or of many kernels together.
- group: timeline
  scopes: [device]
  derived: true
  metrics:
    tasks: {unit: count, group: timing, en: "Launches, communication included.", zh: 任务总数，含通信任务。}
    compute_time_us: {unit: us, group: timing, en: "The summed duration of all tasks but communication, before any --op filter.", zh: 除通信外所有任务的总耗时，不受 --op 过滤影响。}
    steps: {unit: count, group: timing, scopes: [kernel, sequence, idle, family, device], en: The steps that the capture marks. Missing where it marks none., zh: 采集中标记的 Step 数；没有标记时为空。}
    partial_steps: {unit: count, internal: true, group: timing, en: "The marked steps, at either end, of which the capture holds only a part.", zh: 位于采集首尾、只采到一部分的 Step 数。}
    stray_calls: {unit: count, internal: true, group: timing, scopes: [kernel], en: "Its launches before and after the whole steps, which a comparison does not count as calls.", zh: 在完整 Step 之前或之后的执行次数，比较时不计入调用次数。}
    found_steps: {unit: count, group: timing, scopes: [sequence, idle, device], en: "Where no steps are marked, how often a model's kernels repeat. Within a single step, these are its layers.", zh: 没有 Step 标记时，整网算子序列重复的次数；只采到一个 Step 时为层数。}
    computing_us:
      unit: us
      formula: max(duration_us - idle_us - exposed_communication_us - coalesce(fused_wait_us, 0), 0)
      en: Elapsed time in which a kernel computes. Kernels that run side by side count once.
      zh: 有算子在计算的时间，并行执行的部分只计一次。
    idle_us: {unit: us, en: "Time with no stream busy. Its parts are the next seven, as far as they are known.", zh: 所有 Stream 都空闲的时间，等于随后七项中已知各项之和。}
    startup_us: {unit: us, en: "Pauses of 10 ms or more before the work: up to the end of the first of several steps, unless later steps pause there too.", zh: 正式运行之前不短于 10 ms 的停顿：截至多个 Step 中第一个 Step 结束，后续 Step 在同一位置也停顿的除外。}
    dispatch_us: {unit: us, en: "Idle time while the host launches kernels: gaps under 1 ms with no other cause, and calls to the allocator, to `aclopCompileAndExecute` and to SyncBatchNorm.", zh: Host 下发算子期间的空闲：没有其他原因且短于 1 ms 的间隙，以及内存分配器、`aclopCompileAndExecute` 和 SyncBatchNorm 的调用。}
    sync_us: {unit: us, en: "Idle time after the host waited for the device, at most as long as the wait. Missing without a trace of CANN's calls.", zh: Host 等待 Device 之后出现的空闲，不超过等待本身的时长；没有 CANN 调用的 Trace 时为空。}
    compile_us: {unit: us, en: "Idle time while operators compile: by the trace, or by long pauses before new kernels. Missing where neither tells.", zh: 算子编译期间的空闲，依据 Trace 或新算子之前的长停顿判断；两者都没有时为空。}
    data_loading_us: {unit: us, en: Idle time while the host waits for the data loader. Missing without the framework's trace., zh: Host 等待 DataLoader 期间的空闲；没有框架 Trace 时为空。}
    gc_us: {unit: us, en: Idle time while Python collects garbage. Missing unless `gc_detect_threshold` was set., zh: Python 垃圾回收期间的空闲；未设置 `gc_detect_threshold` 时为空。}
    # The formula serves a baseline from before idle time had parts.
    unexplained_us: {unit: us, formula: idle_us - startup_us, en: Idle time in gaps of 1 ms or more that nothing in the capture explains., zh: 采集数据无法解释且不短于 1 ms 的空闲。}
    slow_calls_us: {unit: us, en: "The part of `dispatch_us` in calls to the allocator, to `aclopCompileAndExecute` and to SyncBatchNorm.", zh: "`dispatch_us` 中调用内存分配器、`aclopCompileAndExecute` 和 SyncBatchNorm 的部分。"}
    other_idle_us:
      unit: us
      formula: max(host_wait_us - coalesce(sync_us, 0) - coalesce(compile_us, 0) - coalesce(data_loading_us, 0) - coalesce(gc_us, 0) - coalesce(slow_calls_us, 0), 0)
      en: Idle time without start-up, and without the causes that have a rule of their own.
      zh: 除启动阶段和已有专门规则的原因之外的空闲时间。
    costliest_idle: {unit: text, en: The cause and place in the code that leave it idle for longest., zh: 造成空闲最多的原因及其代码位置。}
    costliest_idle_us: {unit: us, en: The idle time there., zh: 该处造成的空闲时间。}
    between_steps_us: {unit: us, en: "The idle time, of whatever cause, from the last task of a marked step to the first of the next.", zh: 从一个 Step 的最后一个任务到下一个 Step 的第一个任务之间的空闲，不区分原因。}
    idle_share: {unit: ratio, formula: idle_us / duration_us, en: "Idle time over elapsed time. High: the device often has no work, so faster kernels help little.", zh: 空闲时间占总时长的比例。偏高说明 Device 经常无任务可做，优化算子收效不大。}
    host_wait_us: {unit: us, formula: idle_us - startup_us, en: Idle time without start-up., zh: 不含启动阶段的空闲时间。}
    host_wait_share: {unit: ratio, formula: host_wait_us / (duration_us - startup_us), en: "Idle time over elapsed time, both without start-up. High: the host does not supply work fast enough.", zh: 空闲时间占总时长的比例，两者均不含启动阶段。偏高说明 Host 下发任务不够快。}
    communication_us: {unit: us, en: Time with a collective under way., zh: 有集合通信在进行的时间。}
    exposed_communication_us: {unit: us, en: Time with a collective under way and no compute., zh: 未被计算掩盖的通信时间。}
    exposed_communication_share: {unit: ratio, formula: exposed_communication_us / duration_us, en: "Exposed communication over elapsed time. High: computation often stops for communication.", zh: 未掩盖通信占总时长的比例。偏高说明计算经常停下来等待通信。}
    mean_clock_mhz: {unit: MHz, en: "The clock of the AI Cores, weighted by kernel time.", zh: 按算子耗时加权的 AI Core 频率。}
    with_stacks: {unit: flag, scopes: [device, idle], en: "Python stacks were recorded, which slows the host.", zh: 采集时记录了 Python 调用栈，这会拖慢 Host。}
    syncs_per_launch: {unit: factor, en: "The host's synchronisations for each launch. Missing without a trace of CANN's calls. High: the host often stops to wait for the device.", zh: 平均每个任务对应的 Host 同步次数；没有 CANN 调用的 Trace 时为空。偏高说明 Host 经常停下来等待 Device。}
    launch_blocking: {unit: flag, en: "`ASCEND_LAUNCH_BLOCKING` was 1.", zh: "`ASCEND_LAUNCH_BLOCKING` 为 1。"}
    log_level: {unit: id, en: "`ASCEND_GLOBAL_LOG_LEVEL`, where it was set: 0 is debug, 1 info, 2 warning and 3 error.", zh: "`ASCEND_GLOBAL_LOG_LEVEL` 的取值（如已设置）：0 为 DEBUG，1 为 INFO，2 为 WARNING，3 为 ERROR。"}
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
    peer_slowdown: {unit: ratio, en: "That excess over the peers' time. High: this device is slower than the others at the same work.", zh: 多花的时间与其他 Rank 耗时之比。偏高说明同样的工作在该 Device 上更慢。}

- group: timeline
  scopes: [sequence]
  derived: true
  metrics:
    sequence_kind: {unit: text, values: [chain, gap, optimizer], en: "`chain`, `gap`, or the step of an `optimizer`.", zh: 类型：`chain`（算子链）、`gap`（空闲）或 `optimizer`（优化器的一次更新）。}
    first_operator: {unit: text, en: "The chain's first operator, or the one before the gap.", zh: 算子链的第一个算子，或空闲之前的算子。}
    last_operator: {unit: text, en: "The chain's last operator, or the one after the gap.", zh: 算子链的最后一个算子，或空闲之后的算子。}
    first_family: {unit: text, values: [matmul, convolution, attention, elementwise, cast, reduction, pooling, norm, transdata, copy, gather, scatter, fill, optimizer, sort, scan, random, dynamic-shape, communication, unknown], en: The family of first_operator., zh: first_operator 所属的类别。}
    step_us: {unit: us, en: "The mean step, or the whole capture where it marks none.", zh: 平均每个 Step 的时长；没有 Step 标记时为整个采集的时长。}
    chain_length: {unit: count, en: The kernels in the chain., zh: 算子链中的算子个数。}
    chain_times: {unit: text, en: "The time of each kernel in the chain's median occurrence. They add up to `duration_us`.", zh: 算子链耗时居中的那一次里各算子的耗时，其和为 `duration_us`。}
    fused_operator: {unit: text, en: "The operator that replaces the chain, where it is a known pattern.", zh: 属于已知模式时，可替代该算子链的融合算子。}
    fused_us: {unit: us, en: "What one fused kernel would take: as long as the slowest member, or as the matmuls together.", zh: 融合后的预计耗时：取链中最慢的算子，或各矩阵乘耗时之和。}

- group: timeline
  scopes: [idle]
  derived: true
  metrics:
    idle_cause: {unit: text, scopes: [idle, sequence], values: [sync, compile, compile_path, data_loading, gc, allocator, sync_batch_norm], en: "What the host did. For a gap, the cause of half of its time or more.", zh: Host 当时在做什么；对间隙而言，是占其一半以上时间的原因。}
    cause_share: {unit: ratio, en: "The share of the elapsed time, without start-up, for which this cause leaves the device idle, over all places in the code.", zh: 该原因在代码各处造成的空闲合计占总时长（不含启动阶段）的比例。}
    host_us: {unit: us, en: "How long these calls took on the host. The device is not idle for all of that.", zh: 这些调用在 Host 上的耗时，其间 Device 不一定空闲。}
    before_launches_us: {unit: us, en: "The part of that in the first step before its first launch, where elapsed time has not begun.", zh: 其中位于第一个 Step 的首个任务之前的部分，不计入总时长。}
    suspected: {unit: flag, en: "The cause is inferred from the task table, not seen in a trace.", zh: 该原因由任务表推断得出，并非来自 Trace。}

- group: shapes
  scopes: [family]
  derived: true
  metrics:
    largest_operator: {unit: text, en: The family's costliest operator., zh: 该类别中耗时最多的算子。}
    recurring_share: {unit: ratio, en: The share of compute time in those of its kernels that are not one-offs., zh: 该类别中非一次性算子所占的计算耗时比例。}
    round_trip_share: {unit: ratio, en: "The share of compute time in casts that another cast undoes on the same shape. High: much time goes to casts that may not be needed.", zh: 在同一 Shape 上来回转换的 Cast 所占的计算耗时比例。偏高说明可能多余的 Cast 耗时较多。}
    half_matmul_share: {unit: ratio, en: The part of the profile's matrix time with inputs of 16 bits or fewer., zh: 矩阵类算子中输入不超过 16 位的耗时占比。}

# What tells a model from a benchmark, whose casts, copies and pauses are there on purpose.
- group: timing
  scopes: [kernel, sequence, idle, family, device]
  derived: true
  metrics:
    profile_operators: {unit: count, en: "The distinct operators in the profile, after any --op filter.", zh: 性能数据中不同算子的个数（经 --op 过滤之后）。}
    whole_model:
      unit: flag
      formula: profile_operators >= (whole_model_operators_with_steps if present(steps) else whole_model_operators)
      en: The profile has as many different operators as a model.
      zh: 算子种类达到整网的规模。
    runs_steps:
      unit: flag
      internal: true
      scopes: [sequence, idle, device]
      formula: present(steps) or (present(found_steps) and whole_model)
      en: Steps are marked, or a model's kernels repeat.
      zh: 有 Step 标记，或整网的算子序列重复出现。
    idle_matters:
      unit: flag
      internal: true
      scopes: [idle, device]
      formula: whole_model or (present(steps) and profile_operators > 1)
      en: The profile is no timing loop, which is idle on purpose.
      zh: 该性能数据不是有意留出空闲的计时循环。
    incidental:
      unit: flag
      scopes: [family]
      formula: whole_model or (profile_operators >= incidental_operators and share < incidental_share)
      en: The family serves other work, and is not itself what a benchmark measures.
      zh: 该类算子是为其他计算服务的，本身不是基准测试的测量对象。
