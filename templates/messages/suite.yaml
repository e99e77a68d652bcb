# Suites, and the baseline files that hold them.
note.case-missing:
  en: "The baseline has this case, and this run does not. Run it again, or accept its removal with a new baseline."
  zh: "基线中有该用例，本次运行中却没有。请重新运行；如果是有意删除，请重新生成基线。"
note.case-baseline-unreadable:
  en: "The baseline of this case could not be read, so a slowdown cannot be found. Save it again with `advisor baseline --update`."
  zh: "该用例的基线无法读取，因此看不出是否变慢。请用 `advisor baseline --update` 重新保存。"
note.baseline-no-suite:
  en: "The baseline has a run that is not in a named folder, and no case of this suite matches it. Save the whole suite with `advisor baseline`."
  zh: "基线中有一次运行不属于任何命名目录，与本用例集的用例都对应不上。请用 `advisor baseline` 保存整个用例集。"
note.cases-all-new:
  en: "No case has the same name on both sides: this run has {new}, and the baseline {old}. Give the suite's top folder on both, and select with --case."
  zh: "两侧没有同名的用例：本次运行有 {new}，基线有 {old}。请在两侧都指定用例集的顶层目录，再用 --case 选择。"
note.cases-dropped:
  en: "These cases were removed from the file, because this run does not have them: {cases}. To keep such cases, use --update."
  zh: "原文件中有本次运行没有的用例，现已删除：{cases}。加 --update 可保留它们。"
note.saved-as-one-run:
  en: "With {flag}, {cases} were treated as runs of one benchmark. If they are different benchmarks, add --suite to save each."
  zh: "{flag} 把 {cases} 当作同一用例的多次运行。如果它们是不同的用例，请加 --suite 分别保存。"
note.baseline-outdated:
  en: "{subject} is {speedup} times as fast as its baseline. To protect this gain, update the baseline: {command}"
  zh: "{subject} 的速度已是基线的 {speedup} 倍。请更新基线以保住收益：{command}"
report.update:
  en: "{subject} is {speedup} times as fast as its baseline. If it becomes slow again, the check will still pass. To prevent that, update the baseline:"
  zh: "{subject} 的速度已是基线的 {speedup} 倍，日后即使退回原样，门禁也不会察觉。请更新基线以保住收益："

saved.run: {en: "Wrote {file}", zh: "已写入 {file}"}
saved.suite: {en: "Wrote {file} (cases: {count})", zh: "已写入 {file}（{count} 个用例）"}
saved.update:
  en: "Wrote {file} (cases replaced: {replaced}, added: {added}, kept: {kept})"
  zh: "已写入 {file}（替换 {replaced} 个用例，新增 {added} 个，保留 {kept} 个）"

report.suite.fail: {en: "{n} of {total} cases fail --fail-on {level}.", zh: "{total} 个用例中有 {n} 个未通过门禁（--fail-on {level}）。"}
report.suite.fail.one: {en: "{n} of {total} cases fails --fail-on {level}.", zh: "{total} 个用例中有 {n} 个未通过门禁（--fail-on {level}）。"}
report.suite.incomplete: {en: "{n} of {total} cases could not be fully checked.", zh: "{total} 个用例中有 {n} 个未能完整检查。"}
report.suite.pass: {en: "All {n} cases pass --fail-on {level}.", zh: "{n} 个用例全部通过门禁（--fail-on {level}）。"}
report.suite.allowed: {en: "--allow-incomplete accepts this.", zh: 已按 --allow-incomplete 放行。}
report.suite.cases.fail: {en: Failing, zh: 未通过的用例}
report.suite.cases.incomplete: {en: Incomplete, zh: 检查不完整的用例}
report.suite.cases.new: {en: "New, checked without a baseline", zh: 新增用例（无基线可比）}
report.suite.unsaid: {en: "Findings not shown: {tally}.", zh: "未列出的问题：{tally}。"}
report.suite.no_news: {en: No new findings., zh: 没有新问题。}
report.suite.more: {en: "`-o report.html` has every case, and `--case NAME` shows one in full.", zh: "`-o report.html` 包含全部用例；用 `--case 用例名` 可查看单个用例的详情。"}
report.text.case: {en: "--case NAME shows one case in full.", zh: 用 --case 用例名 查看单个用例。}
report.n.case: {en: "{n} cases", zh: "{n} 个用例"}
report.n.case.one: {en: "{n} case", zh: "{n} 个用例"}
report.badge.new: {en: new, zh: 新增}
report.badge.missing: {en: missing, zh: 缺失}
report.badge.unreadable: {en: unreadable, zh: 无法读取}
report.section.cases: {en: Cases, zh: 用例}
report.column.case: {en: Case, zh: 用例}
report.column.verdict: {en: Verdict, zh: 门禁结论}
report.column.reference: {en: Baseline from, zh: 基线版本}
report.fact.baseline_reference: {en: Baseline from, zh: 基线版本}

ci.cases.fail: {en: "Failing cases: {cases}.", zh: "未通过的用例：{cases}。"}
ci.cases.incomplete: {en: "Incomplete cases: {cases}.", zh: "检查不完整的用例：{cases}。"}
