# What `msprof op simulator` gives. docs/simulator.md explains it.
- group: simulator
  scopes: [task, kernel, core]
  derived: true
  metrics:
    timed_by: {unit: text, values: [trace, lines, instructions], en: "What `duration_us` comes from: `trace`, the entry in `lines`, or the longest of the `instructions`, which is a lower bound.", zh: "`duration_us` 的来源：`trace`、`lines`（入口代码行），或 `instructions`（耗时最长的指令，仅为下限）。"}
    simulated_us: {unit: us, scopes: [task, kernel, line, instruction], en: The kernel's simulated time. Missing where only a lower bound is known., zh: 算子的仿真耗时；只知道下限时为空。}
    simulated_cores: {unit: count, scopes: [task, kernel], en: "The cores in the run's folder, of the kind that is used best.", zh: 仿真结果中利用最充分的那一类核的个数。}
    working_cores: {unit: count, scopes: [task, kernel], en: Those of them that have work., zh: 其中分到任务的核数。}
    has_work: {unit: flag, scopes: [core], en: "The core computes, stores or runs a loop.", zh: 该核执行了计算、搬出或循环。}
    executions: {unit: count, scopes: &all [task, kernel, core, line, instruction], en: "Instructions executed. For a kernel, on its slowest core.", zh: 执行的指令条数；对算子取最慢的核。}
    issued_cycles: {unit: cycles, scopes: *all, en: "Their cycles from start to end, added up. Waiting and overlap count, so this is not a time.", zh: 这些指令从开始到结束的 cycle 数之和；含等待与重叠，不能当作耗时。}
    scalar_issued_cycles: {unit: cycles, en: "Those of the Scalar unit, flow control included.", zh: 其中 Scalar（含流程控制）的部分。}
    vector_issued_cycles: {unit: cycles, en: Those of the Vector unit., zh: 其中 Vector 的部分。}
    cube_issued_cycles: {unit: cycles, en: Those of the Cube unit., zh: 其中 Cube 的部分。}
    mte1_issued_cycles: {unit: cycles, en: Those of MTE1., zh: 其中 MTE1 的部分。}
    mte2_issued_cycles: {unit: cycles, en: Those of MTE2., zh: 其中 MTE2 的部分。}
    mte3_issued_cycles: {unit: cycles, en: Those of MTE3., zh: 其中 MTE3 的部分。}
    fixpipe_issued_cycles: {unit: cycles, en: Those of FixPipe., zh: 其中 FixPipe 的部分。}
    barrier_issued_cycles: {unit: cycles, en: Those of barriers on all pipes., zh: 其中全流水同步的部分。}

- group: simulator
  scopes: [line, instruction]
  derived: true
  metrics:
    code_line: {unit: text, group: identity, en: "Its place in the source, such as `kernel.cpp:37`.", zh: 在源码中的位置，例如 `kernel.cpp:37`。}
    kernel_share: {unit: ratio, en: "Its running time over the kernel's. Rows overlap, so shares can add up to more than 1. High: look at it first.", zh: 运行时间占算子耗时的比例；各行会重叠，比例之和可能大于 1。占比高的应优先关注。}
    encloses_lines: {unit: flag, scopes: [line], en: "Its time is mostly that of other lines of the user's, which it calls.", zh: 该行的耗时主要来自它所调用的其他用户代码行。}
    line_rank: {unit: count, scopes: [line], en: "Its place by running time among the kernel's lines that enclose no others, from 1.", zh: 在该算子不包含其他行的代码行中，按运行时间的排名（从 1 开始）。}
    instruction_kind: {unit: text, values: [barrier, scalar-wait, copy], scopes: [instruction], en: "`barrier` on all pipes, `scalar-wait` for another pipe, or `copy` to or from global memory.", zh: "`barrier`（全流水同步）、`scalar-wait`（Scalar 等待其他流水）或 `copy`（GM 搬运）。"}
    kind_us: {unit: us, scopes: [instruction], en: "The time of all of the core's repeated barriers, or of all its repeated scalar waits.", zh: 该核所有重复执行的全流水同步（或 Scalar 等待）的总耗时。}
    copy_bytes: {unit: B, scopes: [instruction], en: What the first execution of a copy moved., zh: 搬运指令首次执行时搬运的字节数。}
