# Finding and choosing rules.
error.the-rules: {en: rules, zh: 规则}
error.the-configuration: {en: configuration, zh: 配置}
error.the-selection: {en: --select and --ignore, zh: --select 和 --ignore}
error.the-budget: {en: "the budget `{limit}`", zh: "预算 `{limit}`"}
error.rules-invalid: {en: "cannot be loaded:\n  {faults}", zh: "无法加载：\n  {faults}"}
error.rules-not-installed:
  en: "holds no built-in rules. Install advisor again."
  zh: "其中没有内置规则。请重新安装 advisor。"
error.rule-folder-missing: {en: "no such rule folder. Check the path.", zh: "规则目录不存在。请检查路径。"}
error.rule-folder-too-full:
  en: "holds more than {most:,} YAML files. Name the folder that holds only your rules."
  zh: "包含超过 {most:,} 个 YAML 文件。请指定只存放规则的目录。"
error.rule-folder-empty:
  en: "holds no rule (*.yaml). Start one with `advisor rules new ID`."
  zh: "其中没有规则（*.yaml）。可用 `advisor rules new ID` 新建。"
error.rule-folder-link:
  en: "is a link to a folder elsewhere, which is not followed. Remove it, and give that folder with --rules."
  zh: "是指向其他目录的链接，不会被读取。请删除链接，并用 --rules 指定该目录。"
error.unknown-rule:
  en: "unknown rule `{id}`{hint} `advisor rules list` shows the ids."
  zh: "未知的规则 `{id}`{hint}可用 `advisor rules list` 查看所有 id。"
error.no-rule-left:
  en: "leave no rule to run. `advisor rules list` shows the ids."
  zh: "排除了所有规则。可用 `advisor rules list` 查看所有 id。"
error.unknown-parameter:
  en: "`{id}` has no parameter `{name}`{hint} See `advisor rules show {id}`."
  zh: "`{id}` 没有参数 `{name}`{hint}请查看 `advisor rules show {id}`。"
error.explain-no-operator:
  en: "matches no operator{hint} `advisor metrics` lists them."
  zh: "没有匹配的算子{hint}可用 `advisor metrics` 查看所有算子。"
error.budget-without-metric: {en: "names no metric.", zh: "没有用到任何指标。"}

# Faults in a rule file.
error.parameter-hides-metric:
  en: "the parameter `{name}` hides a metric. Rename it."
  zh: "参数 `{name}` 与指标同名。请改名。"
error.let-name-taken:
  en: "`{key}`: `{name}` is already a metric, a threshold, a parameter or a function. Rename it."
  zh: "`{key}`：`{name}` 已是指标、阈值、参数或函数的名称。请改名。"
error.level-condition:
  en: "`{key}`: give `when` to every level but the last, which takes the remaining rows."
  zh: "`{key}`：除最后一个级别外，每个级别都需要 `when`；最后一个级别用于其余情况，不能有 `when`。"
error.scope-not-judged: {en: "`{key}`: add `{scope}` to the rule's `scope`.", zh: "`{key}`：请把 `{scope}` 加入规则的 `scope`。"}
error.scope-without-condition:
  en: "`when` has no expression for the scope `{scope}`."
  zh: "`when` 缺少 scope `{scope}` 的表达式。"
error.scope-without-grade:
  en: "give `saving_us`, to be graded by it, or state a `severity`, for the scope `{scope}`."
  zh: "请为 scope `{scope}` 给出 `saving_us`（据此定级），或直接指定 `severity`。"
error.wrong-level-expression:
  en: "`{key}`: {problem} (the levels are {levels})"
  zh: "`{key}`：{problem}（级别有 {levels}）"
error.not-a-level: {en: "`{key}` must give one of {levels}.", zh: "`{key}` 的结果必须是 {levels} 之一。"}
error.message-unknown-name: {en: "`{key}`: unknown name `{name}`{hint}", zh: "`{key}`：未知的名称 `{name}`{hint}"}
error.test-unknown-metric: {en: "unknown metric `{name}`{hint}", zh: "未知的指标 `{name}`{hint}"}
error.test-wrong-kind: {en: "`{name}` takes a {kind}, not {value!r}.", zh: "`{name}` 的类型是 {kind}，不能取 {value!r}。"}
error.rule-id-taken: {en: "the id `{id}` is taken. Choose another.", zh: "id `{id}` 已被占用。请换一个。"}
error.unknown-linked-rule: {en: "`{link}`: unknown rule `{id}`{hint}", zh: "`{link}`：未知的规则 `{id}`{hint}"}
error.rules-in-a-circle: {en: "rules explain each other: {circle}", zh: "规则互为原因：{circle}"}

# A rule's message.
error.message-too-long: {en: "the message is longer than {most} characters", zh: "消息超过 {most} 个字符"}
error.message-syntax-refused: {en: "a message cannot use Jinja's {syntax}", zh: "消息中不能使用 Jinja 的 {syntax}"}
error.message-number-too-large: {en: a number in the message is too large, zh: 消息中的数字过大}
error.message-unknown-filter:
  en: "unknown filter `{name}`; the filters are {known}"
  zh: "未知的过滤器 `{name}`；可用的过滤器有 {known}"
error.message-invalid: {en: "the message is not a valid template: {reason}", zh: "消息不是有效的模板：{reason}"}
error.message-unfilled: {en: "the message cannot be filled in: {reason}", zh: "无法生成消息：{reason}"}

# `advisor rules test` and `advisor rules new`.
error.test-failed: {en: "{place}: {name}: {failure}", zh: "{place}：{name}：{failure}"}
error.test-fires: {en: "expected fires: {expected}, but it was {actual}", zh: "预期 fires: {expected}，实际为 {actual}"}
error.test-severity: {en: "expected severity {expected}, but it was {actual}", zh: "预期级别为 {expected}，实际为 {actual}"}
error.test-saving:
  en: "expected a saving of {expected:.12g} us, but it was {actual:.6g}"
  zh: "预期节省 {expected:.12g} us，实际为 {actual:.6g}"
error.test-says:
  en: "expected the message to say {expected!r}, but it was {actual!r}"
  zh: "预期消息包含 {expected!r}，实际为 {actual!r}"
error.no-rule-tests:
  en: "none has a test. Add `tests:`; `advisor rules new` shows how."
  zh: "都没有测试。请添加 `tests:`；`advisor rules new` 会给出示例。"
error.not-a-rule-id:
  en: "is not a rule id. Use lower-case words joined by hyphens."
  zh: "不是有效的规则 id。请使用以连字符连接的小写单词。"
error.rule-exists: {en: "exists. Choose another id.", zh: "已存在。请换一个 id。"}
error.not-a-part:
  en: "`{key}` must be one of {parts}, or an expression that gives one."
  zh: "`{key}` 必须是 {parts} 之一，或结果为其中之一的表达式。"
error.unknown-group:
  en: "`{key}`: there is no metric group `{id}`. Choose from {known}."
  zh: "`{key}`：没有名为 `{id}` 的指标组。可选：{known}。"
error.doubt-without-way-out:
  en: "`{key}`: add `settled_by`, with the metric groups that would confirm the problem or rule it out."
  zh: "`{key}`：请添加 `settled_by`，列出能够消除疑点的指标组。"
error.step-without-text: {en: "`{key}`: give the step a text in `en` or `zh`.", zh: "`{key}`：请用 `en` 或 `zh` 给出该步骤的内容。"}
error.unknown-feature:
  en: "`{key}`: the chips that have `{name}` are not known. Test `chip_family` in `when`.{hint}"
  zh: "`{key}`：不知道哪些芯片支持 `{name}`。请改在 `when` 中判断 `chip_family`。{hint}"
error.test-differs:
  en: "expected `{name}` to be {expected}, but it was {actual}"
  zh: "预期 `{name}` 为 {expected}，实际为 {actual}"
error.unknown-steps:
  en: "`{key}`: there are no shared steps named `{name}`. Choose from {known}, or put the text under `en`."
  zh: "`{key}`：没有名为 `{name}` 的公共步骤。可选：{known}；若是正文，请写在 `zh` 下。"
