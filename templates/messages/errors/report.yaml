error.report-format:
  en: "is not a report format. Use one of {formats}."
  zh: "不是报告格式。请使用以下格式之一：{formats}。"
error.report-file-name:
  en: "its name does not show which report to write. End it in .html, .md, .json, .txt, .sarif or .xml (JUnit), or name it gl-code-quality-report.json."
  zh: "无法从文件名判断报告格式。请以 .html、.md、.json、.txt、.sarif 或 .xml（JUnit）结尾，或命名为 gl-code-quality-report.json。"
error.metric-group-unknown:
  en: "`{name}` is not a metric group. The groups are {groups}."
  zh: "`{name}` 不是指标组。可用的指标组：{groups}。"
error.metric-group-misspelt:
  en: "`{name}` is not a metric group; did you mean `{meant}`? The groups are {groups}."
  zh: "`{name}` 不是指标组，是否想写 `{meant}`？可用的指标组：{groups}。"

# advisor info
error.info-not-objects:
  en: "`{key}` is not a list of objects. Copy it again from the machine that was profiled."
  zh: "`{key}` 不是对象列表。请从采集所用的机器上重新拷贝该文件。"
error.info-cpu-count:
  en: "a `Logical_CPU_Count` is not a whole number. Copy it again from the machine that was profiled."
  zh: "某个 `Logical_CPU_Count` 不是整数。请从采集所用的机器上重新拷贝该文件。"
error.info-no-node:
  en: "lists no node. Run `msprof --import=on --cluster` again, or delete it."
  zh: "其中没有任何节点。请重新运行 `msprof --import=on --cluster`，或删除该文件。"
error.info-not-a-cluster:
  en: "is not a cluster's parent folder. Name the folder that holds the PROF folders, or leave out --write."
  zh: "不是集群数据的父目录。请指定包含各 PROF 目录的目录，或去掉 --write。"
error.info-target-link:
  en: "is a link, or is inside a linked folder. Remove the link."
  zh: "是符号链接，或位于符号链接之下。请删除该链接。"
error.info-target-taken:
  en: "exists, and is not a list of ranks. Move it away."
  zh: "已存在，且不是 Rank 列表。请先将其移走。"
