# Tests and quantities that several rules share. Each formula uses only what stands above it.
# Their numbers are named in ../thresholds.yaml, and what follows from a kernel's name is in traits.yaml.
- group: timing
  scopes: [kernel]
  derived: true
  metrics:
    tiny:
      unit: flag
      formula: duration_us < tiny_us
      en: Shorter than tiny_us, so launch cost dominates the ratios.
      zh: 耗时低于 tiny_us，各项占比主要反映启动开销。
    tunable:
      unit: flag
      formula: runs_on == 'ai_core' and not tiny and not waits_for_peers
      en: An AI Core kernel that is neither tiny nor waiting for peers, so its counters describe its own code.
      zh: 既非微小算子也不等待对端的 AI Core 算子，其计数器反映的是自身代码的行为。

- group: core-time
  scopes: [kernel]
  derived: true
  metrics:
    cube_occupancy:
      unit: ratio
      formula: >-
        1 if surely(cube_cores == 1) else
        min(coalesce(aic_total_cycles, total_cycles) / (clock_mhz * duration_us * cube_cores), 1)
      en: "The share of the cube cores' time that the kernel held. It is 1 on a single-core chip, whose recorded clock can be wrong. High: few cube cores were left unused."
      zh: 算子占用 Cube 核的时间比例；单核芯片记录的频率可能有误，因此取 1。偏高说明闲置的 Cube 核少。
    working_blocks:
      unit: count
      group: shapes
      formula: >-
        mix_block_dim if surely(mix_block_dim > 0 and (working_side == 'aiv') != (task_type == 'MIX_AIV'))
        else block_dim
      en: Blocks launched on the working side.
      zh: 工作侧启动的 Block 数。
    core_share:
      unit: ratio
      formula: >-
        max(coalesce(min(working_blocks / cores_available, 1), occupancy),
        coalesce(cube_occupancy, 0) if surely(mixed) else 0)
      en: "The share of the cores that had work, from the block count or else from cycles. A mixed kernel counts its fuller side. High is good."
      zh: 分到任务的核所占的比例，按 Block 数计算，缺失时按 cycle 数计算；Mix 算子取占用较多的一侧。越高越好。
    few_cores:
      unit: flag
      formula: surely(cores_available > 1 and core_share <= few_cores_share)
      en: At most few_cores_share of the cores had work.
      zh: 分到任务的核不超过 few_cores_share。

- group: pipe
  scopes: [kernel, core]
  derived: true
  metrics:
    compute_ratio:
      unit: ratio
      en: "The busier of the Cube and Vector units. High: computation limits the kernel."
      zh: Cube 与 Vector 单元中较忙者的占比。偏高说明算子受计算限制。
    transfer_ratio:
      unit: ratio
      en: "The busiest pipe that moves data, on either side. High: moving data limits the kernel."
      zh: 两侧之中最忙的搬运流水的占比。偏高说明算子受搬运限制。
    uses_cube:
      unit: flag
      internal: true
      formula: mac_ratio >= min_pipe_ratio
      en: The Cube unit did work.
      zh: Cube 单元参与了计算。
    scalar_stall_ratio:
      unit: ratio
      group: blocks
      formula: >-
        min(max(scalar_mte2_stall_time_us, scalar_mte3_stall_time_us, scalar_vector_stall_time_us if working_side == 'aiv'
        else max(scalar_cube_stall_time_us, scalar_mte1_stall_time_us)) / aicore_time_us, 1)
        if present(scalar_single_time_us + scalar_dual_time_us) else 0 / 0
      en: "The longest stall of the Scalar unit on a pipe's full queue, as a share of the core time. High: that pipe limits the kernel, not the Scalar unit."
      zh: Scalar 因某条流水的指令队列已满而阻塞的最长时间，占核上耗时的比例。偏高说明瓶颈是该流水，而不是 Scalar。
    issue_ratio:
      unit: ratio
      formula: >-
        (scalar_single_time_us + scalar_dual_time_us) / aicore_time_us if surely(scalar_stall_ratio >= stalled_scalar_ratio) else
        aiv_scalar_ratio if surely(mixed and (aiv_work_ratio >= mixed_vector_work_ratio or aic_work_ratio < mixed_cube_work_ratio))
        else scalar_ratio
      en: >-
        Scalar time that is work. A mixed kernel's cube side polls for messages, so its vector side counts, unless only the cube side
        works. A Scalar unit that stalls on a full queue is ahead of that pipe, so only the cycles in which it issues count.
        High: the other pipes wait for scalar code.
      zh: 用于实际工作的 Scalar 占比。Mix 算子的 Cube 侧会轮询消息，因此取 Vector 侧，除非只有 Cube 侧在工作。Scalar 因指令队列已满而阻塞时，说明它领先于该流水，只计入发射指令的 cycle。偏高说明其他流水在等待标量代码。
    top_ratio:
      unit: ratio
      formula: max(issue_ratio, work_ratio)
      en: "The busiest pipe, leaving out a scalar unit that only waits. High: that pipe limits the kernel."
      zh: 最忙流水的占比，不含仅在等待的 Scalar。偏高说明该流水是瓶颈。

- group: memory-access
  scopes: [kernel]
  derived: true
  metrics:
    loaded_bytes:
      unit: B
      formula: 1024 * (gm_to_l1_datas if surely(working_side == 'aic') else gm_to_ub_datas)
      en: What the working side loaded from global memory, over all blocks.
      zh: 工作侧所有 Block 从 GM 搬入的字节数。
    moved_bytes:
      unit: B
      formula: >-
        1024 * (max(coalesce(gm_to_l1_datas + gm_to_ub_datas, 0 / 0 if surely(mixed) else loaded_bytes / 1024),
        coalesce(read_main_memory_datas, 0))
        + max(coalesce(l0c_to_gm_datas, 0) + coalesce(ub_to_gm_datas, 0), coalesce(write_main_memory_datas, 0)))
      en: What both sides were measured to load and store, repeats and L2 hits included.
      zh: 两侧实测搬入和搬出的字节数，含重复搬运和 L2 命中的部分。
    moved_floor_us:
      unit: us
      formula: launch_us + max(moved_bytes / dram_gb_per_s / 1000, coalesce(compute_floor_us, busy_compute_us, 0))
      en: A floor for kernels without shapes, with moved_bytes in place of cost_bytes. It errs high.
      zh: 没有 Shape 时的理论下限，以 moved_bytes 代替 cost_bytes；该值偏高。

- group: roofline
  scopes: [kernel]
  derived: true
  metrics:
    can_reach_floor:
      unit: flag
      formula: not (random_access or attention_like or multi_pass or waits_for_peers)
      en: Good code could come near a floor. That is not so for random access, attention, work in several passes or communication.
      zh: 良好的实现能够接近理论下限；随机访存、Attention、多趟计算和通信类算子不满足这一点。
    small_matrices:
      unit: flag
      formula: surely(max(matmul_m, matmul_n) < matrix_tile)
      en: Each matrix of the result is smaller than one tile, so no tiling can feed the Cube unit at its peak.
      zh: 结果中的每个矩阵都小于一个基本块，任何 Tiling 都无法让 Cube 达到峰值。
    pipe_floor_us:
      unit: us
      group: pipe
      formula: >-
        launch_us + running_us * max(max(compute_ratio, coalesce(mte1_ratio, 0)) * core_share, min(core_share / saturating_core_share, 1) * min(1,
        coalesce(fixpipe_ratio, 0) + (aic_mte2_ratio + aiv_mte2_ratio + aiv_mte3_ratio if surely(mixed)
        else mte2_ratio + coalesce(mte3_ratio, 0))))
      en: >-
        A floor from pipe ratios alone: computation spread over all cores, or all transfers one after the other. Transfers are
        taken to gain nothing past saturating_core_share of the cores.
      zh: 仅由流水占比得出的理论下限：计算均摊到所有核的耗时，或全部搬运串行执行的耗时。假定核数超过 saturating_core_share 后不再加快搬运。
    simt:
      unit: flag
      group: pipe
      formula: >-
        surely(chip_family == '950' and (vec_simt_vf_ratio >= leading_ratio if present(vec_simt_vf_ratio)
        else vec_ratio >= plainly_busy_ratio and coalesce(transfer_share, 0) < simt_transfer_ratio))
      en: A 950 kernel whose Vector time is that of SIMT threads, which includes their own loads and stores.
      zh: 950 上的 SIMT 算子：其 Vector 耗时包含线程自身的访存。
    work_us:
      unit: us
      formula: coalesce(target_us, moved_floor_us)
      en: The time that its work takes at the chip's peaks, by its shapes or else by its measured traffic.
      zh: 按芯片峰值完成其工作所需的时间；依据 Shape，没有 Shape 时依据实测搬运量。
    work_allowance:
      unit: factor
      internal: true
      formula: >-
        wide_allowance if reader == 'caller' and surely(broadcasts and main_part == 'vector') else
        max(floor_allowance, library_allowance) if surely(cost_basis == 'inferred' and mac_ratio >= busy_mac_ratio) else
        floor_allowance if surely(cost_quality != 'unknown') or (present(target_us) and surely(useful_ratio >= pipe_busy_ratio))
        else max(floor_allowance, library_allowance)
      en: >-
        floor_allowance, but at least library_allowance for measured traffic, and for listed bytes unless a pipe is busy with them.
        The same holds for a product that is known only by its name and keeps the Cube unit busy, since it may be several.
        A library's broadcast over short rows leaves most lanes empty, and gets wide_allowance.
      zh: 即 floor_allowance；依据实测搬运量，或依据所列字节数而没有流水繁忙时，至少为 library_allowance。仅凭名称推断的矩阵乘若 Cube 繁忙，可能包含多次矩阵乘，也是如此。内置算子对短行做广播时多数通道空闲，取 wide_allowance。
    unknown_arithmetic:
      unit: flag
      internal: true
      formula: >-
        reader == 'author' and can_reach_floor and surely(cost_quality == 'unknown' and busiest_unit == 'vector'
        and (main_part == 'vector' or vec_ratio >= starved_ratio and busy_compute_us > credited_compute_us))
        or possibly(cost_quality == 'unknown') and missing(mac_ratio) and missing(vec_ratio)
      en: >-
        A kernel without a cost whose bytes do not tell its work: its computing was not measured, or it is a user's, and its
        busiest unit does Vector work that it may need.
      zh: 没有工作量公式，且字节数不能代表其工作量：未采集其计算占比，或它是自定义算子，最忙的单元在做可能必需的 Vector 计算。
    work_in_doubt:
      unit: flag
      internal: true
      formula: >-
        unknown_arithmetic and beyond_allowance and duration_us * (core_share if few_cores else 1) > floor_allowance * target_us
      en: It is far slower than its bytes allow, even for the cores that it has, unless its unknown_arithmetic is needed.
      zh: 即使只按已使用的核计算，其耗时也远超字节数所允许的范围，除非 unknown_arithmetic 所指的计算确有必要。
    loses_time:
      unit: flag
      formula: >-
        not waits_for_peers and not unknown_arithmetic and surely(work_us < losing_efficiency * duration_us
        and duration_us > losing_allowance_share * floor_allowance * work_us)
      en: work_us is under losing_efficiency of its duration, which is also over losing_allowance_share of its allowance. That is grounds for a saving.
      zh: work_us 不足耗时的 losing_efficiency，且耗时已超过允许值的 losing_allowance_share；可据此给出可节省的时间。
    slow_by_work:
      unit: flag
      formula: >-
        tunable and not unknown_arithmetic and surely(duration_us - work_us > tiny_us
        and duration_us * (core_share if few_cores else 1) > work_allowance * work_us)
      en: It takes longer than work_us with its allowance, even for the cores that it has, and tiny_us more.
      zh: 即使只按已使用的核计算，其耗时仍超过 work_us 乘以允许的倍数，且至少多出 tiny_us。
    long_and_regular:
      unit: flag
      internal: true
      formula: can_reach_floor and running_us >= long_kernel_us and not surely(mixed)
      en: Neither set-up, nor the kind of work, nor another side accounts for pipes that wait.
      zh: 流水的等待不能归因于头开销、计算类型或另一侧。
    slow_by_counters:
      unit: flag
      formula: >-
        tunable and reader == 'author' and present(work_ratio) and possibly(efficiency < losing_efficiency)
        and surely(running_us * (1 - useful_ratio) > tiny_us and (
        useful_ratio < (starved_ratio if long_and_regular else starved_ratio_irregular)
        or long_and_regular and not surely(uses_cube) and issue_ratio - useful_ratio >= high_min_loss))
      en: >-
        A user's kernel in which neither computation nor transfers reach starved_ratio, or a long one in which the Scalar unit alone
        works for high_min_loss of the time.
      zh: 自定义算子中计算和搬运的占比都不足 starved_ratio；或算子较长，且有 high_min_loss 的时间只有 Scalar 在工作。
    library_or_model:
      unit: flag
      formula: reader == 'caller' or surely(profile_operators >= model_operators)
      en: It is a call into the operator library, or one of a model's many operators, whose streams share the memory.
      zh: 该算子来自内置算子库，或是整网众多算子之一（多条 Stream 共享带宽）。
    failing_efficiency:
      unit: ratio
      formula: 1 / work_allowance
      en: The efficiency under which a kernel may fail a merge. It depends on the kind of kernel and on how its work is known.
      zh: 效率低于该值才可能阻止合入。该值取决于算子的类别和工作量的来源。
    proven_slow:
      unit: flag
      formula: slow_by_work or slow_by_counters
      en: There are strong grounds that it is slow, whatever the cause.
      zh: 有充分依据表明该算子过慢，无论原因为何。
    worth_tuning:
      unit: flag
      formula: reader == 'author' or loses_time
      en: Its reader can change its code, or it loses_time. Counters alone give a library's caller nothing to do.
      zh: 读者可以修改其代码，或 loses_time 成立。仅凭计数器，算子库的调用者无从下手。
    turns_cost_time:
      unit: flag
      internal: true
      formula: >-
        reader == 'author' and surely(pipes_in_turn and top_ratio < plainly_busy_ratio)
        and possibly(work_us < memory_roof_efficiency * duration_us)
      en: A user's kernel whose pipes take turns, and that is not known to be near its target. Time taken off the longest comes off the kernel.
      zh: 各流水串行、且没有证据表明已接近目标耗时的自定义算子；最长的流水缩短多少，算子就缩短多少。
    shows_lesser_parts:
      unit: flag
      internal: true
      formula: reader == 'author' or not surely(whole_model)
      en: Its other large parts are reported beside the main one. A model has too many library kernels for that.
      zh: 除主要部分外，还报告其他较大的部分；整网中内置算子太多，不做此报告。
    explained_by_part:
      unit: flag
      internal: true
      formula: runs_on == 'ai_core' and not waits_for_peers and not (tiny and library_or_model)
      en: The general rules judge it. A tiny kernel of a library or a model is left to tiny-kernel.
      zh: 该算子由各部分的通用规则判断；内置算子或整网中的微小算子交给 tiny-kernel。
    headroom_us:
      unit: us
      formula: coalesce(gap_us, duration_us)
      en: "The most that tuning could save: the time above the floor, or all of it where there is no floor."
      zh: 调优最多能节省的时间：超出理论下限的部分；没有下限时取全部耗时。
    compute_headroom_us:
      unit: us
      formula: max(duration_us - coalesce(launch_us + memory_floor_us, 0), 0)
      en: The most that cheaper computation could save, since the bytes still have to move.
      zh: 降低计算开销最多能节省的时间（数据仍然需要搬运）。
    cube_busy_share:
      unit: ratio
      group: pipe
      formula: coalesce(mac_ratio, mac_fp16_ratio + mac_int8_ratio) * cube_occupancy
      en: The share of all cube cores' time in which the Cube unit was busy. High is good for a matrix product.
      zh: 全部 Cube 核的时间中 Cube 单元忙碌的比例。对矩阵乘而言越高越好。
    useful_mac_share:
      unit: ratio
      formula: min(achieved_tflops / peak_tflops / cube_busy_share, 1)
      en: "The operations that the shapes call for, over those that the Cube unit had time to do. High is good: little of its time goes to padding."
      zh: Shape 所需的运算量与 Cube 忙碌时间内可完成的运算量之比。越高越好，说明花在补齐部分的时间少。
    wastes_macs:
      unit: flag
      formula: >-
        family == 'matmul' and cost_quality == 'exact' and cube_cores > 1 and mac_ratio >= busy_mac_ratio
        and useful_mac_share < min_useful_mac_share
      en: The Cube unit is busy, and too much of that is padding.
      zh: Cube 单元繁忙，但其中过多的运算用于补齐的数据。
    plain_fp32_cube:
      unit: flag
      formula: >-
        mac_ratio >= busy_mac_ratio and matches(input_dtypes, 'FLOAT;*', 'INT32;FLOAT;*')
        and not matches(input_dtypes, '*16*', '*8*', '*INT4*') and not hf32
      en: The Cube unit is busy with fp32 operands, and HF32 is off.
      zh: Cube 单元忙于 fp32 运算，且未启用 HF32。
    at_memory_roof:
      unit: flag
      formula: cost_quality == 'exact' and floor_bound == 'memory' and efficiency >= memory_roof_efficiency and memory_floor_us >= launch_us
      en: Its bytes are known exactly, they set the floor, and it reaches memory_roof_efficiency.
      zh: 字节数精确已知并决定理论下限，且效率不低于 memory_roof_efficiency。
    at_cube_roof:
      unit: flag
      formula: >-
        (surely(cost_quality == 'exact' and floor_bound == 'cube' and efficiency >= cube_roof_efficiency and compute_floor_us >= launch_us)
        or cube_busy_share >= cube_roof_busy_share and not slow_by_work) and not surely(wastes_macs) and not surely(plain_fp32_cube)
      en: The Cube units are busy for cube_roof_busy_share of the time or reach cube_roof_efficiency, and neither padding, fp32 nor needless work is the reason.
      zh: Cube 单元的忙碌时间达到 cube_roof_busy_share，或效率达到 cube_roof_efficiency，且并非补齐、fp32 或多余的运算所致。
    at_roof:
      unit: flag
      formula: surely(at_memory_roof) or surely(at_cube_roof)
      en: At either roof. Findings that are graded by their saving are then `info`.
      zh: 已达到访存或 Cube 的硬件上限；此时按收益评级的问题均为 `info`。
