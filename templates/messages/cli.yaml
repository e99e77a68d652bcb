# What commands print beside their reports.
cli.warning: {en: "warning: {text}", zh: "警告：{text}"}
cli.note: {en: "note: {text}", zh: "提示：{text}"}
cli.reading: {en: Reading, zh: 正在读取}
cli.rules-checked: {en: "{n} rules checked, no faults.", zh: "已检查 {n} 条规则，未发现错误。"}
cli.rule-checked: {en: "{n} rule checked, no faults.", zh: "已检查 {n} 条规则，未发现错误。"}
cli.rule-untested: {en: "warning: {rule} has no tests", zh: "警告：{rule} 没有测试"}
cli.rules-tested: {en: "{passed} passed, {failed} failed", zh: "通过 {passed} 个，失败 {failed} 个"}
cli.rule-written: {en: "Wrote {path}. Edit it, then run: advisor rules test {folder}", zh: "已写入 {path}。编辑完成后请运行：advisor rules test {folder}"}
cli.rule-use:
  en: "To use it, pass --rules {folder}, or list the folder under rule-dirs in advisor.toml."
  zh: "要启用它，请加上 --rules {folder}，或把该目录写入 advisor.toml 的 rule-dirs。"
