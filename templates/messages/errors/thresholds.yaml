error.threshold-unknown:
  en: "`{name}` is not a threshold{hint} docs/thresholds.md lists them."
  zh: "`{name}` 不是阈值名称{hint}全部阈值见 docs/thresholds.md。"
error.threshold-value:
  en: "the threshold `{name}` cannot be {value}. Give {range}."
  zh: "阈值 `{name}` 不能为 {value}。请使用{range}。"
error.threshold-number-from: {en: "a number, {least} or more", zh: "不小于 {least} 的数"}
error.threshold-number-between: {en: "a number from {least} to {most}", zh: "介于 {least} 和 {most} 之间的数"}
error.threshold-whole-from: {en: "a whole number, {least} or more", zh: "不小于 {least} 的整数"}
error.threshold-whole-between: {en: "a whole number from {least} to {most}", zh: "介于 {least} 和 {most} 之间的整数"}
