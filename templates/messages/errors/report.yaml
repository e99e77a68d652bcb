error.report-format:
  en: "is not a report format. Use one of {formats}."
  zh: "不是报告格式。请使用以下格式之一：{formats}。"
error.report-file-name:
  en: "its name does not tell which report to write. End it in .html, .md, .json, .txt, .sarif or .xml (JUnit), or name it gl-code-quality-report.json."
  zh: "无法从文件名判断报告格式。请以 .html、.md、.json、.txt、.sarif 或 .xml（JUnit）结尾，或命名为 gl-code-quality-report.json。"
error.metric-group-unknown:
  en: "`{name}` is not a metric group. The groups are {groups}."
  zh: "`{name}` 不是指标组。可用的指标组：{groups}。"
error.metric-group-misspelt:
  en: "`{name}` is not a metric group; did you mean `{meant}`? The groups are {groups}."
  zh: "`{name}` 不是指标组，是否想写 `{meant}`？可用的指标组：{groups}。"
