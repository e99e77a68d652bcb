# advisor trend
report.trend.badge: {en: Trend, zh: 趋势}
report.trend.title: {en: Performance trend, zh: 性能趋势}
report.trend.runs: {en: "{n} runs, from {first} to {last}.", zh: "共 {n} 次运行，从 {first} 到 {last}。"}
report.trend.runs.one: {en: "One run, {first}. A trend needs more.", zh: "只有一次运行：{first}。需要更多运行才能看出趋势。"}
report.trend.kernels: {en: "Kernels in the newest run, against the first: {tally}.", zh: "各算子最新一次与首次相比：{tally}。"}
report.trend.cases: {en: "Cases in the newest run, against the first: {tally}.", zh: "各用例最新一次与首次相比：{tally}。"}
report.trend.found: {en: "Sudden changes: {steps}. Gradual changes: {drifts}.", zh: "突变 {steps} 处，渐变 {drifts} 处。"}
report.trend.total: {en: all kernels, zh: 全部算子}
report.trend.slow_group: {en: (slow launches), zh: （特别慢的执行）}
report.trend.rank: {en: "rank {rank}", zh: "Rank {rank}"}
report.trend.times.regressed: {en: "{factor}x slower", zh: "耗时为 {factor} 倍"}
report.trend.times.improved: {en: "{factor}x faster", zh: "加速 {factor} 倍"}
report.trend.overview: {en: Overview, zh: 总览}
report.trend.step: {en: Sudden changes between two runs, zh: 相邻两次运行之间的突变}
report.trend.drift: {en: Gradual changes over several runs, zh: 多次运行累积的渐变}
report.trend.runs_title: {en: Run by run, zh: 逐次明细}
report.trend.as_table: {en: "Time, largest part and top finding of each run", zh: 每次运行的耗时、最大耗时项和首要问题}
report.trend.legend.regressed: {en: Slower than the run before, zh: 比上一次慢}
report.trend.legend.improved: {en: Faster than the run before, zh: 比上一次快}
report.trend.chart.kernel: {en: The median time of one launch in each run., zh: 每次运行中单次执行耗时的中位数。}
report.trend.chart.total: {en: "The total time of all kernels, scaled to the length of the newest capture.", zh: 全部算子的总耗时，按最新一次采集的长度折算。}
report.trend.pointer: {en: "For charts add -o trend.html. To see each run of one kernel or case, add --op or --case.", zh: "加 -o trend.html 可查看图表。用 --op 或 --case 缩小范围后可查看逐次明细。"}

report.column.trend_run: {en: Run, zh: 运行}
report.column.trend_from: {en: From, zh: 起始}
report.column.trend_to: {en: To, zh: 截至}
report.column.trend_before: {en: Before, zh: 之前}
report.column.trend_after: {en: After, zh: 之后}
report.column.trend_change: {en: Change, zh: 变化}
report.column.trend_step: {en: Since last run, zh: 较上一次}
report.column.trend_noise: {en: Noise, zh: 噪声}
report.column.trend_part: {en: Largest part, zh: 最大耗时项}
report.column.trend_finding: {en: Top finding, zh: 首要问题}

note.trend-by-time:
  en: The runs are in the order of their recorded start times.
  zh: 各次运行按记录的开始时间排序。
note.trend-by-name:
  en: The runs are in the order of their names. For another order, give their paths one by one.
  zh: 各次运行按名称排序。如需其他顺序，请逐个指定路径。
note.trend-baselines-skipped:
  en: "The folder holds captures, so its baseline files are left out: {names}."
  zh: "目录中有采集数据，因此未使用其中的基线文件：{names}。"
note.trend-no-kernels:
  en: It has no kernel to compare.
  zh: 其中没有可跟踪的算子。
note.trend-nothing-in-common:
  en: "No kernel is in two runs. Give runs of the same benchmark or suite, or pair renamed kernels with --match."
  zh: "没有任何算子出现在两次运行中。请提供同一基准测试或同一套用例的多次运行，或用 --match 对应改名的算子。"
note.trend-incomparable:
  en: "Times cannot be compared with the run before: the chip, the clock or the way of timing differs, or no kernel is in both."
  zh: "无法与上一次运行比较耗时：芯片、频率或计时方式不同，或者没有共同的算子。"
