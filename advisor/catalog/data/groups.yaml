# Metric groups, in the order that reports show them. A rule that lacks a metric names its group's `option`.
identity: {title: {en: Identity, zh: 标识}}
timing: {title: {en: Timing, zh: 耗时}}
shapes:
  title: {en: Task types and shapes, zh: 任务类型与 Shape}
  option: "msprof --task-time=l1 (torch_npu: ProfilerLevel.Level1)"
parts:
  title: {en: Where the time goes, zh: 耗时分解}
  option: msprof --aic-metrics=PipeUtilization
core-time:
  title: {en: Core time and occupancy, zh: 核上耗时与核占用}
  option: msprof --task-time=l1 --ai-core=on
pipe:
  title: {en: Pipeline Utilization, zh: 计算与搬运单元耗时占比}
  vendor_name: PipeUtilization
  option: msprof --aic-metrics=PipeUtilization
arithmetic:
  title: {en: Arithmetic Utilization, zh: 各类计算指令占比}
  vendor_name: ArithmeticUtilization
  option: msprof --aic-metrics=ArithmeticUtilization
memory:
  title: {en: UB/L1/L2/main memory bandwidth, zh: UB/L1/L2/主存储器带宽}
  vendor_name: Memory
  option: msprof --aic-metrics=Memory
memory-l0:
  title: {en: L0A/L0B/L0C bandwidth, zh: L0A/L0B/L0C 带宽}
  vendor_name: MemoryL0
  option: msprof --aic-metrics=MemoryL0
memory-ub:
  title: {en: UB bandwidth, zh: UB 带宽}
  vendor_name: MemoryUB
  option: msprof --aic-metrics=MemoryUB
conflict:
  title: {en: Resource conflicts, zh: 资源冲突占比}
  vendor_name: ResourceConflictRatio
  option: msprof --aic-metrics=ResourceConflictRatio
l2-cache:
  title: {en: L2 cache, zh: L2 Cache 命中情况}
  vendor_name: L2Cache
  option: msprof --aic-metrics=L2Cache
memory-access:
  title: {en: Memory access, zh: 访存数据量}
  vendor_name: MemoryAccess
  option: msprof --aic-metrics=MemoryAccess
blocks:
  title: {en: Per-block counters, zh: 逐 Block 数据}
  option: msprof op
simulator:
  title: {en: Simulated instructions, zh: 仿真指令}
chip:
  title: {en: Chip peaks, zh: 芯片峰值}
  option: advisor check --soc NAME
roofline:
  title: {en: Cost and roofline, zh: 计算量与 Roofline}
  option: "msprof --task-time=l1 (torch_npu: ProfilerLevel.Level1)"
timeline:
  title: {en: Timeline, zh: 时间线}
  option: msprof --task-time=on
callers:
  title: {en: Callers, zh: 调用方}
  option: "torch_npu: ProfilerActivity.CPU and with_stack=True"
communication:
  title: {en: Communication, zh: 通信}
  option: "torch_npu: ProfilerLevel.Level1, and all ranks in one call"
allocator:
  title: {en: Device memory, zh: Device 内存}
  option: "torch_npu: profile_memory=True"
change: {title: {en: Change against the baseline, zh: 相对基线的变化}}
instruction-mix:
  title: {en: Instruction mix, zh: 指令分布}
  option: devkit tuner hpc-perf -L detail
top-down:
  title: {en: Top-down, zh: Top-down 分析}
  option: devkit tuner top-down
gpu-burn:
  title: {en: gpu-burn, zh: gpu-burn}
  option: gpu_burn 300
cuda-z:
  title: {en: CUDA-Z, zh: CUDA-Z}
  option: CUDA-Z, Export to Text
