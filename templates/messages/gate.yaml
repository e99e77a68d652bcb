note.impossible-counters:
  en: "Dropped impossible counters of {count} row(s), first at {file}:{line}. Another process may have been using the NPU."
  zh: "有 {count} 行的计数器数值不合理，已丢弃（首次出现在 {file}:{line}）。可能有其他进程同时在使用 NPU。"
note.no-pipe-ratios:
  en: "{share} of the kernel time has no complete set of valid pipe ratios ({operators}). Capture with `{option}`, or gate on a baseline or a budget."
  zh: "{share} 的算子耗时没有完整、有效的流水占比（{operators}）。请用 `{option}` 重新采集，或改用基线、预算来设门禁。"
note.no-durations:
  en: "Launches of {operators} have a duration of 0, so their time cannot be checked. Capture again with `msprof --task-time=on`."
  zh: "{operators} 有耗时为 0 的任务，无法评估。请用 `msprof --task-time=on` 重新采集。"
note.no-core-ratios:
  en: "The sampled cores have no complete set of pipe ratios. Capture with `{option}`."
  zh: "采样到的核没有完整的流水占比。请用 `{option}` 重新采集。"
note.no-rule-ran:
  en: "No selected rule could run on this input, so nothing was checked. Change --select and --ignore, or give the rules the data or the baseline that they need."
  zh: "所选规则都无法在该输入上执行，因此没有做任何检查。请调整 --select 和 --ignore，或补齐规则所需的数据或基线。"
note.severity-open:
  en: "A finding of {rule} may be more severe than shown, because the data that decides its severity is missing. `advisor rules show {rule}` names that data."
  zh: "缺少用于定级的数据，{rule} 的问题可能比显示的更严重。所需数据见 `advisor rules show {rule}`。"
note.unreadable:
  en: "Not checked. It {cause}"
  zh: "未参与检查。{cause}"
note.rule-error:
  en: "The rule {rule} could not run: {error}"
  zh: "规则 {rule} 无法执行：{error}"
note.explains-unlinked:
  en: "The rule {rule} has {name} in `{key}`, which has no effect: their scopes cannot be linked. Give both rules the same scope, or remove it."
  zh: "规则 {rule} 的 `{key}` 中的 {name} 不起作用：两者的 scope 无法关联。请让两条规则使用相同的 scope，或删除该项。"
note.budget-unmeasured:
  en: "The budget `{budget}` could not be checked everywhere: {missing} was not measured."
  zh: "预算 `{budget}` 未能全部检查：缺少 {missing}。"
note.budget-unmatched:
  en: "The budget `{budget}` matches nothing in this profile. Correct its operator, or remove it."
  zh: "预算 `{budget}` 没有匹配到任何对象。请修正算子名或删除该预算。"
note.waiver-expired:
  en: "The waiver of {rule} on {operator} expired on {date}, and no longer applies."
  zh: "{operator} 上对 {rule} 的豁免已于 {date} 到期，不再生效。"
note.waiver-unused:
  en: "The waiver of {rule} on {operator} is unused: it matches no finding."
  zh: "{operator} 上对 {rule} 的豁免没有匹配到任何问题。"
note.exclude-unused:
  en: "--exclude-op {glob} matches no kernel."
  zh: "--exclude-op {glob} 没有匹配到任何算子。"
note.steps-not-stored:
  en: "--step does not apply to a baseline file: it holds the steps that were chosen when it was written."
  zh: "--step 对基线文件不起作用：文件中保存的是生成时所选的 Step。"
note.steps-absent:
  en: "Not checked: it has no launch in the steps that --step asks for. Pick steps that every rank ran."
  zh: "未检查：在 --step 指定的 Step 中没有任何任务。请选择所有 Rank 都执行过的 Step。"
note.latest-lacks-run:
  en: "{run} is of an older job, and the newest job has no run on that rank or device. Capture it again, or name only the newest job's folders."
  zh: "{run} 属于较早的作业，最新的作业缺少该 Rank 或 Device 的数据。请重新采集，或只指定最新作业的目录。"
note.one-job:
  en: "Read as one job on {count} ranks or devices."
  zh: "按同一作业的 {count} 个 Rank 或 Device 处理。"
note.separate-runs:
  en: "{count} separate runs: each is checked and the worst decides. --latest keeps the newest; --repeats pools them."
  zh: "共 {count} 次独立运行：逐一检查，以最差的为准。--latest 只取最新一次，--repeats 则合并统计。"
note.latest:
  en: "Of {count} runs, only the newest is checked: {kept}."
  zh: "{count} 次运行中只检查最新的一次：{kept}。"
note.latest-by-name:
  en: "These runs record no time, so the last by name counts as the newest."
  zh: "这些运行没有记录采集时间，因此按名称排序，取最后一个作为最新。"
note.repeats:
  en: "{count} runs are pooled as repeats of the same code."
  zh: "{count} 次运行已作为同一份代码的重复测量合并统计。"
note.groups-disagree:
  en: "Kernels in {slow} take much longer than in {main}, whose durations are used for both. If the code changed between them, capture PipeUtilization again."
  zh: "{slow} 中的算子耗时远长于 {main}，而两者都采用后者的耗时。如果期间代码有改动，请重新采集 PipeUtilization。"
note.merged-groups:
  en: "{count} captures are merged into one metric set: {groups}."
  zh: "{count} 份采集已合并为一组指标：{groups}。"

rule-page.why: {en: Why it matters, zh: 影响}
rule-page.fix: {en: What to change, zh: 优化建议}
rule-page.logic: {en: How it decides, zh: 判定方式}
rule-page.shared: {en: Shared tests and thresholds, zh: 共用的判断与阈值}
rule-page.trait: {en: an operator trait, zh: 算子特征}
rule-page.scope: {en: Scope, zh: 范围}
rule-page.explains: {en: Explains, zh: 可解释的现象}
rule-page.source: {en: Source, zh: 依据}
rule-page.seen-in: {en: Tested on, zh: 验证情况}
rule-page.seen-in.real: {en: a real capture, zh: 已在真实数据上验证}
rule-page.seen-in.published: {en: "a published case, but no real capture", zh: 仅在公开案例上验证}
rule-page.seen-in.synthetic: {en: only synthetic data, zh: 仅在合成数据上验证}
