note.baseline-other-chip:
  en: "The baseline ran on {base} and this on {new}, so their times cannot be compared. Capture both on the same kind of chip."
  zh: "基线运行在 {base} 上，本次运行在 {new} 上，耗时无法比较。请在同型号芯片上重新采集。"
note.baseline-other-clock:
  en: "The baseline ran at a clock of {base} MHz and this at {new} MHz, so their times cannot be compared. Capture both at the same clock."
  zh: "基线的运行频率为 {base} MHz，本次为 {new} MHz，耗时无法比较。请在相同频率下重新采集。"
note.baseline-nothing-in-common:
  en: "No kernel in common with the baseline, so nothing was compared. Check that it is the same workload with the same shapes, or pair renamed kernels with --match OLD=NEW."
  zh: "与基线没有共同的算子，未能进行比较。请确认两侧的负载和 Shape 相同，或用 --match OLD=NEW 对应改名的算子。"
note.baseline-lacks-profile:
  en: "The baseline has nothing to compare this profile with. Save a baseline that includes it."
  zh: "基线中没有与这份性能数据对应的内容。请重新生成包含它的基线。"
note.baseline-profile-missing:
  en: "The baseline's {name} has no match here, so it was not compared. Capture it too, or save a baseline without it."
  zh: "基线中的 {name} 在本次数据中没有对应项，未进行比较。请补充采集，或重新生成不含它的基线。"
note.baseline-host-findings-only:
  en: "A CPU report does not say how much work was done, so only its findings were compared with the baseline. To limit one of its figures, set a budget."
  zh: "CPU 报告不包含完成的工作量，因此只与基线比较了问题。如需约束某项读数，请设置预算。"
note.baseline-gpu-slower:
  en: "{gpu} is slower than in the baseline: {rate} fell by {loss}. Check its clocks, power limit and processes, or save a new baseline."
  zh: "{gpu} 比基线慢：{rate} 下降了 {loss}。请检查它的频率、功耗上限和进程，或重新生成基线。"
note.baseline-match-unused:
  en: "--match {old}={new} has no effect: that side of the comparison has no kernel {name}."
  zh: "--match {old}={new} 没有生效：对应一侧没有名为 {name} 的算子。"
note.baseline-other-length:
  en: "This capture is {factor} times as long as the baseline, measured by the number of calls, so kernels are compared per call."
  zh: "从调用次数看，本次采集的长度是基线的 {factor} 倍，因此按单次调用比较。"
note.baseline-other-steps:
  en: "The baseline has {base} whole steps and this has {new}, so kernels are compared per step."
  zh: "基线有 {base} 个完整的 Step，本次有 {new} 个，因此按单个 Step 比较。"
note.baseline-reshaped:
  en: "Shapes differ from the baseline for {share} of the time ({operators}). Only the total of those kernels was compared; capture the same shapes to compare their speed."
  zh: "占耗时 {share} 的算子（{operators}）Shape 与基线不同，只比较了总耗时。如需比较其性能，请用相同的 Shape 重新采集。"
note.baseline-kernels-gone:
  en: "Launches that took {share} of the baseline's time are gone, with little or nothing in their place ({operators}). Check that the workload ran to its end; if you removed them on purpose, save a new baseline."
  zh: "占基线耗时 {share} 的算子（{operators}）不再执行或执行次数大减，且几乎没有替代它们的算子。请确认负载已完整运行；如果是有意移除的，请重新生成基线。"
note.baseline-renamed:
  en: "{old} is gone and {new} is new, with the same shapes. If it was renamed, pair them with --match {old}={new}."
  zh: "{old} 已不存在，新增的 {new} 与它的 Shape 相同。如果只是改了名字，请用 --match {old}={new} 建立对应关系。"
note.baseline-filtered:
  en: "The baseline file was saved with {filters}, and holds only those kernels: any other counts as added. Use the same filters, or save it again."
  zh: "基线文件生成时使用了 {filters}，只包含筛选后的算子，其余算子都会被视为新增。请使用相同的过滤条件，或重新生成基线。"
note.baseline-regression-off:
  en: "The rule regression is not selected, so slowdowns are listed but cannot fail the gate."
  zh: "未启用 regression 规则：变慢的算子只会列出，不会导致门禁失败。"
note.baseline-scatter:
  en: "The comparison of {operators} is inconclusive: the launch times vary widely, as on a card that is shared, which could hide a loss of {share} of the compute time. Measure again on an idle card, with more launches."
  zh: "{operators} 的比较无法得出结论：各次耗时波动过大，像是有其他进程共用这张卡，可能掩盖相当于计算总耗时 {share} 的劣化。请在空闲的卡上增加执行次数后重新测量。"
note.baseline-variable-work:
  en: "For {operators}, equal shapes need not mean equal work: it depends on values such as the length of a KV cache or the routing to experts. Compare runs with the same inputs."
  zh: "{operators} 的计算量取决于输入的取值（如 KV Cache 长度、专家路由），Shape 相同不代表计算量相同。请用相同的输入进行比较。"
note.baseline-sensitivity:
  en: "The smallest slowdown that this comparison can detect is {typical} in a typical kernel, and {total} over all kernels. More launches or --repeats make it more sensitive."
  zh: "本次比较可检出的最小劣化：典型的单个算子为 {typical}，全部算子合计为 {total}。增加执行次数或使用 --repeats 可以提高灵敏度。"
note.stored: {en: "{text}", zh: "{text}"}
note.baseline-guessed-pair:
  en: "{old} is gone and {new} is new, so they were compared as one kernel. A guess cannot pass the gate: confirm it with `--match {pair}`."
  zh: "{old} 已不存在而 {new} 是新增的，因此推测二者是同一个算子并做了比较。推测的结果不能通过门禁，请用 `--match {pair}` 确认。"
note.baseline-slow-launches:
  en: "Some launches of {operators} take many times as long as the rest, which the median does not show. That could be a loss of {share} of the compute time. Look for inputs that take a slow path, or measure again on an idle card."
  zh: "{operators} 有几次执行的耗时是其余各次的许多倍，中位数反映不出来，损失可能相当于计算总耗时的 {share}。请检查是否有输入走了慢速路径，或在空闲的卡上重新测量。"
note.baseline-by-chance:
  en: "{operators} looks up to {slowdown} slower, but among {cases} cases this can happen to one by chance. To be sure, capture this case again and check it alone with --case."
  zh: "{operators} 看起来最多慢了 {slowdown}，但在 {cases} 个用例中，个别用例可能只是偶然如此。如需确认，请重新采集该用例，并用 --case 单独检查。"
note.slow-group:
  en: "Some launches of {operators} take many times as long as the rest. They are checked as a kernel of their own."
  zh: "{operators} 有一组执行的耗时是其余各次的许多倍，已作为独立的算子检查。"
report.total: {en: Total of median launches, zh: 总耗时（按单次中位数）}
report.faster: {en: "{factor}x as fast", zh: "速度为基线的 {factor} 倍"}
report.slower: {en: "takes {factor}x as long", zh: "耗时为基线的 {factor} 倍"}
report.times_slower: {en: "{factor}x slower", zh: "耗时为 {factor} 倍"}
report.times_faster: {en: "{factor}x faster", zh: "加速 {factor} 倍"}
# The word of that phrase by which the page's script tells it from the other.
report.times_faster.word: {en: faster, zh: 加速}
report.new_shapes: {en: new shapes, zh: Shape 改变}
report.regressed_operators: {en: "{n} operators regressed ({kernels} kernels)", zh: "劣化 {n} 种算子（共 {kernels} 项）"}
report.regressed_operators.one: {en: "{n} operator regressed ({kernels} kernels)", zh: "劣化 {n} 种算子（共 {kernels} 项）"}
report.regressed_totals: {en: "{n} totals regressed", zh: "合计耗时劣化 {n} 项"}
report.regressed_totals.one: {en: "{n} total regressed", zh: "合计耗时劣化 {n} 项"}
report.within_noise: {en: within noise, zh: 在噪声范围内}
report.same_total: {en: same total, zh: 总耗时持平}
report.is_slower: {en: slower, zh: 更慢}
report.is_faster: {en: faster, zh: 更快}
report.against: {en: "{operator} vs {other}", zh: "{operator} 对比 {other}"}
report.busy.all: {en: Busy time, zh: 流水耗时}
report.busy.aic: {en: Busy time of Cube cores, zh: Cube 核流水耗时}
report.busy.aiv: {en: Busy time of Vector cores, zh: Vector 核流水耗时}
report.column.cores: {en: Cores, zh: 核}
report.cores.aic: {en: Cube, zh: Cube}
report.cores.aiv: {en: Vector, zh: Vector}
report.section.pipes: {en: "Busy time of each pipe, before and after", zh: 各流水耗时的前后对比}
