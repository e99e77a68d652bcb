# What only the Markdown and HTML reports say.
report.title: {en: Performance report, zh: 性能分析报告}
report.n.call: {en: "{n} calls", zh: "{n} 次"}
report.n.call.one: {en: "{n} call", zh: "{n} 次"}
report.no_problems: {en: Nothing here is worth fixing., zh: 没有需要处理的问题。}
report.evidence: {en: Evidence, zh: 判定依据}
report.why: {en: Why it matters, zh: 影响}
report.symptoms: {en: Symptoms that it explains, zh: 由此引起的现象}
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
report.top.minor: {en: Nothing serious; the largest finding, zh: 没有严重问题，影响最大的一项}
report.html.total: {en: Faster kernels save up to, zh: 优化算子最多节省}
report.html.share: {en: "{share} of compute time, each kernel counted once", zh: "占计算耗时的 {share}，每个算子只计一次"}
report.html.share_worst: {en: "{share} of the worst profile's compute time, each kernel counted once", zh: "占问题最重的一份数据计算耗时的 {share}，每个算子只计一次"}
report.html.ranking: {en: "Ranked by severity, then by saving. Savings are upper bounds and overlap. Shares are of compute time; for idle time and communication, of elapsed time.", zh: 按级别和可节省的时间排序。节省时间是上限，各项之间有重叠，不可相加。百分比相对于计算耗时；空闲和通信类问题相对于总时长。}
report.html.observed: {en: "For information only, such as kernels that already run at a hardware limit. They never fail the gate.", zh: 仅供参考，例如已达到硬件上限的算子；不影响门禁结果。}
report.html.changes: {en: "Times are those of the median launch. Detectable is the smallest slowdown that the data could have shown.", zh: 耗时取各次执行的中位数。可检出幅度是现有数据能够分辨的最小劣化。}
report.html.more: {en: "{n} more findings", zh: "其余 {n} 个问题"}
report.html.more.one: {en: "{n} more finding", zh: "其余 {n} 个问题"}
report.html.link: {en: Link to this finding, zh: 此问题的链接}
report.html.search: {en: Search findings and tables, zh: 搜索问题和表格}
report.html.every_severity: {en: Every severity, zh: 全部级别}
report.html.at_least: {en: "At least {level}", zh: "{level}及以上"}
report.html.matches: {en: "{shown} of {total} findings match.", zh: "{total} 个问题中有 {shown} 个符合条件。"}
report.html.table: {en: Table, zh: 表格}
report.html.all_metrics: {en: All metrics, zh: 全部指标}
report.html.all_rows: {en: "The costliest come first; `advisor metrics` prints every kernel and core.", zh: 耗时最长的排在前面；全部算子和核的数据可用 `advisor metrics` 导出。}
report.html.meanings: {en: What the metrics mean, zh: 指标含义}

report.chart.time: {en: "Operators by their share of compute time.", zh: 各算子占计算耗时的比例。}
report.chart.pipes.title: {en: Pipe utilisation, zh: 流水利用率}
report.chart.pipes: {en: "The share of cycles with each pipe busy, for the costliest kernels.", zh: 耗时最长的算子中，各流水忙碌的 cycle 占比。}
report.chart.pipes.one: {en: "The share of cycles with each pipe busy in {name}. Pipes overlap, so they can add up to over 100%.", zh: "{name} 各流水忙碌的 cycle 占比。流水之间可并行，总和可能超过 100%。"}
report.chart.pipes.busiest: {en: Busiest pipe, zh: 最忙的流水}
report.chart.pipes.limiting: {en: The pipe that sets the pace, zh: 瓶颈流水}
report.chart.roofline.title: {en: Roofline, zh: Roofline}
report.chart.roofline: {en: "The slope is main memory at {bandwidth}, and the flat lines are compute peaks. A larger dot takes more time; one above the slope was served by L2.", zh: "斜线为主存储器带宽 {bandwidth}，水平线为峰值算力。点越大耗时越长；位于斜线上方说明数据来自 L2。"}
report.chart.roofline.x: {en: Arithmetic intensity (FLOP/B), zh: 计算强度（FLOP/B）}
report.chart.roofline.y: {en: Achieved (TFLOPS), zh: 实际算力（TFLOPS）}
report.chart.roofline.flagged: {en: "With a medium or high finding: {names}", zh: "有中、高级别问题：{names}"}
report.chart.roofline.kernel: {en: No serious finding, zh: 无中、高级别问题}
report.chart.changes: {en: "The median launch of the kernels that moved most. Each pair has its own scale.", zh: 变化最大的算子的单次耗时（中位数），每组单独缩放。}
report.chart.cores.title: {en: Time per core, zh: 各核耗时}
report.chart.cores: {en: "{name}: from {fastest} to {slowest}. The slowest core sets the duration.", zh: "{name}：最快 {fastest}，最慢 {slowest}。总耗时由最慢的核决定。"}
report.chart.cores.y: {en: Core time (us), zh: 核上耗时（us）}
report.chart.instruction-mix: {en: "each kind's share of all instructions. Kinds overlap, so they need not add up.", zh: 各类指令占全部指令的比例。类别之间有重叠，总和不一定是 100%。}
report.chart.top-down: {en: "each node's share of all pipeline slots, not of its parent.", zh: 各节点占全部流水线槽位的比例（不是占父节点的比例）。}
report.chart.gpu_gflops.title: {en: Throughput over time, zh: 算力随时间的变化}
report.chart.gpu_gflops: {en: A healthy GPU holds its rate and keeps up with its peers., zh: 健康的 GPU 算力平稳，且与同型号的其他 GPU 持平。}
report.chart.gpu_peak_c.title: {en: Temperature over time, zh: 温度随时间的变化}
report.chart.gpu_peak_c: {en: A rate that falls as the temperature rises points to throttling., zh: 温度升高而算力下降，通常说明发生了降频。}
report.chart.series.x: {en: Progress of the run, zh: 运行进度}
report.chart.series.others: {en: Other GPUs, zh: 其他 GPU}
