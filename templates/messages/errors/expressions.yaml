# Faults in an expression. They follow its file, line and key.
error.expr-too-long: {en: "the expression is longer than {most} characters", zh: "表达式超过 {most} 个字符"}
error.expr-too-deep: {en: "the expression is nested more than {most} deep", zh: "表达式的嵌套超过 {most} 层"}
error.expr-too-large:
  en: "the expression has more than {most:,} parts once its `let` names are written out"
  zh: "展开 `let` 名称后，表达式超过 {most:,} 个组成部分"
error.expr-chained:
  en: "too many comparisons are chained within others; use `and`"
  zh: "嵌套的连续比较过多，请改用 `and`"
error.expr-syntax: {en: "`{text}` is not an expression: {reason}", zh: "`{text}` 不是有效的表达式：{reason}"}
error.expr-unparsable: {en: "`{text}` is not an expression: it cannot be parsed", zh: "`{text}` 不是有效的表达式：无法解析"}
error.expr-not-allowed: {en: "`{text}` is not allowed in an expression", zh: "表达式中不允许使用 `{text}`"}
error.expr-syntax-not-allowed: {en: "this syntax is not allowed in an expression", zh: "表达式中不允许使用这种语法"}
error.expr-wrong-kind: {en: "`{text}` is {kind}, where {needed} is needed", zh: "`{text}` 是{kind}，而此处需要{needed}"}
error.expr-no-order: {en: "`{text}` is {kind}, which has no order", zh: "`{text}` 是{kind}，不能比较大小"}
error.expr-number: {en: a number, zh: 数值}
error.expr-flag: {en: a flag, zh: 布尔值}
error.expr-text: {en: a text, zh: 文本}
error.expr-unknown-name: {en: "unknown name `{name}`{hint}", zh: "未知的名称 `{name}`{hint}"}
error.expr-unknown-function: {en: "unknown function `{name}`{hint}", zh: "未知的函数 `{name}`{hint}"}
error.expr-arguments: {en: "`{name}` cannot take {count} argument(s)", zh: "`{name}` 不能接受 {count} 个参数"}
error.expr-needs-list:
  en: "`in` needs a list of values, such as `in ['mac', 'vec']`"
  zh: "`in` 后面需要值的列表，如 `in ['mac', 'vec']`"
error.expr-needs-globs:
  en: "the globs of `matches` must be written out in quotes"
  zh: "`matches` 的通配符必须直接写在引号中"
error.expr-never:
  en: "`{text}` is never {value}, only one of {choices}{hint}"
  zh: "`{text}` 不会是 {value}，只能是 {choices} 之一{hint}"
