error.in-file: {en: "{file} {problem}", zh: "{file} {problem}"}

# Paths
error.what-to-give:
  en: "Give a PROF_*, OPPROF_* or *_ascend_pt folder, an op_summary or kernel_details table with `Op Name` and `Task Duration(us)`, or a DevKit, gpu-burn or CUDA-Z report."
  zh: "请提供 PROF_*、OPPROF_* 或 *_ascend_pt 目录，含 `Op Name` 和 `Task Duration(us)` 的 op_summary 或 kernel_details 表，或 DevKit、gpu-burn、CUDA-Z 的报告。"
error.special-file:
  en: "is not a file, a folder or a pipe. {remedy}"
  zh: "不是文件、目录或管道。{remedy}"
error.empty-folder:
  en: "is an empty folder. {remedy}"
  zh: "是空目录。{remedy}"
error.no-capture:
  en: "holds no profiler output. {remedy}"
  zh: "其中没有性能数据。{remedy}"
error.no-capture-but-links:
  en: "holds no profiler output. {remedy} Links that lead outside it are not followed."
  zh: "其中没有性能数据。{remedy}指向该目录之外的链接不会被读取。"
error.archive-without-capture:
  en: "is an archive without profiler output. {remedy}"
  zh: "是压缩包，但其中没有性能数据。{remedy}"
error.unknown-format:
  en: "is not a profile or a report of a known kind. {remedy}"
  zh: "不是可识别的性能数据或报告。{remedy}"
error.companion-given:
  en: "is not the table of single launches. Give the op_summary or kernel_details beside it, or the whole folder."
  zh: "不是逐次执行的任务表。请提供同目录下的 op_summary 或 kernel_details，或整个目录。"
error.stdin-closed:
  en: "standard input is closed. Pipe a table in, or give a path."
  zh: "标准输入已关闭。请通过管道传入表格，或给出路径。"
error.pipe-too-large:
  en: "is larger than {gib} GiB. Split it."
  zh: "超过 {gib} GiB。请拆分。"
error.cannot-list:
  en: "cannot be listed ({reason}). Check its permissions."
  zh: "无法列出目录内容（{reason}）。请检查访问权限。"
error.too-many-files:
  en: "holds more than {limit:,} files and folders. Give the profiler's output folder itself."
  zh: "文件和目录超过 {limit:,} 个。请直接指定性能数据所在的目录。"
error.folders-too-deep:
  en: "has folders more than {limit} deep. Give the profiler's output folder itself."
  zh: "目录层级超过 {limit} 层。请直接指定性能数据所在的目录。"
error.outside-link:
  en: "is a link that leads outside the given folder, or nowhere. Give its target as a path of its own."
  zh: "是指向所给目录之外的链接，或链接已失效。请直接指定链接目标的路径。"

# The profiler's folders
error.not-exported:
  en: "has not been exported: it has no op_summary. Export it with `msprof --export=on --output={folder}`."
  zh: "尚未导出：没有 op_summary。请用 `msprof --export=on --output={folder}` 导出。"
error.no-op-summary:
  en: "was exported, but has no op_summary: no kernel was recorded, or the file is gone. Capture it with `--task-time=l1 --ai-core=on`. Export it with `msprof --export=on --output={folder}`."
  zh: "已导出，但没有 op_summary：未采集到算子，或文件已丢失。请用 `--task-time=l1 --ai-core=on` 重新采集，再用 `msprof --export=on --output={folder}` 导出。"
error.emptied-capture:
  en: "holds no op_summary or other profiler output. Copy all of it again. Export it with `msprof --export=on --output={folder}`."
  zh: "其中没有 op_summary 或其他性能数据。请重新完整拷贝，并用 `msprof --export=on --output={folder}` 导出。"
error.not-analysed:
  en: "has no kernel_details.csv, and no database of tasks. Run `{framework}.profiler.profiler.analyse({path!r})`, or copy all of it again."
  zh: "没有 kernel_details.csv，也没有任务数据库。请运行 `{framework}.profiler.profiler.analyse({path!r})`，或重新完整拷贝。"
error.no-device-data:
  en: "was analysed, but has no device data: no kernel was recorded. Profile with `ProfilerActivity.NPU`, over steps in which the device works."
  zh: "已解析，但没有 Device 侧数据：未采集到算子。请在 Device 有任务的 step 上用 `ProfilerActivity.NPU` 采集。"
error.table-gone:
  en: "counts launches, but the op_summary or kernel_details that lists them is gone. Copy the whole capture again."
  zh: "统计了任务，但列出这些任务的 op_summary 或 kernel_details 已丢失。请重新完整拷贝性能数据。"
error.record-too-large:
  en: "is larger than {mib} MiB. Copy it again from the machine that was profiled."
  zh: "超过 {mib} MiB。请从采集的机器上重新拷贝。"
error.record-not-json:
  en: "is not valid JSON ({reason}). Copy it again from the machine that was profiled."
  zh: "不是合法的 JSON（{reason}）。请从采集的机器上重新拷贝。"
error.record-not-object:
  en: "is not a JSON object. Copy it again from the machine that was profiled."
  zh: "不是 JSON 对象。请从采集的机器上重新拷贝。"

# Files that should have held launches or a log
error.zero-bytes:
  en: "is empty (0 bytes). Copy or export it again, or move it out of the folder."
  zh: "是空文件（0 字节）。请重新拷贝或导出，或将其移出该目录。"
error.blank-file:
  en: "is empty. Copy or export it again, or move it out of the folder."
  zh: "是空文件。请重新拷贝或导出，或将其移出该目录。"
error.lfs-pointer:
  en: "is a Git LFS pointer, not the file itself. Fetch it with `git lfs pull`."
  zh: "是 Git LFS 指针，而非文件本身。请用 `git lfs pull` 获取。"
error.old-workbook:
  en: "is an .xls or encrypted workbook, which is not read. Save it as plain .xlsx or CSV."
  zh: "是 .xls 或加密的工作簿，无法读取。请另存为普通的 .xlsx 或 CSV。"
error.error-page:
  en: "is a web page or a server's error message. Download the raw file again."
  zh: "是网页或服务器的错误信息。请重新下载原始文件。"
error.closed-archive:
  en: "is a {kind} archive, which is not read. Unpack it and give the folder."
  zh: "是 {kind} 压缩包，无法读取。请解压后指定目录。"
error.no-archive:
  en: "is named like an archive, but is not one. Copy it again, or move it out of the folder."
  zh: "名称像压缩包，但内容不是。请重新拷贝，或将其移出该目录。"
error.op-tables-gone:
  en: "is what `msprof op` wrote for a launch, but that launch's tables are gone. Copy the whole capture again."
  zh: "是 `msprof op` 为某次执行生成的文件，但该次执行的表格已丢失。请重新完整拷贝性能数据。"
error.not-of-its-series:
  en: "is named like the files that were read, but does not hold the same kind of data. Copy or export it again, or move it out of the folder."
  zh: "与已读取的文件属于同一系列，但其中没有同类内容。请重新拷贝或导出，或将其移出该目录。"
error.no-text:
  en: "is damaged or encrypted: it holds no text. Copy or export it again, or move it out of the folder."
  zh: "已损坏或已加密：其中没有文本。请重新拷贝或导出，或将其移出该目录。"
error.lost-header:
  en: "lists launches, but has lost its header. Copy or export it again, or move it out of the folder."
  zh: "列有任务，但缺少表头。请重新拷贝或导出，或将其移出该目录。"
error.cut-in-header:
  en: "is cut off before its first row. Copy or export it again, or move it out of the folder."
  zh: "在第一行数据之前被截断。请重新拷贝或导出，或将其移出该目录。"
error.no-durations:
  en: "is a table of launches without their names or durations. Copy or export it again, or move it out of the folder."
  zh: "是任务表，但缺少名称或耗时列。请重新拷贝或导出，或将其移出该目录。"
error.header-too-low:
  en: "has more than {limit} rows above its header. Delete them."
  zh: "表头上方超过 {limit} 行。请删除这些行。"

# Archives
error.archive-damaged:
  en: "is damaged or cut off, or cannot be unpacked ({reason}). Fetch it again, or unpack it yourself."
  zh: "已损坏、被截断或无法解压（{reason}）。请重新获取，或自行解压。"
error.archive-password:
  en: "has a password. Unpack it and give the folder."
  zh: "设有密码。请解压后指定目录。"
error.archive-member-twice:
  en: "has two different members named {name}. Pack it again, with each file once."
  zh: "其中有两个内容不同的同名成员 {name}。请重新打包，每个文件只放一次。"
error.archive-escapes:
  en: "has a member whose path leads outside the archive. Pack it again."
  zh: "其中有成员的路径指向压缩包之外。请重新打包。"
error.archive-too-deep:
  en: "has folders more than {limit} deep. Pack only the profiler's output."
  zh: "目录层级超过 {limit} 层。请只打包性能数据。"
error.archive-nested:
  en: "is inside {limit} other archives. Unpack them and give the folder."
  zh: "嵌套在 {limit} 层压缩包之内。请解压后指定目录。"
error.archive-too-many:
  en: "has more than {limit:,} members. Pack only the profiler's output."
  zh: "成员超过 {limit:,} 个。请只打包性能数据。"
error.archive-expands:
  en: "unpacks to more than {times} times its size, or to more than {gib} GiB. If you trust it, unpack it and give the folder."
  zh: "解压后超过自身大小的 {times} 倍，或超过 {gib} GiB。如果来源可信，请解压后指定目录。"
error.tar-header:
  en: "has a member whose header is larger than {kib} KiB. Pack it again."
  zh: "其中有成员的头部超过 {kib} KiB。请重新打包。"
error.zip-listing:
  en: "has a list of members larger than {mib} MiB. Pack only the profiler's output."
  zh: "成员列表超过 {mib} MiB。请只打包性能数据。"

# Tables
error.export-again:
  en: "Export the capture again with `msprof --export=on --output=DIR`."
  zh: "请用 `msprof --export=on --output=DIR` 重新导出。"
error.table-zero-bytes:
  en: "is empty (0 bytes). {remedy}"
  zh: "是空文件（0 字节）。{remedy}"
error.no-header:
  en: "has no header with `Op Name` and `Task Duration(us)`, or `Core ID`, that follows at most {rows} rows and has at most {columns:,} columns. {remedy}"
  zh: "找不到含 `Op Name` 和 `Task Duration(us)`（或 `Core ID`）的表头；表头之上最多 {rows} 行，最多 {columns:,} 列。{remedy}"
error.no-rows:
  en: "has no rows. {remedy}"
  zh: "没有数据行。{remedy}"
error.no-usable-rows:
  en: "has no usable rows. {damage} {remedy}"
  zh: "没有可用的数据行。{damage}{remedy}"
error.table-too-large:
  en: "is larger than {gib} GiB. Give msprof's slices instead."
  zh: "超过 {gib} GiB。请改用 msprof 的分片文件。"
error.first-row-too-long:
  en: "has a first row that does not end within {kib} KiB. Export the capture again."
  zh: "第一行数据超过 {kib} KiB。请重新导出。"
error.row-too-long:
  en: "has a row longer than {mib} MiB. Export the capture again."
  zh: "有一行超过 {mib} MiB。请重新导出。"
error.cell-too-large:
  en: "has a cell larger than {mib} MiB. Export the capture again."
  zh: "有单元格超过 {mib} MiB。请重新导出。"
error.unknown-unit:
  en: "cannot be read: the column `{header}` has a unit that is not known. Use msprof's unit, and save it as UTF-8: a Western code page damages the µ of µs."
  zh: "无法识别 `{header}` 列的单位。请使用 msprof 的单位，并保存为 UTF-8：西欧编码会使 µs 中的 µ 变成乱码。"
error.column-twice:
  en: "cannot be read: the column `{header}` is there twice, with different values. Delete or rename one of them."
  zh: "`{header}` 列出现了两次，且取值不同。请删除或重命名其中一列。"
error.mixed-decimals:
  en: "cannot be read: `{point}` has a decimal point, and `{comma}` a decimal comma. Save it with decimal points and without thousands separators."
  zh: "`{point}` 用点作小数点，`{comma}` 却用逗号。请统一用点作小数点，并去掉千位分隔符。"
error.unclear-comma:
  en: "cannot be read: the comma in `{cell}` may mark decimals or thousands. Save it with decimal points and without thousands separators."
  zh: "`{cell}` 中的逗号既可能是小数点，也可能是千位分隔符。请用点作小数点，并去掉千位分隔符。"
error.unclear-point:
  en: "cannot be read: the point in `{cell}` may mark decimals or thousands. Save it with decimal points and without thousands separators."
  zh: "`{cell}` 中的点既可能是小数点，也可能是千位分隔符。请用点作小数点，并去掉千位分隔符。"
error.bare-percentages:
  en: "cannot be read: ratios such as {value:g} look like percentages, but nothing says so. Add `(%)` to their headers, or `%` to the cells."
  zh: "{value:g} 等占比看起来是百分数，但没有标明。请在表头加上 `(%)`，或在单元格中加上 `%`。"
error.workbook-damaged:
  en: "is a damaged workbook ({reason}). Save it again, or give the CSV."
  zh: "工作簿已损坏（{reason}）。请重新保存，或改用 CSV。"
error.workbook-part:
  en: "has a part larger than {mib} MiB ({name}). Give the CSV."
  zh: "其中有部件超过 {mib} MiB（{name}）。请改用 CSV。"
error.sheet-too-long:
  en: "has a sheet of more than {limit:,} rows. Give the CSV."
  zh: "有工作表超过 {limit:,} 行。请改用 CSV。"

# Databases
error.database-again:
  en: "Copy it again, or export it again with `msprof --export=on --type=db`."
  zh: "请重新拷贝，或用 `msprof --export=on --type=db` 重新导出。"
error.not-sqlite:
  en: "is not a SQLite database. {remedy}"
  zh: "不是 SQLite 数据库。{remedy}"
error.database-cut-off:
  en: "is cut off: it has {size:,} of {stated:,} bytes. {remedy}"
  zh: "被截断：应有 {stated:,} 字节，实际只有 {size:,} 字节。{remedy}"
error.database-damaged:
  en: "is a damaged database ({reason}). {remedy}"
  zh: "数据库已损坏（{reason}）。{remedy}"
error.database-lacks-table:
  en: "has no table {table} with the columns {columns}. {remedy}"
  zh: "缺少含 {columns} 列的 {table} 表。{remedy}"
error.other-database:
  en: "is a database without the profiler's table of tasks. Give msprof_*.db, ascend_*_profiler*.db, or the capture's whole folder."
  zh: "是数据库，但没有性能采集的任务表。请提供 msprof_*.db、ascend_*_profiler*.db 或整个性能数据目录。"
error.database-no-kernels:
  en: "cannot be checked: {file} holds no kernels. Capture with `msprof --task-time=l1` while the kernels run."
  zh: "{file} 中没有算子。请在算子运行期间用 `msprof --task-time=l1` 采集。"

# msprof op
error.op-no-duration:
  en: "cannot be checked: {file} and the files beside it give no kernel's duration. Copy the whole OPPROF folder, or run `msprof op` again."
  zh: "{file} 及同目录的文件都没有给出算子耗时。请拷贝整个 OPPROF 目录，或重新运行 `msprof op`。"
error.op-several-launches:
  en: "lists several launches, and does not show which one the counters belong to. Keep each launch's files in a folder of its own."
  zh: "列有多次执行，无法判断计数器属于哪一次。请把每次执行的文件放在各自的目录中。"

# Host tools
error.report-too-long:
  en: "is over {mib} MiB, which is too long for such a report. Put the report in a file of its own."
  zh: "超过 {mib} MiB，此类报告不会这么长。请把报告单独保存为一个文件。"
error.too-many-results:
  en: "holds results for more than {limit:,} processors or runs. Split it into several files."
  zh: "其中处理器或运行的结果超过 {limit:,} 个。请拆分为多个文件。"
error.no-burn-run:
  en: "holds no gpu-burn run. Save all that gpu-burn prints."
  zh: "其中没有 gpu-burn 的运行记录。请保存 gpu-burn 的全部输出。"
error.devkit-no-figures:
  en: "is DevKit output without any figures. For a DevKit hpc-perf collection, run `devkit report -i {archive} > report.txt` and pass report.txt."
  zh: "是 DevKit 的输出，但没有任何数据。对于 hpc-perf 的采集结果，请运行 `devkit report -i {archive} > report.txt`，再传入 report.txt。"
error.tar-without-capture:
  en: "holds no capture that can be read. For a DevKit hpc-perf collection, run `devkit report -i {archive} > report.txt` and pass report.txt."
  zh: "其中没有可读取的性能数据。对于 DevKit hpc-perf 的采集结果，请运行 `devkit report -i {archive} > report.txt`，再传入 report.txt。"
error.cuda-z-no-rates:
  en: "holds a CUDA-Z report without any measured rate. Let the Performance tab fill in, then export all of it."
  zh: "是 CUDA-Z 报告，但没有任何实测速率。请等 Performance 页显示结果后再完整导出。"
error.cuda-z-rate-first:
  en: "has a rate before the first label, so rates and labels cannot be paired. Write each label before its rate."
  zh: "第一个标签之前就出现了速率，无法与标签对应。请把每个标签写在其速率之前。"
error.cuda-z-unclear-number:
  en: "has the unclear number in `{text}`. Write it with a decimal point and no commas."
  zh: "`{text}` 中的数字有歧义。请用点作小数点，且不要使用逗号。"
