error.not-a-trace:
  en: "is not a trace: it starts with neither a list of events nor `traceEvents`. Export it again."
  zh: "不是 trace 文件：开头既不是事件列表，也没有 `traceEvents`。请重新导出。"
error.trace-cut-off:
  en: "ends before its last event. Copy or export it again to get the callers."
  zh: "文件在最后一个事件之前就已结束。如需调用方信息，请重新拷贝或导出。"
error.trace-damaged:
  en: "has an event that cannot be read. Copy or export it again to get the callers."
  zh: "含有无法读取的事件。如需调用方信息，请重新拷贝或导出。"
error.trace-slice-missing:
  en: "is one slice of a timeline whose slice {slice} is missing. Copy all of them to get the callers."
  zh: "是 timeline 的一个分片，但缺少第 {slice} 片。如需调用方信息，请拷贝全部分片。"
error.trace-event-too-large:
  en: "has an event of over {mib} MiB, which no profiler writes. Export it again."
  zh: "含有超过 {mib} MiB 的事件，性能采集工具不会写出这样的事件。请重新导出。"
error.trace-too-large:
  en: "holds over {gib} GiB, or unpacks to over {times} times its size. Profile fewer steps."
  zh: "内容超过 {gib} GiB，或解压后超过原大小的 {times} 倍。请减少采集的 Step 数。"
error.trace-too-many-names:
  en: "has over {limit} different names of calls. Profile fewer steps."
  zh: "含有超过 {limit} 个不同的调用名称。请减少采集的 Step 数。"
error.trace-too-deep:
  en: "has calls that are nested more than {limit} deep. Export it again."
  zh: "调用的嵌套深度超过 {limit} 层。请重新导出。"
error.trace-alone:
  en: "is a trace, which names the callers of kernels but has none of their counters. Give the whole folder, with its kernel_details.csv, op_summary or database."
  zh: "是 trace 文件，只记录算子的调用方，没有算子的性能指标。请提供包含 kernel_details.csv、op_summary 或数据库的整个目录。"
