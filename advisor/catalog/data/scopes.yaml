# The tables that rules judge, in the order that reports show them.
# `Scope` in catalog/metrics.py describes each field and gives its default.
kernel:
  title: {en: Kernels, zh: 算子}
  meaning: {en: "An operator with one set of shapes, dtypes, formats and block count", zh: 形状、数据类型、格式和 Block 数都相同的算子}
  labels: [operator, input_shapes]
  filtered: true
  median_by: duration_us
  summed: [calls, stray_calls, valid_calls, impossible_calls, total_us, warmup_us, leading_us, unseen_us]
  lowest: [min_us]
  highest: [max_us]
  known_by: kernel_change
  required: [key, subject, name, operator, calls, duration_us, total_us]
  sorted: true

core:
  title: {en: Cores, zh: 核}
  meaning: {en: "A core of a sample-based capture, or a block of `msprof op`", zh: sample-based 采集中的一个核，或 `msprof op` 中的一个 Block}
  median_by: duration_us

line:
  title: {en: Source lines, zh: 代码行}
  meaning: {en: A line of the user's code in a simulated kernel, zh: 仿真算子中的一行用户代码}
  shares: &of_kernel [operator, kernel_key, core_id, duration_us]
  key: [kernel_key, code_line]
  labels: [operator, name]
  median_by: duration_us

instruction:
  title: {en: Instructions, zh: 指令}
  meaning: {en: "A barrier, scalar wait or copy that repeats in a simulated kernel, on one line", zh: 仿真算子中同一行代码里重复执行的同步、Scalar 等待或搬运}
  shares: *of_kernel
  key: [kernel_key, name, code_line, copy_bytes]
  labels: [operator, name, code_line]
  median_by: duration_us

sequence:
  title: {en: Sequences, zh: 算子序列}
  meaning: {en: "A recurring chain of kernels, or a recurring gap", zh: 反复出现的一串算子或一段空闲}
  derived: true
  median_by: duration_us
  merged: false
  found_in: [device, idle_us]
  known_by: total_time
  required: [key, subject, name, sequence_kind, calls, total_us]
  sorted: true

idle:
  title: {en: Causes of idle time, zh: 空闲原因}
  meaning: {en: One cause of a device's idle time at one place in the code, zh: 代码中某一处造成 Device 空闲的一种原因}
  shares: [calls, total_us, duration_us, share, reference_us]
  labels: [name]
  derived: true
  median_by: total_us
  summed: [calls, total_us, host_us, before_launches_us]
  merged: false
  links: {sequence: idle_cause}
  known_by: total_time
  required: [key, subject, name, idle_cause, calls, total_us]
  sorted: true

family:
  title: {en: Operator families, zh: 算子类别}
  meaning: {en: "A class of operators, such as casts or copies", zh: 一类算子，例如类型转换或数据拷贝}
  derived: true
  links: {kernel: family}
  found_in: [kernel, total_us]
  known_by: total_time

caller:
  title: {en: Callers, zh: 调用方}
  meaning: {en: "An operator, module and line that launches a kernel or a chain", zh: 下发某个算子或算子链的框架算子、模块和代码行}
  shares: [calls, total_us]
  derived: true
  labels: [name, of_key]
  median_by: total_us
  merged: false
  stored: false

device:
  title: {en: Devices, zh: Device}
  meaning: {en: A device or rank in one capture, zh: 一次采集中的一个 Device 或 Rank}
  derived: true
  median_by: duration_us
  summed: [tasks, steps, partial_steps, compute_time_us, duration_us, total_us, idle_us, startup_us, communication_us, exposed_communication_us,
           found_steps, between_steps_us, dispatch_us, slow_calls_us, costliest_idle_us, sync_us, compile_us, data_loading_us, gc_us, unexplained_us, longest_gaps_us, communication_stalls_us,
           exposed_wait_us, startup_wait_us, late_us, small_collectives, small_collective_us, unaligned_collective_us, retransmission_us]
  merged: false
  whole_profile: true
  known_by: waiting
  required: [key]

collective:
  title: {en: Collectives, zh: 集合通信}
  meaning: {en: "A kind of collective with one size, to two digits", zh: 类型和数据量（取两位有效数字）相同的集合通信}
  shares: [calls, total_us]
  derived: true
  labels: [name]
  median_by: total_us
  summed: [calls, total_us, exposed_us, transfer_us, peer_wait_us, sent_bytes, rdma_bytes]
  merged: false
  known_by: waiting

link:
  title: {en: Links, zh: 通信链路}
  meaning: {en: "A link between two ranks of a group, in one kind of collective", zh: 某类集合通信中，通信域内两个 Rank 之间的一条链路}
  shares: [total_us]
  derived: true
  labels: [name]
  median_by: total_us
  summed: [total_us, sent_bytes]
  merged: false
  known_by: waiting

memory:
  title: {en: Memory peaks, zh: 内存峰值}
  meaning: {en: The framework's allocator on one device, zh: 一个 Device 上框架的内存分配器}
  labels: [name]
  median_by: peak_allocated_bytes
  merged: false

allocation:
  title: {en: Owners of the memory peak, zh: 内存峰值的构成}
  meaning: {en: An operator whose blocks are in use at the peak, zh: 在峰值时刻占用内存的一个算子}
  derived: true
  labels: [name]
  median_by: held_bytes
  merged: false

change:
  title: {en: Changed kernels, zh: 发生变化的算子}
  meaning: {en: "A kernel, baseline against candidate", zh: 一个算子在基线与当前版本之间的变化}
  derived: true

cpu:
  title: {en: CPU reports, zh: CPU 报告}
  meaning: {en: A Kunpeng DevKit report, zh: 一份鲲鹏 DevKit 报告}
  standalone: true

gpu:
  title: {en: GPUs, zh: GPU}
  meaning: {en: A GPU in a gpu-burn run or a CUDA-Z report, zh: gpu-burn 运行或 CUDA-Z 报告中的一块 GPU}
  standalone: true
