# A kernel, baseline against candidate. `calls`, `duration_us` and `total_us` are the candidate's, and
# `reference_us` is the baseline's compute time, scaled to the length of the candidate's capture. For communication and idle
# time it is the baseline's elapsed time.
- group: change
  scopes: [change]
  derived: true
  metrics:
    covers: {unit: text, values: [kernel, operator, profile, communication, idle], en: "`kernel`; `operator` or `profile` for a row that adds up smaller slowdowns, or kernels whose new shapes have no single partner; `communication` or `idle` for that part of a device's time.", zh: 通常为 `kernel`；把多处小幅变慢（或新旧 Shape 无法一一对应的算子）累加起来的行为 `operator` 或 `profile`；Device 的通信时间和空闲时间分别为 `communication` 和 `idle`。}
    status: {unit: text, values: [regressed, improved, unchanged, inconclusive, added, removed], en: "`regressed`, `improved`, `unchanged`, `inconclusive`, `added` or `removed`.", zh: 比较结论：`regressed`、`improved`、`unchanged`、`inconclusive`、`added` 或 `removed`。}
    comparable: {unit: flag, en: "Both sides ran on the same chip and clock, and have a kernel in common.", zh: 两侧芯片和频率相同，且有共同的算子。}
    base_us: {unit: us, en: "One launch in the baseline: the median, or the mean where launches do different work.", zh: 基线中单次执行的耗时：取中位数；各次计算量不同时取平均值。}
    base_calls: {unit: count, en: Launches in the baseline., zh: 基线中的执行次数。}
    expected_calls: {unit: count, fractional: true, en: The baseline's launches in a capture as long as the candidate's., zh: 按当前采集的长度折算后，基线的执行次数。}
    slowdown: {unit: ratio, en: "How much longer a launch takes than in the baseline. 0 for a kernel on one side only.", zh: 单次耗时相对基线的增幅；只出现在一侧的算子为 0。}
    detectable: {unit: ratio, en: "The slowdown past which it is both large and beyond noise. It follows the params of `regression`.", zh: 可检出的最小增幅：超过它才算既明显又超出噪声，随 `regression` 规则的参数变化。}
    by_chance: {unit: ratio, en: "The slowdown that one of so many kernels and cases could show by chance. Missing where it may_be_waiting.", zh: 在这么多算子和用例中，个别算子仅凭偶然就可能出现的增幅；may_be_waiting 成立时为空。}
    may_be_waiting: {unit: flag, en: "The time depends on the host or on other ranks: it is communication, idle time, or that of a library's fused kernel without counters.", zh: 该耗时取决于 Host 或其他 Rank：通信时间、空闲时间，或没有计数器的内置通算融合算子的耗时。}
    allowed_us: {unit: us, en: "For communication or idle time, the most that would have passed.", zh: 通信时间或空闲时间不被判为劣化的上限。}
    paired_with: {unit: text, en: "The baseline's operator, where `--match` or a guess paired it with one of another name.", zh: 通过 `--match` 或推测与之对应、但名称不同的基线算子。}
    extra_us: {unit: us, en: "The time of added kernels and calls that removed ones do not make up for, or of added communication or idle time.", zh: 新增的算子、调用、通信或空闲所花的时间，已扣除被移除部分省下的时间。}
    replaced_us: {unit: us, en: "For a kernel with new shapes, the baseline's time over all calls of the removed kernel with the nearest shapes. For an operator, that of all its removed kernels without a partner.", zh: 对于 Shape 改变的算子：基线中 Shape 最接近、现已不存在的那个算子所有调用的总耗时。无法一一对应时，为该算子其余已不存在的 Shape 的总耗时。}
    moved_to_ai_cpu: {unit: flag, en: "It now runs on the AI CPU, and is no faster for it.", zh: 改在 AI CPU 上执行，且没有因此变快。}
    lost_us: {unit: us, en: "The time lost beyond noise, over all calls.", zh: 所有调用合计多花的时间（仅计超出噪声的变化）。}
    lost_share: {unit: ratio, en: "What the row's whole operator lost, as a share of `reference_us`.", zh: 该算子各 Shape 合计多花的时间占 `reference_us` 的比例。}
    moved_pipe: {unit: text, values: [mac, vec, scalar, mte1, mte2, mte3, fixpipe], en: The pipe whose busy time moved most in the direction of the change., zh: 忙碌时间沿耗时变化方向变动最大的流水。}
    moved_pipe_us: {unit: us, en: "How much the busy time of that pipe changed, per launch.", zh: 该流水单次执行忙碌时间的变化量。}

# What a comparison leaves out of a device's waiting.
- group: timeline
  scopes: [device]
  derived: true
  internal: true
  metrics:
    longest_gaps_us: {unit: us, en: The five longest idle gaps that are no start-up., zh: 启动阶段之外最长的五段空闲之和。}
    communication_stalls_us: {unit: us, en: "What the longest collectives, at most five and fewer than one a step, took beyond the next longest.", zh: 最长的几次集合通信（至多五次，且少于 Step 数）比其后最长的一次多花的时间。}
    lone_gap_us: {unit: us, en: What the longest idle gap that is no start-up took beyond the second longest., zh: 启动阶段之外最长的一段空闲比第二长的多出的时间。}
    lone_wait_us: {unit: us, en: What the longest collective took beyond the second longest., zh: 最长的一次集合通信比第二长的多花的时间。}
