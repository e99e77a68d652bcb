# The terminal, Markdown and HTML reports. A key that ends in `.one` is the singular of its stem.

# Punctuation and small words
report.comma: {en: ", ", zh: 、}
report.space: {en: " ", zh: ""}
report.colon: {en: ": ", zh: ：}
report.semicolon: {en: "; ", zh: ；}
report.aside: {en: "{text} ({remark})", zh: "{text}（{remark}）"}
report.and_more: {en: "{items} and {n} more", zh: "{items} 及另外 {n} 项"}
report.left_out: {en: "Showing {shown} of {total}.", zh: "共 {total} 项，仅显示 {shown} 项。"}
report.tally: {en: "{n} {what}", zh: "{what} {n} 个"}
report.or: {en: ", or ", zh: ，或}
report.yes: {en: "yes", zh: 是}
report.no: {en: "no", zh: 否}
report.n.kernel: {en: "{n} kernels", zh: "{n} 个算子"}
report.n.kernel.one: {en: "{n} kernel", zh: "{n} 个算子"}
report.n.core: {en: "{n} cores", zh: "{n} 个核"}
report.n.core.one: {en: "{n} core", zh: "{n} 个核"}
report.n.row: {en: "{n} rows", zh: "{n} 行"}
report.n.row.one: {en: "{n} row", zh: "{n} 行"}
report.n.task: {en: "{n} tasks", zh: "{n} 个任务"}
report.n.task.one: {en: "{n} task", zh: "{n} 个任务"}
report.n.rule: {en: "{n} rules", zh: "{n} 条规则"}
report.n.rule.one: {en: "{n} rule", zh: "{n} 条规则"}
report.n.profile: {en: "{n} profiles", zh: "{n} 份性能数据"}

# Verdicts, severities and statuses
report.badge.pass: {en: Pass, zh: 通过}
report.badge.fail: {en: Fail, zh: 未通过}
report.badge.incomplete: {en: Incomplete, zh: 检查不完整}
report.badge.ungated: {en: No gate, zh: 未设门禁}
report.status.work: {en: Needs work, zh: 需要优化}
report.status.partly: {en: Partly checked, zh: 仅部分检查}
report.status.excused: {en: Known problems, zh: 存在已知问题}
report.status.good: {en: Looks good, zh: 状况良好}
report.badge.high: {en: high, zh: 高}
report.badge.medium: {en: medium, zh: 中}
report.badge.low: {en: low, zh: 低}
report.badge.info: {en: info, zh: 提示}
report.badge.known: {en: known, zh: 已知}
report.badge.waived: {en: waived, zh: 已豁免}
report.badge.regressed: {en: regressed, zh: 劣化}
report.badge.improved: {en: improved, zh: 提升}
report.badge.unchanged: {en: unchanged, zh: 持平}
report.badge.inconclusive: {en: inconclusive, zh: 无法判定}
report.badge.added: {en: added, zh: 新增}
report.badge.removed: {en: removed, zh: 移除}
report.badge.fired: {en: fired, zh: 已触发}
report.badge.passed: {en: passed, zh: 通过}
report.badge.not-applicable: {en: not applicable, zh: 不适用}
report.badge.missing-data: {en: missing data, zh: 缺少数据}
report.badge.error: {en: error, zh: 出错}
report.verdict.fail: {en: "{n} findings reach --fail-on {level}.", zh: "{n} 个问题达到门禁级别（--fail-on {level}）。"}
report.verdict.fail.one: {en: "{n} finding reaches --fail-on {level}.", zh: "{n} 个问题达到门禁级别（--fail-on {level}）。"}
report.verdict.pass: {en: "No finding reaches --fail-on {level}.", zh: "没有问题达到门禁级别（--fail-on {level}）。"}
report.verdict.pass_excused: {en: "Except for known and waived findings, none reaches --fail-on {level}.", zh: "除已知和已豁免的问题外，没有问题达到门禁级别（--fail-on {level}）。"}
report.verdict.incomplete: {en: Too much data is missing to give a pass., zh: 数据不足，门禁无法判定为通过。}
report.verdict.incomplete_allowed: {en: Too much data is missing to give a pass. --allow-incomplete accepts that., zh: 数据不足，门禁无法判定；已按 --allow-incomplete 放行。}
report.verdict.ungated: {en: "Nothing fails without --fail-on.", zh: 未指定 --fail-on，不作拦截。}
report.verdict.found: {en: "Findings: {tally}.", zh: "发现问题：{tally}。"}
report.verdict.nothing_serious: {en: No high or medium finding., zh: 没有中、高级别的问题。}
report.verdict.found_excused: {en: "Findings, all known or waived: {tally}.", zh: "中、高级别的问题均为已知或已豁免：{tally}。"}
report.verdict.excused: {en: Known and waived findings do not count., zh: 已知和已豁免的问题不计入。}
report.verdict.filtered: {en: "The check was limited by {options}.", zh: "检查范围受以下选项限制：{options}。"}
report.verdict.unchecked: {en: "{n} rules lacked data (missing: {missing}).", zh: "{n} 条规则因缺少数据而未能检查，缺少的是：{missing}。"}
report.verdict.unchecked.one: {en: "{n} rule lacked data (missing: {missing}).", zh: "{n} 条规则因缺少数据而未能检查，缺少的是：{missing}。"}

# The total saving
report.saving.total: {en: "Faster kernels could save up to {time}, {part}.", zh: "优化算子最多可节省 {time}，{part}。"}
report.saving.total_in: {en: "On {place}, faster kernels could save up to {time}, {part}.", zh: "在 {place} 上，优化算子最多可节省 {time}，{part}。"}
report.saving.of_step: {en: "{share} of {whole} elapsed", zh: "占总耗时 {whole} 的 {share}"}
report.saving.of_compute: {en: "{share} of {whole} of compute", zh: "占计算耗时 {whole} 的 {share}"}
report.saving.of_steady_compute: {en: "{share} of {whole} of compute (without warm-up and making inputs)", zh: "占计算耗时 {whole}（不含预热和生成输入）的 {share}"}
report.section.sum: {en: How the total saving adds up, zh: 总收益的构成}
report.sum.terms: {en: "That is {terms}.", zh: "即 {terms}。"}
report.sum.others: {en: "{n} more", zh: "另外 {n} 项"}
report.sum.total: {en: Total, zh: 合计}
report.sum.left_out: {en: "Findings {numbers} are not in this sum: {why}.", zh: "第 {numbers} 个问题未计入：{why}。"}
report.sum.left_out.one: {en: "Finding {numbers} is not in this sum: {why}.", zh: "第 {numbers} 个问题未计入：{why}。"}
report.sum.why.scope: {en: not about single kernels, zh: 不是单个算子的问题}
report.sum.why.lost: {en: time lost against the baseline, zh: 属于比基线多出的耗时}
report.sum.why.elsewhere: {en: measured on another profile, zh: 数值来自另一份数据}
report.sum.why.overlap: {en: on a kernel that is already counted, zh: 同一算子已计入}
report.sum.why.low: {en: less than medium, zh: 级别低于中}
report.column.counted: {en: In the sum, zh: 计入}
report.column.not_counted: {en: Why they differ, zh: 差异原因}

# What a finding is about
report.rank: {en: "rank {n}", zh: "rank {n}"}
report.where.only: {en: "In {first}.", zh: "见 {first}。"}
report.where.also: {en: "Figures for {first}; also found in {others}.", zh: "数值来自 {first}；{others} 也有此问题。"}
report.with_shapes: {en: "{name} on {shapes}", zh: "{name}（Shape {shapes}）"}
report.target: {en: "Look first at {name} ({calls}).", zh: "请先看 {name}，共 {calls}。"}
report.makeup.chain: {en: "Its first kernel runs on {shapes}.", zh: "第一个算子的 Shape 为 {shapes}。"}
report.makeup.time: {en: "The largest part is {name}: {time} of {total}, in {calls}.", zh: "占比最大的是 {name}：在总计 {total} 中占 {time}（{calls}）。"}
report.makeup.excess: {en: "Against the rank that computes least, {name} adds the most: {time}, in {calls}.", zh: "与计算最少的 Rank 相比，{name} 多出的耗时最多：{calls}共多 {time}。"}
report.makeup.waiting: {en: "It waits longest in {name}: {time}, in {calls}. All its waiting, including start-up and what overlaps compute, is {total}.", zh: "等待最久的是 {name}：{calls}共 {time}。算上启动阶段和被计算掩盖的部分，共等待 {total}。"}
report.makeup.exposed: {en: "The longest without compute beside it is {name}: {time} of {total}, in {calls}.", zh: "未被计算掩盖的耗时最长的是 {name}：在总计 {total} 中占 {time}（{calls}）。"}
report.makeup.time.title: {en: Its largest kernels, zh: 耗时最长的算子}
report.makeup.excess.title: {en: Time beyond that of the rank that computes least, zh: 比计算最少的 Rank 多出的耗时}
report.makeup.waiting.title: {en: Where it waits, zh: 等待发生的位置}
report.makeup.exposed.title: {en: Communication without compute beside it, zh: 未被计算掩盖的通信}
report.unknown: {en: not known, zh: 未知}
report.one_of: {en: "one of {choices}", zh: "属于 {choices}"}
report.none_of: {en: "none of {choices}", zh: "不属于 {choices}"}
report.missing_in: {en: "Missing only in {places}: {groups}.", zh: "仅 {places} 缺少：{groups}。"}
report.time.of_ranks: {en: "Time, sum of {n} ranks", zh: "{n} 个 Rank 的耗时合计"}
report.time.of_profiles: {en: "Time, sum of {n} profiles", zh: "{n} 份数据的耗时合计"}
report.column.origin: {en: Figures for, zh: 数值来源}
report.column.missing_in: {en: Missing only in, zh: 仅缺于}

# Savings and findings
report.worth.on: {en: "{worth} on {place}", zh: "{place} 上 {worth}"}
report.worth.saving: {en: "saves up to {time}", zh: "最多节省 {time}"}
report.worth.saving.brief: {en: "up to {time}", zh: "最多省 {time}"}
report.worth.lost.brief: {en: "+{time}", zh: "+{time}"}
report.worth.lost.mark: {en: lost, zh: 多耗时}
report.worth.lost: {en: "lost {time}", zh: "多耗时 {time}"}
report.thresholds: {en: Past a basic threshold, zh: 超出基础阈值}
report.no_findings: {en: No findings., zh: 未发现问题。}
report.fix: {en: Fix, zh: 建议}
report.fixed: {en: Fixed, zh: 已修复}
report.waiver: {en: Waived because, zh: 豁免原因}
report.more.notes: {en: "{n} more notes are in the JSON report.", zh: "另有 {n} 条说明，见 JSON 报告。"}
report.more.notes.one: {en: "{n} more note is in the JSON report.", zh: "另有 {n} 条说明，见 JSON 报告。"}

# The capture
report.work: {en: "{tasks}, {time} of compute", zh: "{tasks}，计算耗时 {time}"}
report.ranks.of: {en: "{n} of {size} ranks", zh: "{size} 个 Rank 中的 {n} 个"}
report.ranks.of_unknown: {en: "{n} ranks, job size unknown", zh: "{n} 个 Rank，总数未知"}
report.ranks.of_unknown.one: {en: "1 rank, job size unknown", zh: "1 个 Rank，总数未知"}
report.in_part: {en: on some rows, zh: 部分缺失}
report.pipes.all: {en: Pipes busy, zh: 流水利用率}
report.pipes.aic: {en: Cube cores, zh: Cube 核流水}
report.pipes.aiv: {en: Vector cores, zh: Vector 核流水}
report.side.aic: {en: Cube cores, zh: Cube 核}
report.side.aiv: {en: Vector cores, zh: Vector 核}
report.chip.unknown: {en: unknown chip, zh: 芯片型号未知}
report.chip.inferred: {en: inferred, zh: 推断}
report.chip.doubt.soc: {en: "Several chips fit this capture, so the peak at which the kernels look best is used. Name the chip with --soc.", zh: 芯片峰值无法确定，已按对算子最宽松的数值评估；可用 --soc 指定型号。}
report.chip.doubt.soc.brief: {en: "exact chip unknown, use --soc", zh: 具体型号未知，可用 --soc 指定}
report.chip.doubt.config: {en: "This chip has several versions, so the peak at which the kernels look best is used. Set the right one in the configuration's `chip` table.", zh: "芯片峰值无法确定，已按对算子最宽松的数值评估；可在配置文件的 `chip` 表中指定。"}
report.chip.doubt.config.brief: {en: "exact peak unknown, set [chip] in advisor.toml", zh: "峰值不确定，可在 advisor.toml 的 [chip] 中指定"}
report.fact.reference: {en: Reference, zh: 关联单号}
report.fact.input: {en: Input, zh: 输入}
report.fact.baseline: {en: Baseline, zh: 基线}
report.fact.device: {en: Device, zh: 设备}
report.fact.cores: {en: Cores, zh: 核数与频率}
report.fact.work: {en: Workload, zh: 负载}
report.fact.groups: {en: Metric groups, zh: 采集的指标}
report.fact.software: {en: Software, zh: 软件版本}
report.fact.captured: {en: Captured, zh: 采集时间}

# Sections
report.section.changes: {en: Before and after, zh: 与基线对比}
report.section.time: {en: Where the time goes, zh: 耗时分布}
report.section.unchecked: {en: Not checked, zh: 未能检查}
report.section.explain: {en: Explanation, zh: 算子详解}
report.section.floor: {en: Floor, zh: 理论耗时下限}
report.section.readings: {en: Readings, zh: 主要读数}
report.section.metrics: {en: Metrics, zh: 指标明细}
report.section.outcomes: {en: Each rule's outcome, zh: 各规则的结果}

# Column headings
report.column.rank: {en: "No.", zh: 序号}
report.column.severity: {en: Severity, zh: 级别}
report.column.mark: {en: Known or waived, zh: 已知或豁免}
report.column.finding: {en: Finding, zh: 问题}
report.column.rule: {en: Rule, zh: 规则}
report.column.rules: {en: Rules, zh: 涉及的规则}
report.column.subject: {en: Where, zh: 对象}
report.column.saving: {en: Saves up to, zh: 最多节省}
report.column.measured: {en: Measured, zh: 实测}
report.column.explains: {en: Explains, zh: 伴随现象}
report.column.explained_by: {en: Explained by, zh: 根因}
report.column.metric: {en: Metric, zh: 指标}
report.column.threshold: {en: Threshold, zh: 阈值}
report.column.meaning: {en: Meaning, zh: 含义}
report.column.lost: {en: Lost, zh: 多耗时}
report.column.name: {en: Name, zh: 名称}
report.column.shapes: {en: Shapes, zh: Shape}
report.column.calls: {en: Calls, zh: 次数}
report.column.duration: {en: Per call, zh: 单次耗时}
report.column.profile: {en: Profile, zh: 性能数据}
report.column.source: {en: Source, zh: 数据来源}
report.column.was: {en: Was, zh: 原级别}
report.column.kind: {en: Kind, zh: 类型}
report.column.device: {en: Device, zh: 设备}
report.column.rank_id: {en: Rank, zh: Rank}
report.column.tasks: {en: Tasks, zh: 任务数}
report.column.compute: {en: Compute time, zh: 计算耗时}
report.column.operator: {en: Operator, zh: 算子}
report.column.time: {en: Time, zh: 耗时}
report.column.share: {en: Share, zh: 占比}
report.column.limiting_pipe: {en: Busiest, zh: 最忙流水}
report.column.missing: {en: Missing, zh: 缺少的数据}
report.column.option: {en: Most worth adding, zh: 最值得补充}
report.column.looks_for: {en: Looks for, zh: 检查内容}
report.column.checked: {en: Rows checked, zh: 已检查行数}
report.column.lacking: {en: Rows without data, zh: 缺数据行数}
report.column.error: {en: Error, zh: 错误}
report.column.before: {en: Before, zh: 基线}
report.column.after: {en: After, zh: 当前}
report.column.speedup: {en: Change, zh: 变化}
report.column.status: {en: Status, zh: 结论}
report.column.moved_pipe: {en: Pipe that changed most, zh: 变化最大的流水}
report.column.added: {en: Net change, zh: 总耗时变化}
report.column.detectable: {en: Detectable, zh: 可检出幅度}
report.column.outcome: {en: Outcome, zh: 结果}
report.column.saw: {en: Values seen, zh: 判定依据}
report.column.value: {en: Value, zh: 数值}
report.column.target: {en: Target, zh: 目标耗时}
report.column.floor: {en: Floor, zh: 理论下限}
report.column.efficiency: {en: Efficiency, zh: 效率}
report.column.formula: {en: Formula, zh: 公式}
report.column.working: {en: Arithmetic, zh: 计算过程}
report.column.cpu_ipc: {en: IPC, zh: IPC}
report.column.cpu_retiring: {en: Retiring, zh: 指令退休}
report.column.cpu_backend_bound: {en: Backend bound, zh: 后端受限}
report.column.cpu_vector: {en: Vector, zh: 向量指令}
report.column.cpu_sme: {en: SME, zh: SME 指令}
report.column.gpu_verdict: {en: Result, zh: 结果}
report.column.gpu_precision: {en: Precision, zh: 精度}
report.column.gpu_gflops: {en: Steady rate, zh: 稳态算力}
report.column.gpu_peak_c: {en: Hottest, zh: 最高温度}
report.column.gpu_errors: {en: Errors, zh: 错误数}
report.column.gpu_fp32_gflops: {en: FP32, zh: FP32 算力}
report.column.gpu_fp64_gflops: {en: FP64, zh: FP64 算力}
report.column.gpu_link_bw: {en: Host link, zh: Host 链路带宽}
report.column.gpu_device_copy_bw: {en: Device copy, zh: 显存拷贝带宽}

# --explain
report.floor.exact: {en: The shapes give the work exactly., zh: 工作量可由 Shape 精确算出。}
report.floor.bounded: {en: "The shapes give a range of work. The floor uses the lower end, and the target the upper end.", zh: Shape 只能给出工作量的区间：理论下限取最小值，目标耗时取最大值。}
report.floor.unknown: {en: "The operator's work is unknown. The floor is based on its listed tensors, and the target also allows for its busy time.", zh: 算子的工作量未知：理论下限按其输入输出估算，目标耗时还计入了计算单元的忙碌时间。}
report.floor.none: {en: "There is none: it needs the kernel's shapes and the chip's peaks.", zh: 无法计算：需要算子的 Shape 和芯片峰值。}
report.floor.at_best: {en: "{terms} at the highest peaks, with L2", zh: "按最高峰值并借助 L2 完成 {terms}"}
report.saw.needs: {en: "needs {wanted}", zh: "需为 {wanted}"}
report.saw.gives_way: {en: but another rule names the cause, zh: 但已有其他规则指出原因}
report.saw.missing: {en: "lacks {metrics}", zh: "缺少 {metrics}"}

# The terminal
report.text.more: {en: "{n} more findings: {tally}.", zh: "另有 {n} 个问题：{tally}。"}
report.text.more.one: {en: "{n} more finding: {tally}.", zh: "另有 {n} 个问题：{tally}。"}
report.text.explains: {en: "Explains {rules}", zh: "伴随现象 {rules}"}
report.text.detectable: {en: "a slowdown of {size} would have shown", zh: "可检出 {size} 以上的劣化"}
report.text.moved: {en: "busy time: {pipe}", zh: "流水耗时：{pipe}"}
report.text.failing: {en: Also failing, zh: 同样未通过}
report.text.no_data: {en: "{rules}, because data is missing.", zh: "{rules}，缺少数据。"}
report.text.no_page: {en: See everything with -o report.html., zh: 用 -o report.html 查看完整报告。}
report.text.page: {en: "See everything in {file}.", zh: "完整报告见 {file}。"}
report.text.explain: {en: "--explain OPERATOR shows the reasons.", zh: 用 --explain 算子名 查看单个算子。}
