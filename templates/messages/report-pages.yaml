# What only the Markdown and HTML reports say.
report.title: {en: Performance report, zh: 性能分析报告}
report.n.call: {en: "{n} calls", zh: "{n} 次"}
report.n.call.one: {en: "{n} call", zh: "{n} 次"}
report.no_problems: {en: Nothing needs to be fixed., zh: 没有需要处理的问题。}
report.evidence: {en: Evidence, zh: 判定依据}
report.why: {en: Why it matters, zh: 影响}
report.symptoms: {en: Other findings that it causes, zh: 由此引起的其他问题}
report.reproduce: {en: "Made by advisor {version}. To reproduce it:", zh: "本报告由 advisor {version} 生成，复现命令："}

report.section.findings: {en: Findings, zh: 问题}
report.section.observed: {en: Observations, zh: 其他观察}
report.section.charts: {en: Charts, zh: 图表}
report.section.rules: {en: Checks, zh: 检查项}
report.section.about: {en: About this run, zh: 本次分析}


report.markdown.cut: {en: "{shown} of {total} findings are shown in detail; the rest are left out to fit a comment. `-o report.html` has more.", zh: "共 {total} 个问题，受评论长度限制仅展开 {shown} 个，其余已省略；更多内容请用 `-o report.html` 查看。"}
report.markdown.same_fix: {en: "The fix is that of finding {number}.", zh: "优化建议同第 {number} 个问题。"}
report.markdown.passed: {en: "{n} rules passed", zh: "{n} 条规则已通过"}
report.markdown.passed.one: {en: "{n} rule passed", zh: "{n} 条规则已通过"}

report.top: {en: Start here, zh: 首要问题}
report.top.minor: {en: Largest finding (not serious), zh: 影响最大的问题（不严重）}
report.html.total: {en: Faster kernels save up to, zh: 优化算子最多节省}
report.html.ranking: {en: "Sorted by severity, then by saving. Each saving is the most that a fix could save. Savings overlap, so do not add them up. Shares are of compute time; for idle time and communication, they are of elapsed time.", zh: 按级别和可节省的时间排序。节省时间是上限，各项之间有重叠，不可相加。百分比相对于计算耗时；空闲和通信类问题相对于总时长。}
report.html.observed: {en: "For information only, such as kernels that already run at a hardware limit. They never fail the gate.", zh: 仅供参考，例如已达到硬件上限的算子；不影响门禁结果。}
report.html.changes: {en: 'Each time is the median of the launches. "Detectable" is the smallest slowdown that this data can show.', zh: 耗时取各次执行的中位数。“可检出幅度”是现有数据能够分辨的最小劣化。}
report.html.more: {en: More findings, zh: 其余问题}
report.html.link: {en: Link to this finding, zh: 此问题的链接}
report.html.search: {en: "Search findings, rows and columns", zh: 搜索问题、表格内容或列名}
report.html.every_severity: {en: Every severity, zh: 全部级别}
report.html.at_least: {en: "At least {level}", zh: "{level}及以上"}
report.html.matches: {en: "Findings shown: {findings}. Table rows shown: {rows}.", zh: "已显示的问题：{findings}；表格行：{rows}。"}
report.html.part: {en: "{shown} of {total}", zh: "{shown} / {total}"}
report.html.no_match: {en: Nothing in this section matches., zh: 本节没有符合条件的内容。}
report.html.hidden_rows: {en: "Rows hidden by the filter: {n}.", zh: "筛选条件隐藏了 {n} 行。"}
report.html.reset: {en: Show all, zh: 显示全部}
report.html.table: {en: Table, zh: 表格}
report.html.all_metrics: {en: All metrics, zh: 全部指标}
report.html.all_rows: {en: "Rows with the most time come first. `advisor metrics` prints every kernel and core.", zh: 耗时最长的排在前面；全部算子和核的数据可用 `advisor metrics` 导出。}
report.html.meanings: {en: What the metrics mean, zh: 指标含义}

report.chart.only: {en: "Only {profile} is drawn.", zh: "图中仅含 {profile}。"}
report.chart.of_step: {en: "Shares are of the elapsed time ({time}), as in the findings.", zh: "百分比以总耗时（{time}）为分母，与问题列表一致。"}
report.chart.of_compute: {en: "Shares are of the compute time ({time}), as in the findings.", zh: "百分比以计算耗时（{time}）为分母，与问题列表一致。"}
report.chart.of_steady_compute: {en: "Shares are of the compute time without warm-up and making inputs ({time}), as in the findings.", zh: "百分比以不含预热和生成输入的计算耗时（{time}）为分母，与问题列表一致。"}
report.chart.step.mean: {en: "On average:", zh: 平均：}
report.chart.step.tuned: {en: "{time} at best with faster kernels", zh: "优化算子后最短为 {time}"}
report.chart.parts.title: {en: Where the time of one call goes, zh: 算子单次耗时的构成}
report.chart.parts: {en: The target is the time that the work needs at the peak rates of the chip and its main memory., zh: 目标耗时是按峰值算力和主存储器带宽完成这些工作所需的时间。}
report.chart.parts.above_target: {en: "{gap} above its target of {target}", zh: "比目标耗时 {target} 多 {gap}"}
report.chart.parts.at_target: {en: "Within its target of {target}, which assumes no help from the L2 cache", zh: "已达到目标耗时 {target}（目标未计入 L2 缓存的加速）"}
report.chart.parts.no_target: {en: No target time is known, zh: 目标耗时未知}
report.chart.part.launch: {en: Launch, zh: 启动}
report.chart.part.cores: {en: Idle cores, zh: 核空闲}
report.chart.part.scalar: {en: Scalar, zh: Scalar}
report.chart.part.vector: {en: Vector, zh: Vector}
report.chart.part.cube: {en: Cube, zh: Cube}
report.chart.part.transfer: {en: Transfers, zh: 搬运}
report.chart.part.overlap: {en: Missing overlap, zh: 流水未并行}
report.chart.part.undivided: {en: On the cores, zh: 核上运行}
report.chart.lines.title: {en: The source lines that run longest, zh: 耗时最长的源码行}
report.chart.instructions.title: {en: "The longest copies, scalar waits and barriers", zh: 耗时最长的搬运、Scalar 等待和同步指令}
report.chart.lines: {en: "Shares are of the kernel's time. Several can run at the same time.", zh: 百分比以算子耗时为分母，各项可能同时运行。}
report.chart.pipes.title: {en: Pipe utilisation, zh: 流水利用率}
report.chart.pipes: {en: "The share of cycles in which each pipe works, for the kernels that take the most time. Scalar's waiting is left out.", zh: 耗时最长的算子中，各流水工作的 cycle 占比。Scalar 不含等待时间。}
report.chart.pipes.one: {en: "The share of cycles with each pipe busy in {name}. Pipes can work at the same time, so the sum can be over 100%.", zh: "{name} 各流水忙碌的 cycle 占比。流水之间可并行，总和可能超过 100%。"}
report.chart.pipes.waiting: {en: "Scalar's ratio includes time in which it only waits.", zh: Scalar 的占比中含有单纯等待的时间。}
report.chart.pipes.limiting: {en: Works the longest, zh: 工作时间最长的流水}
report.chart.roofline.title: {en: Roofline, zh: Roofline}
report.chart.roofline: {en: "The slope is main memory at {bandwidth}, and the flat lines are compute peaks. A larger dot is a kernel that takes more time. A kernel above the slope got its data from the L2 cache.", zh: "斜线为主存储器带宽 {bandwidth}，水平线为峰值算力。点越大耗时越长；位于斜线上方说明数据来自 L2。"}
report.chart.roofline.x: {en: Arithmetic intensity (FLOP/B), zh: 计算强度（FLOP/B）}
report.chart.roofline.y: {en: Achieved (TFLOPS), zh: 实际算力（TFLOPS）}
report.chart.roofline.flagged: {en: "With a medium or high finding: {names}", zh: "有中、高级别问题：{names}"}
report.chart.roofline.kernel: {en: No serious finding, zh: 无中、高级别问题}
report.chart.changes: {en: "The median time of the kernels that changed most. Each pair has its own scale.", zh: 变化最大的算子的单次耗时（中位数），每组单独缩放。}
report.chart.cores.title: {en: Time per core, zh: 各核耗时}
report.chart.cores: {en: "{name}: from {fastest} to {slowest}.", zh: "{name}：最快 {fastest}，最慢 {slowest}。"}
report.chart.cores.named.slow: {en: "Slow cores: {names}.", zh: "偏慢的核：{names}。"}
report.chart.cores.named.idle: {en: "Almost idle: {names}.", zh: "几乎空闲的核：{names}。"}
report.chart.cores.unused: {en: "{n} of the chip's {total} cores got no block.", zh: "芯片的 {total} 个核中，有 {n} 个未分到 Block。"}
report.chart.cores.queued: {en: "There are more blocks than cores, so each core runs several.", zh: Block 数多于核数，每个核依次执行多个 Block。}
report.chart.cores.blocks: {en: "{n} blocks", zh: "{n} 个 Block"}
report.chart.cores.slow: {en: "Slow: over {factor} times the mean", zh: "偏慢：超过平均值的 {factor} 倍"}
report.chart.cores.idle: {en: Almost idle, zh: 几乎空闲}
report.chart.cores.other_side: {en: Cores of the less busy side, zh: 负载较轻一侧的核}
report.chart.cores.mean: {en: "Mean {time}", zh: "平均 {time}"}
report.chart.cores.y: {en: Core time (us), zh: 核上耗时（us）}
report.chart.instruction-mix: {en: "each kind's share of all instructions. Kinds overlap, so they need not add up.", zh: 各类指令占全部指令的比例。类别之间有重叠，总和不一定是 100%。}
report.chart.top-down: {en: "each node's share of all pipeline slots, not of its parent.", zh: 各节点占全部流水线槽位的比例（不是占父节点的比例）。}
report.chart.gpu_gflops.title: {en: Throughput over time, zh: 算力随时间的变化}
report.chart.gpu_gflops: {en: A healthy GPU has a steady rate and is as fast as others of its model., zh: 健康的 GPU 算力平稳，且与同型号的其他 GPU 持平。}
report.chart.gpu_peak_c.title: {en: Temperature over time, zh: 温度随时间的变化}
report.chart.gpu_peak_c: {en: "If the rate falls as the temperature rises, the GPU is probably lowering its clock.", zh: 温度升高而算力下降，通常说明发生了降频。}
report.chart.series.x: {en: Progress of the run, zh: 运行进度}
report.chart.series.others: {en: Other GPUs, zh: 其他 GPU}
