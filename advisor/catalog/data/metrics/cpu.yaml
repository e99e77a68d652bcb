# Kunpeng DevKit reports. A metric with a `label` is a node of a tree, and its English label is the
# one that DevKit prints: the readers find rows by it, so a new node is one more entry here.
- group: identity
  scopes: [cpu]
  metrics:
    cpu_tool: {unit: text, values: [hpc-perf, top-down], en: "`hpc-perf` or `top-down`.", zh: 分析任务：`hpc-perf` 或 `top-down`。}
    cpu_model: {unit: text, en: The processor., zh: 处理器型号。}
    cpu_target: {unit: text, values: [system, cpus, program], en: "What was counted: `system`, `cpus` or `program`.", zh: 采集对象：`system`（整机）、`cpus`（指定核）或 `program`（指定程序）。}

- group: timing
  scopes: [cpu]
  metrics:
    cpu_elapsed_us: {unit: us, en: The length of the collection., zh: 采集时长。}
    cpu_cycles: {unit: cycles, en: "Cycles, over all CPUs.", zh: 所有核的时钟周期总数。}
    cpu_cpi: {unit: factor, en: "Cycles per instruction, as hpc-perf prints it. High: the CPU often stalls.", zh: hpc-perf 给出的每条指令平均周期数（CPI）。偏高说明 CPU 经常阻塞。}
    cpu_instructions: {unit: count, en: Instructions retired., zh: 退休指令数。}
    cpu_ipc: {unit: factor, formula: 1 / cpu_cpi, en: "Instructions per cycle. High is good: the CPU seldom stalls.", zh: 每周期的平均指令数（IPC）。越高越好，说明 CPU 很少阻塞。}
    cpu_utilization: {unit: ratio, en: "Busy CPUs, as a share of the whole machine.", zh: CPU 利用率，以整机全部核为分母。}
    cpu_busy: {unit: count, fractional: true, en: CPUs that were busy on average., zh: 平均忙碌的核数。}
    cpu_count: {unit: count, en: The machine's CPUs., zh: 整机的核数。}
    cpu_workers: {unit: count, en: "MPI ranks times OpenMP threads, where DevKit's banner shows the launch command.", zh: MPI 进程数与 OpenMP 线程数之积，取自 DevKit 报头中的启动命令。}
    cpu_dram_gb_per_s: {unit: GB/s, en: Average DRAM bandwidth., zh: DRAM 平均带宽。}
    cpu_dram_read_gb_per_s: {unit: GB/s, en: The part of it that is reads., zh: DRAM 平均读带宽。}
    cpu_dram_write_gb_per_s: {unit: GB/s, en: The part of it that is writes., zh: DRAM 平均写带宽。}
    cpu_dram_max_gb_per_s: {unit: GB/s, en: "The highest DRAM bandwidth seen, not the machine's limit.", zh: 观测到的 DRAM 最大带宽，并非整机上限。}
    cpu_bandwidth_bound: {unit: ratio, en: The share of the run that DevKit counts as bound by DRAM bandwidth., zh: DevKit 判定为 DRAM 带宽受限的时间占比。}

# Shares of all instructions. Siblings overlap, so they need not add up to their parent.
- group: instruction-mix
  scopes: [cpu]
  metrics:
    cpu_memory_access: {unit: ratio, label: {en: Memory, zh: 访存}, en: Instructions that access memory., zh: 访存指令占比。}
    cpu_load: {unit: ratio, parent: cpu_memory_access, label: {en: Load, zh: 加载}, en: Loads., zh: 加载指令占比。}
    cpu_store: {unit: ratio, parent: cpu_memory_access, label: {en: Store, zh: 存储}, en: Stores., zh: 存储指令占比。}
    cpu_scalar: {unit: ratio, label: {en: Scalar, zh: 标量}, en: Scalar arithmetic., zh: 标量运算指令占比。}
    cpu_scalar_integer: {unit: ratio, parent: cpu_scalar, label: {en: Integer, zh: 整型}, en: Scalar integer arithmetic., zh: 标量整型指令占比。}
    cpu_scalar_float: {unit: ratio, parent: cpu_scalar, label: {en: Floating Point, zh: 浮点}, en: Scalar floating-point arithmetic., zh: 标量浮点指令占比。}
    cpu_vector: {unit: ratio, label: {en: Vector, zh: 向量}, en: Vector and matrix instructions., zh: 向量与矩阵指令占比。}
    cpu_simd: {unit: ratio, parent: cpu_vector, label: {en: Advanced SIMD, zh: 高级 SIMD（NEON）}, en: NEON instructions., zh: NEON 指令占比。}
    cpu_sve: {unit: ratio, parent: cpu_vector, label: {en: SVE (+ loads/stores), zh: SVE（含访存）}, en: "SVE instructions, with their loads and stores.", zh: SVE 指令占比，含其加载和存储。}
    cpu_sme: {unit: ratio, parent: cpu_vector, label: {en: SME (retired), zh: SME（已退休）}, en: Instructions of the matrix unit., zh: 矩阵单元（SME）指令占比。}
    cpu_sme_integer: {unit: ratio, parent: cpu_sme, label: {en: Integer, zh: 整型}, en: Integer instructions of the matrix unit., zh: SME 整型指令占比。}
    cpu_sme_float: {unit: ratio, parent: cpu_sme, label: {en: Floating Point, zh: 浮点}, en: Floating-point instructions of the matrix unit., zh: SME 浮点指令占比。}
    cpu_crypto: {unit: ratio, label: {en: Crypto, zh: 加解密}, en: Cryptographic instructions., zh: 加解密指令占比。}
    cpu_branches: {unit: ratio, label: {en: Branches, zh: 分支}, en: Branches., zh: 分支指令占比。}
    cpu_immediate_branches: {unit: ratio, parent: cpu_branches, label: {en: Immediate, zh: 立即数跳转}, en: Branches to a fixed address., zh: 目标地址固定的分支指令占比。}
    cpu_indirect_branches: {unit: ratio, parent: cpu_branches, label: {en: Indirect, zh: 间接跳转}, en: Branches to an address in a register., zh: 目标地址在寄存器中的分支指令占比。}
    cpu_returns: {unit: ratio, parent: cpu_branches, label: {en: Return, zh: 函数返回}, en: Returns from functions., zh: 函数返回指令占比。}
    cpu_barriers: {unit: ratio, label: {en: Barriers, zh: 屏障}, en: Barriers., zh: 屏障指令占比。}
    cpu_isb: {unit: ratio, parent: cpu_barriers, label: {en: Instruction Synchronization, zh: 指令同步屏障}, en: ISB instructions., zh: ISB 指令占比。}
    cpu_dsb: {unit: ratio, parent: cpu_barriers, label: {en: Data Synchronization, zh: 数据同步屏障}, en: DSB instructions., zh: DSB 指令占比。}
    cpu_dmb: {unit: ratio, parent: cpu_barriers, label: {en: Data Memory, zh: 数据内存屏障}, en: DMB instructions., zh: DMB 指令占比。}
    cpu_not_retired: {unit: ratio, label: {en: Not Retired, zh: 未退休}, en: Instructions that ran speculatively and were thrown away., zh: 推测执行后被丢弃的指令占比。}
    cpu_lacks_sme:
      unit: flag
      derived: true
      formula: surely(matches(cpu_model, '*920*7260*', '*920*52[235]0*', '*920*3210*'))
      en: The model is one of the Armv8.2 Kunpeng 920s, which have no SME.
      zh: 该型号属于 Armv8.2 的鲲鹏 920，没有 SME。
    cpu_float_or_vector: {unit: ratio, derived: true, formula: cpu_scalar_float + cpu_simd + cpu_sve, en: "Scalar floating point, NEON and SVE together: the work that the matrix unit might take.", zh: 标量浮点、NEON 与 SVE 指令占比之和，即可能交给矩阵单元的部分。}

# Shares of all pipeline slots, not of the parent.
- group: top-down
  scopes: [cpu]
  metrics:
    cpu_retiring: {unit: ratio, label: {en: Retiring, zh: 指令退休}, en: Slots that did useful work. High is good., zh: 完成有效工作的流水线槽位占比。越高越好。}
    cpu_backend_bound: {unit: ratio, label: {en: Backend Bound, zh: 后端受限}, en: "Slots lost waiting for data or execution units. High: see cpu_memory_bound and cpu_core_bound for the cause.", zh: 因等待数据或执行单元而损失的槽位占比。偏高时，请从 cpu_memory_bound 和 cpu_core_bound 查找原因。}
    cpu_memory_bound: {unit: ratio, parent: cpu_backend_bound, label: {en: Memory Bound, zh: 访存受限}, en: "Slots lost waiting for loads and stores. High: the data does not fit the caches, or is read out of order.", zh: 因等待访存而损失的槽位占比。偏高说明数据超出缓存容量，或访问不连续。}
    cpu_l1_bound: {unit: ratio, parent: cpu_memory_bound, label: {en: L1 Bound, zh: L1 受限}, en: Stalls on loads that did not miss L1., zh: 未发生 L1 缺失的加载造成的阻塞。}
    cpu_dtlb: {unit: ratio, parent: cpu_l1_bound, label: {en: DTLB, zh: DTLB 缺失}, en: Stalls on translating data addresses., zh: 数据地址转换造成的阻塞。}
    cpu_forward_hazard: {unit: ratio, parent: cpu_l1_bound, label: {en: Forward hazard, zh: 存储转发冲突}, en: Stalls on loads that wait for an earlier store., zh: 加载等待先前的存储造成的阻塞。}
    cpu_l1_pipeline: {unit: ratio, parent: cpu_l1_bound, label: {en: Pipeline, zh: 访存流水线}, en: Stalls in the load and store pipeline., zh: 访存流水线内部的阻塞。}
    cpu_l2_bound: {unit: ratio, parent: cpu_memory_bound, label: {en: L2 Bound, zh: L2 受限}, en: Stalls on loads from L2., zh: 等待 L2 数据造成的阻塞。}
    cpu_l3_or_dram_bound: {unit: ratio, parent: cpu_memory_bound, label: {en: L3 or DRAM Bound, zh: L3 或 DRAM 受限}, en: "Stalls on loads from beyond L2, which hpc-perf does not split.", zh: 等待 L3 或 DRAM 数据造成的阻塞，hpc-perf 不区分二者。}
    cpu_l3_bound: {unit: ratio, parent: cpu_memory_bound, label: {en: L3 Bound, zh: L3 受限}, en: Stalls on loads from L3., zh: 等待 L3 数据造成的阻塞。}
    cpu_dram_bound: {unit: ratio, parent: cpu_memory_bound, label: {en: Mem Bound, zh: DRAM 受限}, en: Stalls on loads from DRAM., zh: 等待 DRAM 数据造成的阻塞。}
    cpu_dram_latency: {unit: ratio, parent: cpu_dram_bound, label: {en: Latency bound, zh: DRAM 时延受限}, en: Stalls on the latency of DRAM., zh: DRAM 时延造成的阻塞。}
    cpu_dram_bandwidth: {unit: ratio, parent: cpu_dram_bound, label: {en: Bandwidth bound, zh: DRAM 带宽受限}, en: Stalls on the bandwidth of DRAM., zh: DRAM 带宽造成的阻塞。}
    cpu_store_bound: {unit: ratio, parent: cpu_memory_bound, label: {en: Store Bound, zh: 存储受限}, en: Stalls on stores., zh: 存储操作造成的阻塞。}
    cpu_core_bound: {unit: ratio, parent: cpu_backend_bound, label: {en: Core Bound, zh: 核内受限}, en: "Slots lost waiting for execution units or earlier results. High: instructions depend on each other, or need the same unit.", zh: 因等待执行单元或前序结果而损失的槽位占比。偏高说明指令之间依赖多，或在争用同一执行单元。}
    cpu_resource_bound: {unit: ratio, parent: cpu_core_bound, label: {en: Resource Bound, zh: 资源受限}, en: Stalls on full queues of the out-of-order engine., zh: 乱序执行所需的队列已满造成的阻塞。}
    cpu_rob_stall: {unit: ratio, parent: cpu_resource_bound, label: {en: Rob_stall, zh: ROB 阻塞}, en: Stalls on the reorder buffer., zh: 重排序缓冲区造成的阻塞。}
    cpu_mapq_stall: {unit: ratio, parent: cpu_resource_bound, label: {en: MapQ_stall, zh: MapQ 阻塞}, en: Stalls on the register map queue., zh: 寄存器映射队列造成的阻塞。}
    cpu_dsp_stall: {unit: ratio, parent: cpu_resource_bound, label: {en: DSP_stall, zh: 分发阻塞}, en: Stalls on dispatch., zh: 指令分发造成的阻塞。}
    cpu_divider_stall: {unit: ratio, parent: cpu_core_bound, label: {en: Divider Stall, zh: 除法器阻塞}, en: Stalls on the divider., zh: 除法器造成的阻塞。}
    cpu_fsu_stall: {unit: ratio, parent: cpu_core_bound, label: {en: FSU Stall, zh: 浮点与向量单元阻塞}, en: Stalls on the floating-point and SIMD unit., zh: 浮点与 SIMD 单元造成的阻塞。}
    cpu_ports_bound: {unit: ratio, parent: cpu_core_bound, label: {en: Exe Ports Util, zh: 执行端口利用不足}, en: Slots lost while few execution ports were in use., zh: 执行端口未被充分利用而损失的槽位占比。}
    cpu_no_port_serializing: {unit: ratio, parent: cpu_ports_bound, label: {en: 0 ports serialize, zh: 无端口执行（串行化）}, en: "No port in use, behind a serialising instruction.", zh: 因串行化指令而没有端口在执行。}
    cpu_no_port_waiting: {unit: ratio, parent: cpu_ports_bound, label: {en: 0 ports non serialize, zh: 无端口执行（非串行化）}, en: "No port in use, for another reason.", zh: 因其他原因而没有端口在执行。}
    cpu_backend_resource_bound: {unit: ratio, parent: cpu_backend_bound, label: {en: Resource Bound, zh: 资源受限}, en: "Stalls on full queues, on CPUs that count them beside Core Bound and not within it.", zh: 队列已满造成的阻塞；部分处理器把它与核内受限并列统计。}
    cpu_frontend_bound: {unit: ratio, label: {en: Frontend Bound, zh: 前端受限}, en: "Slots lost waiting for instructions. High: the code that runs most is large or scattered.", zh: 因等待取指而损失的槽位占比。偏高说明热点代码过大或过于分散。}
    cpu_fetch_latency: {unit: ratio, parent: cpu_frontend_bound, label: {en: Fetch Latency Bound, zh: 取指时延受限}, en: Slots lost while no instruction arrived., zh: 完全取不到指令而损失的槽位占比。}
    cpu_l1i_miss: {unit: ratio, parent: cpu_fetch_latency, label: {en: L1I TLB or Cache Miss, zh: L1I TLB 或缓存缺失}, en: Stalls on misses of the instruction TLB or cache., zh: 指令 TLB 或指令缓存缺失造成的阻塞。}
    cpu_l1i_tlb_miss: {unit: ratio, parent: cpu_l1i_miss, label: {en: L1I TLB Miss, zh: L1I TLB 缺失}, en: Stalls on misses of the instruction TLB., zh: 指令 TLB 缺失造成的阻塞。}
    cpu_l1i_cache_miss: {unit: ratio, parent: cpu_l1i_miss, label: {en: L1I Cache Miss, zh: L1I 缓存缺失}, en: Stalls on misses of the instruction cache., zh: 指令缓存缺失造成的阻塞。}
    cpu_bru_flush: {unit: ratio, parent: cpu_fetch_latency, label: {en: Bru Flush, zh: 分支单元冲刷}, en: Stalls on fetching again after a branch., zh: 分支冲刷后重新取指造成的阻塞。}
    cpu_bpu_queue_stall: {unit: ratio, parent: cpu_fetch_latency, label: {en: BPU Q Stall, zh: 分支预测队列阻塞}, en: Stalls on the branch predictor's queue., zh: 分支预测队列造成的阻塞。}
    cpu_itlb_miss: {unit: ratio, parent: cpu_fetch_latency, label: {en: ITLB Miss, zh: ITLB 缺失}, en: "Stalls on misses of the instruction TLB, at any level.", zh: 各级指令 TLB 缺失造成的阻塞。}
    cpu_icache_miss: {unit: ratio, parent: cpu_fetch_latency, label: {en: ICache Miss, zh: 指令缓存缺失}, en: "Stalls on misses of the instruction cache, at any level.", zh: 各级指令缓存缺失造成的阻塞。}
    cpu_mispredict_flush: {unit: ratio, parent: cpu_fetch_latency, label: {en: Branch Mispredict Flush, zh: 分支预测错误冲刷}, en: Stalls on fetching again after a mispredicted branch., zh: 分支预测错误后重新取指造成的阻塞。}
    cpu_fetch_bandwidth: {unit: ratio, parent: cpu_frontend_bound, label: {en: Fetch Bandwidth Bound, zh: 取指带宽受限}, en: Slots lost while too few instructions arrived., zh: 取到的指令不足而损失的槽位占比。}
    cpu_bad_speculation: {unit: ratio, label: {en: Bad Speculation, zh: 错误推测}, en: "Slots spent on work that was thrown away. High: usually, branches are hard to predict.", zh: 因推测错误而浪费的槽位占比。偏高通常说明分支难以预测。}
    cpu_branch_mispredicts: {unit: ratio, parent: cpu_bad_speculation, label: {en: Branch Mispredicts, zh: 分支预测错误}, en: Slots lost to mispredicted branches., zh: 分支预测错误浪费的槽位占比。}
    cpu_indirect_mispredicts: {unit: ratio, parent: cpu_branch_mispredicts, label: {en: Indirect Branch, zh: 间接分支}, en: Lost to indirect branches., zh: 间接分支预测错误浪费的槽位占比。}
    cpu_push_mispredicts: {unit: ratio, parent: cpu_branch_mispredicts, label: {en: Push Branch, zh: 调用分支}, en: Lost to calls., zh: 函数调用预测错误浪费的槽位占比。}
    cpu_pop_mispredicts: {unit: ratio, parent: cpu_branch_mispredicts, label: {en: Pop Branch, zh: 返回分支}, en: Lost to returns., zh: 函数返回预测错误浪费的槽位占比。}
    cpu_other_mispredicts: {unit: ratio, parent: cpu_branch_mispredicts, label: {en: Other Branch, zh: 其他分支}, en: Lost to other branches., zh: 其他分支预测错误浪费的槽位占比。}
    cpu_machine_clears: {unit: ratio, parent: cpu_bad_speculation, label: {en: Machine Clears, zh: 流水线清空}, en: Slots lost to flushes that no branch caused., zh: 非分支原因的流水线冲刷浪费的槽位占比。}
    cpu_nuke_flush: {unit: ratio, parent: cpu_machine_clears, label: {en: Nuke Flush, zh: Nuke 冲刷}, en: Lost to flushes for memory ordering., zh: 访存顺序冲突引起的冲刷浪费的槽位占比。}
    cpu_other_flush: {unit: ratio, parent: cpu_machine_clears, label: {en: Other Flush, zh: 其他冲刷}, en: Lost to other flushes., zh: 其他冲刷浪费的槽位占比。}
    cpu_other_nodes: {unit: text, en: "Nodes that the catalogue does not know, with their shares.", zh: 指标目录中没有的节点及其占比。}
    cpu_uncounted: {unit: flag, en: Some PMU event was not counted., zh: 存在未被计数的 PMU 事件。}

- group: top-down
  scopes: [cpu]
  derived: true
  metrics:
    cpu_roots_total: {unit: ratio, formula: cpu_retiring + cpu_backend_bound + cpu_frontend_bound + cpu_bad_speculation, en: "The four roots together, which should be 1.", zh: 四个一级节点之和，应为 1。}
    cpu_largest_stall:
      unit: ratio
      formula: >-
        max(coalesce(max(cpu_memory_bound, cpu_core_bound), cpu_memory_bound, cpu_core_bound, cpu_backend_bound, 0),
        coalesce(cpu_frontend_bound, 0), coalesce(cpu_bad_speculation, 0))
      en: The largest of memory, core, front end and bad speculation. Only branches near it are reported.
      zh: 访存、核内、前端和错误推测四项中的最大值；只报告与它接近的分支。
    cpu_roots_off: {unit: flag, formula: abs(cpu_roots_total - 1) > cpu_roots_tolerance, en: The roots do not add up to 100%., zh: 一级节点之和不是 100%。}
    cpu_short_run: {unit: flag, formula: cpu_elapsed_us < cpu_short_run_us, en: The collection was shorter than cpu_short_run_us., zh: 采集时长低于 cpu_short_run_us。}
    cpu_unreliable: {unit: flag, formula: "cpu_roots_off or surely(cpu_short_run) or surely(cpu_uncounted)", en: "The roots are off, the run is short, or an event was not counted.", zh: 一级节点之和异常、采集过短，或有事件未被计数。}
    cpu_shared: {unit: flag, formula: "surely(cpu_target in ['system', 'cpus'])", en: The figures include other processes., zh: 数据中包含其他进程。}
    cpu_doubtful: {unit: flag, formula: "surely(cpu_unreliable) or cpu_shared", en: "The sample is unreliable or shared, which lowers its findings by one level.", zh: 样本不可靠或包含其他进程，相关问题降低一级。}
