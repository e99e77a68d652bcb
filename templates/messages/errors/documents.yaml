# Faults that any rule, cost or configuration file can have.
error.did-you-mean: {en: "; did you mean `{meant}`?", zh: "；是否应为 `{meant}`？"}
error.full-stop: {en: ".", zh: "。"}
error.in-key: {en: "`{key}`: {problem}", zh: "`{key}`：{problem}"}
error.first-faults: {en: "These are the first {most} faults.", zh: "以上是前 {most} 个错误。"}
error.newer-version:
  en: "`version` is {version}, and this release reads version {ours}. Upgrade advisor."
  zh: "`version` 为 {version}，而当前 advisor 只能读取版本 {ours}。请升级 advisor。"
error.unknown-key: {en: "unknown key `{key}`{hint}", zh: "未知的键 `{key}`{hint}"}
error.missing-key: {en: "the key `{key}` is missing. Add it.", zh: "缺少键 `{key}`。请补上。"}
error.unknown-scope: {en: "`{key}`: `{scope}` is not a scope{hint}", zh: "`{key}`：`{scope}` 不是有效的 scope{hint}"}
error.too-many-entries:
  en: "`{key}` has more than {most:,} entries. Join some with a glob, or remove some."
  zh: "`{key}` 超过 {most:,} 项。请用通配符合并或删除一部分。"
error.wrong-key: {en: "`{key}`: the key must be {expected}.", zh: "`{key}`：键名必须是{expected}。"}
error.wrong-value: {en: "`{key}` must be {expected}, not {value}.", zh: "`{key}` 必须是{expected}，而不是 {value}。"}
error.wrong-document: {en: "must be {expected}, not {value}.", zh: "必须是{expected}，而不是 {value}。"}

# The parts of {expected}.
error.or: {en: " or ", zh: 或}
error.a-choice: {en: "one of {values}", zh: " {values} 之一"}
error.a-flag: {en: a boolean (true or false), zh: 布尔值（true 或 false）}
error.a-text: {en: text, zh: 文本}
error.a-pattern: {en: "text that matches `{pattern}`", zh: "匹配 `{pattern}` 的文本"}
error.a-short-pattern:
  en: "text of up to {most} characters that matches `{pattern}`"
  zh: "匹配 `{pattern}` 且不超过 {most} 个字符的文本"
error.a-date: {en: a date such as 2030-12-31, zh: 形如 2030-12-31 的日期}
error.a-path: {en: a path, zh: 路径}
error.a-list: {en: a list, zh: 列表}
error.a-table: {en: a table of keys and values, zh: 键值表}
error.a-non-empty: {en: "{noun} that is not empty", zh: "非空的{noun}"}
error.a-number: {en: a number, zh: 数字}
error.a-whole-number: {en: a whole number, zh: 整数}
error.number-above: {en: " above {limit:g}", zh: "，大于 {limit:g}"}
error.number-from: {en: " from {limit:g}", zh: "，不小于 {limit:g}"}
error.number-up-to: {en: " up to {limit:g}", zh: "，不大于 {limit:g}"}

# YAML files.
error.yaml-not-a-file: {en: "is not a file. Check the path.", zh: "不是文件。请检查路径。"}
error.yaml-too-large: {en: "is larger than 1 MiB. Split it.", zh: "超过 1 MiB。请拆分。"}
error.yaml-syntax: {en: "is not valid YAML: {reason}.", zh: "不是有效的 YAML：{reason}。"}
error.yaml-value:
  en: "is not valid YAML: {reason}. Save it as UTF-8, and quote unusual values."
  zh: "不是有效的 YAML：{reason}。请保存为 UTF-8，并给特殊的值加上引号。"
error.yaml-too-deep: {en: "is nested more than {most} deep. Flatten it.", zh: "嵌套超过 {most} 层。请减少嵌套。"}
error.yaml-too-many-values:
  en: "holds more than {most:,} values once its aliases are expanded. Remove aliases, or split it."
  zh: "展开别名后超过 {most:,} 个值。请删除别名或拆分文件。"
error.yaml-too-much-text:
  en: "holds more than 1 MiB once its aliases are expanded. Remove aliases, or split it."
  zh: "展开别名后超过 1 MiB。请删除别名或拆分文件。"
error.yaml-complex-key:
  en: "has a list or a mapping for a key. Quote the text."
  zh: "把列表或映射用作了键。请给这段文本加上引号。"
error.yaml-repeated-key: {en: "the key `{name}` is given twice. Keep one.", zh: "键 `{name}` 出现了两次。请只保留一个。"}

# Cost files.
error.costs-invalid:
  en: "{faults}\ndocs/cost-model.md describes the format."
  zh: "{faults}\n格式见 docs/cost-model.md。"
error.cost-name-taken: {en: "`{key}`: `{name}` is already a name. Choose another.", zh: "`{key}`：名称 `{name}` 已被占用。请换一个。"}
error.trait-unknown: {en: "`{key}`: `{name}` is not a trait{hint}", zh: "`{key}`：`{name}` 不是算子特征的名称{hint}"}
error.trait-add-or-remove:
  en: "`{key}`: name each trait under either `add` or `remove`."
  zh: "`{key}`：请把每个特征只写在 `add` 或 `remove` 之一中。"
error.cost-let-text: {en: "`{key}` must be a number or a flag.", zh: "`{key}` 必须是数字或布尔值。"}
error.cost-word: {en: "`{key}`: `{word}` is not one of {known}.", zh: "`{key}`：`{word}` 不是 {known} 之一。"}
