note.companion-damaged:
  en: "{file} was left out, which changes no kernel's verdict: {cause}"
  zh: "未使用 {file}，这不影响各算子的判定：{cause}"
note.op-no-basic-info:
  en: "There is no usable OpBasicInfo.csv beside {file}, so the core time is used as the kernel's duration."
  zh: "{file} 所在目录中没有可用的 OpBasicInfo.csv，已用核上耗时代替算子耗时。"
note.op-fewer-blocks:
  en: "{file} lists {listed} of {launched} blocks. The rest are assumed to be the same; copy the whole file to check them all."
  zh: "{file} 只列出了 {launched} 个 Block 中的 {listed} 个，其余按这些 Block 估算；如需完整分析，请拷贝完整文件。"
note.op-impossible:
  en: "{file}, line {line}: the block has a ratio that is negative or far above 1. Blocks whose counters were dropped: {count}."
  zh: "{file} 第 {line} 行：该 Block 的占比为负或远大于 1，共丢弃 {count} 个 Block 的计数器数据。"
note.database-not-numbers:
  en: "{file}, row {row} of TASK_PMU_INFO: not a number. Counters taken as missing: {count}."
  zh: "{file} 的 TASK_PMU_INFO 表第 {row} 条记录不是数字，共 {count} 个计数器值按缺失处理。"
note.database-bad-durations:
  en: "{file}, row {row} of TASK or COMMUNICATION_OP: the launch lacks a start or an end, or ends before it starts. Launches left out: {count}."
  zh: "{file} 的 TASK 或 COMMUNICATION_OP 表第 {row} 条记录缺少起止时间，或结束早于开始，共舍弃 {count} 次执行。"
note.database-no-times:
  en: "{file}, row {row} of COMPUTE_TASK_INFO: the kernel has counters, but no row in TASK. Kernels left out: {count}."
  zh: "{file} 的 COMPUTE_TASK_INFO 表第 {row} 条记录有计数器数据，但在 TASK 表中没有对应记录，共舍弃 {count} 个算子。"

info.kind: {en: Written by, zh: 数据来源}
info.chip: {en: Chip, zh: 芯片}
info.device: {en: Device, zh: Device}
info.rank: {en: Rank, zh: Rank}
info.cube_cores: {en: AI Cores, zh: AI Core 数}
info.vector_cores: {en: Vector cores, zh: Vector Core 数}
info.clock: {en: Clock, zh: 频率}
info.groups: {en: Metric groups, zh: 指标组}
info.level: {en: Profiling level, zh: 采集级别}
info.tasks: {en: Tasks, zh: 任务数}
info.started: {en: Started, zh: 采集开始时间}
info.ended: {en: Ended, zh: 采集结束时间}
info.size: {en: Size, zh: 数据大小}
info.ai_cpus: {en: AI CPUs, zh: AI CPU 数}
info.control_cpus: {en: Control CPUs, zh: Ctrl CPU}
info.ts_cpus: {en: TS CPUs, zh: TS CPU 数}
info.models: {en: Models, zh: 模型}
info.host_cpus: {en: Host CPUs, zh: Host CPU}
info.system: {en: Host system, zh: Host 操作系统}
info.hardware: {en: Hardware, zh: 硬件}
info.versions: {en: Versions, zh: 版本}
info.folder: {en: Folder, zh: 目录}
info.unknown: {en: unknown, zh: 未知}
info.none: {en: none, zh: 无}
info.inferred: {en: "{chip} (inferred)", zh: "{chip}（推断）"}
info.model: {en: "model {model}, last iteration {iterations}", zh: "模型 {model}，最后一次迭代 {iterations}"}
info.written: {en: "Wrote {file}", zh: "已写入 {file}"}
