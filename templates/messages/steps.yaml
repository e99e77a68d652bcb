# The split of a step, and the code that a finding points at.
report.section.step: {en: The step, zh: Step 耗时构成}
report.step.own: {en: "The run takes {time}: {shares}.", zh: "运行耗时 {time}：{shares}。"}
report.step.own.marked: {en: "{n} steps take {time}: {shares}.", zh: "{n} 个 Step 共耗时 {time}：{shares}。"}
report.step.own.marked.one: {en: "The step takes {time}: {shares}.", zh: "Step 耗时 {time}：{shares}。"}
report.step.mean: {en: "The run takes {time} on average: {shares}.", zh: "平均运行耗时 {time}：{shares}。"}
report.step.mean.marked: {en: "{n} steps take {time} on average: {shares}.", zh: "{n} 个 Step 平均共耗时 {time}：{shares}。"}
report.step.mean.marked.one: {en: "The step takes {time} on average: {shares}.", zh: "Step 平均耗时 {time}：{shares}。"}
report.step.share: {en: "{part} {share}", zh: "{part}占 {share}"}
report.step.before: {en: "{name} before", zh: "{name} 基线"}
report.step.after: {en: "{name} after", zh: "{name} 当前"}
report.step.extremes: {en: These communicate least and most., zh: 此处为通信耗时最短和最长的几个。}
report.step.html.ranking:
  en: Sorted by share of the step. A rank that makes others wait comes before their waiting, and low findings on kernels come last. A kernel's severity depends on compute time only. Savings overlap, so do not add them up.
  zh: 按占 Step 耗时的比例排序；造成等待的 Rank 排在等待之前，算子的低级别问题排在最后。算子问题的级别只依据计算耗时评定。节省的时间均为上限且互有重叠，不可相加。
report.step.html.parts: {en: The time of each part on each device., zh: 各 Device 上每个部分的耗时。}

report.step.group.compute: {en: compute, zh: 计算}
report.step.group.communication: {en: communication, zh: 通信}
report.step.group.idle: {en: idle, zh: 空闲}
report.step.title.compute: {en: Compute, zh: 计算}
report.step.title.communication: {en: Communication, zh: 通信}
report.step.title.idle: {en: Idle, zh: 空闲}

report.step.cause.transfer: {en: transfer, zh: 传输}
report.step.cause.waiting: {en: waiting for peers, zh: 等待其他 Rank}
report.step.cause.communication: {en: transfer or waiting, zh: 无法区分}
report.step.cause.dispatch: {en: dispatch, zh: 下发}
report.step.cause.sync: {en: synchronisation, zh: 同步}
report.step.cause.compile: {en: compilation, zh: 编译}
report.step.cause.data_loading: {en: data loading, zh: 数据加载}
report.step.cause.gc: {en: garbage collection, zh: 垃圾回收}
report.step.cause.startup: {en: start-up, zh: 启动}
report.step.cause.unexplained: {en: unexplained, zh: 原因不明}

report.step.part.compute: {en: Compute, zh: 计算}
report.step.part.transfer: {en: Transfer, zh: 通信传输}
report.step.part.waiting: {en: Waiting for peers, zh: 等待其他 Rank}
report.step.part.communication: {en: Transfer or waiting, zh: 传输或等待}
report.step.part.dispatch: {en: Dispatch, zh: 下发}
report.step.part.sync: {en: Synchronisation, zh: 同步}
report.step.part.compile: {en: Compilation, zh: 编译}
report.step.part.data_loading: {en: Data loading, zh: 数据加载}
report.step.part.gc: {en: Garbage collection, zh: 垃圾回收}
report.step.part.startup: {en: Start-up, zh: 启动}
report.step.part.unexplained: {en: "Idle, unexplained", zh: 原因不明的空闲}
report.column.elapsed: {en: Elapsed, zh: 总耗时}

report.callers: {en: Callers, zh: 调用位置}
report.callers.from: {en: From, zh: 调用自}
report.callers.in_module: {en: "{operator} in {module}", zh: "{module} 中的 {operator}"}
report.callers.others: {en: and others, zh: 以及其他位置}
report.code: {en: Code, zh: 源码}
report.code.candidates: {en: "{first}; also defined at {others}", zh: "{first}；同名定义还有 {others}"}
report.column.caller_line: {en: Line, zh: 代码行}
report.column.module: {en: Module, zh: 模块}
report.column.framework_operator: {en: Framework operator, zh: 框架算子}
