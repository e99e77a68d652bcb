error.companion-too-large:
  en: "is larger than {mib} MiB. Profile fewer steps."
  zh: "超过 {mib} MiB。请减少采集的 Step 数。"
error.companion-too-many-rows:
  en: "has more than {limit} rows in {table}. Profile fewer steps."
  zh: "的 {table} 表超过 {limit} 行。请减少采集的 Step 数。"
error.companion-no-header:
  en: "has no header with the columns {columns}. Copy it again from the machine that was profiled."
  zh: "没有包含 {columns} 列的表头。请从采集的机器上重新拷贝。"
error.companion-bad-row:
  en: "is cut off or damaged in line {line}. Copy it again from the machine that was profiled."
  zh: "第 {line} 行被截断或已损坏。请从采集的机器上重新拷贝。"
error.companion-not-json:
  en: "is not in the profiler's format ({reason}). Copy it again from the machine that was profiled."
  zh: "与采集工具输出的格式不符（{reason}）。请从采集的机器上重新拷贝。"
error.companion-impossible:
  en: "has a time or size that is missing, negative or impossible. Copy it again from the machine that was profiled."
  zh: "中有时间或数据量缺失、为负或明显不合理。请从采集的机器上重新拷贝。"
error.companion-rounded:
  en: "has time stamps that a spreadsheet has rounded. Use the file as the profiler wrote it."
  zh: "中的时间戳已被电子表格软件舍入。请使用采集工具输出的原始文件。"
