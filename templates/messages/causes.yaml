# Why one capture among several was not judged. Readers raise these in English, and a report
# translates each sentence that it finds here; any other stays in English.
cause.no-kernel-details:
  en: "has no kernel_details.csv, and no database of tasks."
  zh: "没有 kernel_details.csv，也没有任务数据库。"
cause.no-kernel-recorded:
  en: "was exported, but has no op_summary: no kernel was recorded, or the file is gone."
  zh: "已导出，但没有 op_summary：未采集到算子，或文件已丢失。"
cause.not-exported:
  en: "has not been exported: it has no op_summary."
  zh: "尚未导出：没有 op_summary。"
cause.outside-link:
  en: "is a link that leads outside the given folder, or nowhere."
  zh: "是指向所给目录之外的链接，或链接已失效。"
cause.analyse:
  en: "Run `{command}`, or copy it again whole."
  zh: "请运行 `{command}`，或重新完整拷贝。"
cause.capture:
  en: "Capture it with `{command}`."
  zh: "请用 `{command}` 重新采集。"
cause.export:
  en: "Export it with `{command}`."
  zh: "请用 `{command}` 导出。"
cause.export-again:
  en: "Export the capture again with `{command}`."
  zh: "请用 `{command}` 重新导出。"
cause.link-target:
  en: "Give its target as a path of its own."
  zh: "请直接指定链接目标的路径。"
cause.permissions:
  en: "Check its permissions."
  zh: "请检查访问权限。"
cause.no-device-data:
  en: "was analysed, but has no device data: no kernel was recorded."
  zh: "已解析，但没有 Device 侧数据：未采集到算子。"
cause.profile-npu:
  en: "Profile with `{command}`, over steps in which the device works."
  zh: "请在 Device 有任务的 step 上用 `{command}` 采集。"
cause.empty-file:
  en: "is empty (0 bytes)."
  zh: "是空文件（0 字节）。"
cause.blank-file:
  en: "is empty."
  zh: "是空文件。"
cause.lfs-pointer:
  en: "is a Git LFS pointer, not the file itself."
  zh: "是 Git LFS 指针，而非文件本身。"
cause.fetch:
  en: "Fetch it with `{command}`."
  zh: "请用 `{command}` 获取。"
cause.error-page:
  en: "is a web page or a server's error message."
  zh: "是网页或服务器的错误信息。"
cause.download:
  en: "Download the raw file again."
  zh: "请重新下载原始文件。"
cause.not-of-its-series:
  en: "is named like the files that were read, but holds nothing of their kind."
  zh: "与已读取的文件同名系列，但其中没有同类内容。"
cause.no-text:
  en: "is damaged or encrypted: it holds no text."
  zh: "已损坏或已加密：其中没有文本。"
cause.lost-header:
  en: "lists launches, but has lost its header."
  zh: "列有任务，但缺少表头。"
cause.cut-in-header:
  en: "is cut off before its first row."
  zh: "在第一行数据之前被截断。"
cause.no-durations:
  en: "is a table of launches without their names or durations."
  zh: "是任务表，但缺少名称或耗时列。"
cause.table-gone:
  en: "counts launches, but the op_summary or kernel_details that lists them is gone."
  zh: "统计了任务，但列出这些任务的 op_summary 或 kernel_details 已丢失。"
cause.copy-whole:
  en: "Copy the capture again whole."
  zh: "请重新完整拷贝性能数据。"
cause.copy-again:
  en: "Copy or export it again, or move it out of the folder."
  zh: "请重新拷贝或导出，或将其移出该目录。"
