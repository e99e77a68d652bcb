note.table-cut-off:
  en: "{file} is cut off at line {lines}. Only the lines before it were checked. Copy or export it again."
  zh: "{file} 在第 {lines} 行被截断，仅分析了此前的内容；请重新拷贝或导出。"
note.table-shifted-rows:
  en: "{file}, line {lines}: the cells do not line up with the header. Rows left out: {count}."
  zh: "{file} 第 {lines} 行：单元格与表头错位，共舍弃 {count} 行。"
note.table-bad-durations:
  en: "{file}, line {lines}: the duration is missing, negative or not a number. Launches left out: {count}."
  zh: "{file} 第 {lines} 行：耗时为空、为负或不是数字，共舍弃 {count} 次执行。"
note.table-unnamed-cores:
  en: "{file}, line {lines}: the Core ID is missing. Rows left out: {count}."
  zh: "{file} 第 {lines} 行：缺少 Core ID，共舍弃 {count} 行。"
note.table-not-numbers:
  en: "{file}, line {lines}: not a number. Cells treated as missing: {count}."
  zh: "{file} 第 {lines} 行：不是数字，共 {count} 个单元格按缺失处理。"
note.table-empty:
  en: "{file} is empty or has no usable rows, so part of the capture was not checked."
  zh: "{file} 为空或没有可用的行，部分性能数据未被分析。"
note.table-rounded-starts:
  en: "The start times in {file} were rounded, as spreadsheets do. The kernels were checked, but not the timeline. To check it, give the original file."
  zh: "{file} 中的开始时间已被舍入（常见于电子表格）。已分析算子，未分析时间线；如需分析时间线，请提供原始文件。"
note.table-other-sheets:
  en: "Read the sheet {used} of {file}, and not {others}. To check those, save each as a separate file."
  zh: "读取了 {file} 的工作表 {used}，未读取 {others}；如需分析，请将其另存为单独的文件。"
note.slices-missing:
  en: "Slice {slices} of the export that {file} belongs to is missing, so its launches were not checked."
  zh: "{file} 所属的导出结果缺少分片 {slices}，其中的任务未被分析。"
note.files-passed-over:
  en: "Read {used}, and skipped {others} so that no launch is counted twice."
  zh: "已读取 {used}；为避免重复计数，未读取 {others}。"
note.archives-passed-over:
  en: "The archives {others} are next to the capture and were not opened. To check them, give their paths."
  zh: "性能数据旁的压缩包 {others} 未被打开；如需分析，请直接指定。"
note.newer-export-unusable:
  en: "{file} is the newest export and has no usable rows, so the checked data may be out of date. Export the capture again, or delete that file."
  zh: "{file} 是最新的导出结果，但没有可用的数据行，所分析的数据可能已过时。请重新导出，或删除该文件。"
note.launches-missing:
  en: "{file} counts {counted} kernel launches, and only {read} were read. The table is cut off, was filtered or lacks one of its slices; copy or export it again."
  zh: "{file} 统计了 {counted} 次算子执行，但只读到 {read} 次。表格被截断、被筛选过或缺少分片，请重新拷贝或导出。"
note.operator-missing:
  en: "{file} counts launches of {operator}, and none was read. The table was filtered or edited; export it again."
  zh: "{file} 统计了 {operator} 的执行，但一次也没有读到。表格被筛选或修改过，请重新导出。"
note.devices-missing:
  en: "The capture records {count} devices, and launches of only {read} were read. Export it again as CSV, and keep its op_statistic."
  zh: "性能数据记录了 {count} 个 Device，但只读到其中 {read} 个的任务。请重新导出为 CSV，并保留 op_statistic。"
note.ranks-missing:
  en: "The folder holds several ranks of a job, but not rank {missing}. Add the missing ranks, or give the path of each rank that you want."
  zh: "目录中有同一作业的多个 Rank，但缺少 Rank {missing}。请补齐缺少的 Rank，或逐个指定要分析的 Rank。"
note.json-devices:
  en: "msprof wrote a JSON table for each of {count} devices, without their numbers. They are numbered here in the order of the files."
  zh: "msprof 为 {count} 个 Device 各写了一份 JSON 表，其中没有 Device 编号；此处按文件顺序编号。"
note.tally-damaged:
  en: "{file} is damaged, so it cannot confirm that every launch was read."
  zh: "{file} 已损坏，无法用它核对是否读到了全部任务。"
note.metadata-damaged:
  en: "{file} is damaged, so the number of ranks in the job is not known."
  zh: "{file} 已损坏，无法得知作业的 Rank 总数。"
note.record-damaged:
  en: "{file} is damaged, so the chip, rank and versions that it records are not known. Copy it again, or name the chip with --soc."
  zh: "{file} 已损坏，无法得知其中记录的芯片、Rank 和版本；请重新拷贝，或用 --soc 指定芯片。"
note.older-unreadable:
  en: "{run} cannot be read, but is older than the run that was checked."
  zh: "{run} 无法读取，但它早于所分析的那次运行。"
