# SARIF, JUnit, GitLab Code Quality and GitHub annotations.
ci.finding: {en: "{subject}: {message}", zh: "{subject}：{message}"}
ci.saving: {en: "Fixing it could save up to {saving}.", zh: "修复后最多可节省 {saving}。"}
ci.symptoms: {en: "It also explains: {rules}.", zh: "它同时解释了：{rules}。"}
ci.known: {en: "Known: the baseline has it too.", zh: 已知问题：基线中同样存在。}
ci.waived: {en: "Waived: {reason}", zh: "已豁免：{reason}"}
ci.kernel: {en: "{name}: {calls} x {duration}", zh: "{name}：{calls} 次 × {duration}"}
ci.left-out:
  en: "{count} more findings were left out to stay within this format's limits. The JSON report has them all."
  zh: "受该格式的数量限制，另有 {count} 个问题未列出，完整内容见 JSON 报告。"
ci.accepted:
  en: "{count} known or waived findings are not annotated."
  zh: "{count} 个已知或已豁免的问题未标注。"
ci.verdict.pass: {en: "Passed: nothing reaches {level}.", zh: "通过：没有问题达到 {level} 级别。"}
ci.verdict.fail: {en: "Failed: a finding reaches {level}.", zh: "未通过：有问题达到 {level} 级别。"}
ci.verdict.incomplete:
  en: "The verdict is incomplete: too much data is missing to give a pass."
  zh: 结论不完整：门禁掌握的数据不足，无法判定通过。
ci.verdict.ungated: {en: "Nothing fails without --fail-on.", zh: 未设门禁：没有指定 --fail-on。}
ci.incomplete.title: {en: Data is missing, zh: 门禁数据不足}
ci.incomplete.why:
  en: Data is missing or cannot be trusted, so a finding that would fail the gate could be hidden.
  zh: 数据缺失或不可信，可能掩盖了本应使门禁失败的问题。
ci.incomplete.fix:
  en: Capture again as the message says, or accept the gap with `--allow-incomplete`.
  zh: 按提示重新采集，或使用 `--allow-incomplete` 接受这一缺口。
ci.rule.not-applicable: {en: It does not apply to this profile., zh: 不适用于这份性能数据。}
ci.rule.missing-data: {en: "Not checked. These metrics are missing: {metrics}.", zh: "未检查，缺少指标：{metrics}。"}
ci.rule.capture: {en: "Capture with: {options}", zh: "采集方式：{options}"}
ci.sentence: {en: "{text}.", zh: "{text}。"}
