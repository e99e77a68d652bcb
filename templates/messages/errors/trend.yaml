error.trend-file-name:
  en: "its name does not show which format to write. End it in .html, .md, .json, .csv or .txt."
  zh: "无法从文件名判断输出格式。请以 .html、.md、.json、.csv 或 .txt 结尾。"
error.trend-no-kernels:
  en: "has no NPU kernel to follow. Give captures with kernel launches, or baseline files of them."
  zh: "其中没有可跟踪的 NPU 算子。请提供包含算子执行记录的采集数据，或据此生成的基线文件。"
