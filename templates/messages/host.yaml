note.gpu-burn-incomplete:
  en: "The gpu-burn run from line {line} has no verdict for {missing} of its {count} GPUs. The log is cut off, or the run did not end."
  zh: "从第 {line} 行开始的 gpu-burn 运行共 {count} 块 GPU，其中 {missing} 块没有结论：日志被截断，或运行没有结束。"
note.gpu-burn-broken-record:
  en: "Line {line} has a WARNING or DIED mark outside any readable progress record. Pass the log as gpu-burn wrote it."
  zh: "第 {line} 行有 WARNING 或 DIED 标记，但它所在的进度记录无法解析。请提供 gpu-burn 的原始日志。"
note.gpu-burn-mixed:
  en: "The run from line {line} has GPUs of several models. Rates and errors follow CUDA's order, names and temperatures nvidia-smi's, and the two may differ; CUDA_DEVICE_ORDER=PCI_BUS_ID aligns them."
  zh: "从第 {line} 行开始的运行包含多种型号的 GPU。算力和错误数按 CUDA 的顺序排列，名称和温度按 nvidia-smi 的顺序排列，二者可能不一致；设置 CUDA_DEVICE_ORDER=PCI_BUS_ID 可使其一致。"
note.gpu-burn-partial:
  en: "The run from line {line} used only some of the machine's GPUs. gpu-burn then prints every card's temperature in turn, so temperatures were not checked."
  zh: "从第 {line} 行开始的运行只使用了部分 GPU。此时 gpu-burn 会轮流打印各卡的温度，因此未判断温度。"
note.gpu-assumed-same:
  en: "Results were compared on the assumption that they are of the same GPU ({model}); the files do not prove it."
  zh: "比较时假定这些结果来自同一块 GPU（{model}），但文件本身无法证明这一点。"
note.gpu-not-related:
  en: "Some GPU results were not compared with each other, because there are several models and the files do not show which result belongs to which GPU. Check one GPU's files at a time."
  zh: "部分 GPU 结果未相互比较：存在多种型号，且无法从文件判断各结果属于哪一块。请每次只检查一块 GPU 的文件。"
note.devkit-cut-short:
  en: "The top-down collection from line {line} was cut short before its total (Report-ALL). Its intervals were weighted by cycles."
  zh: "从第 {line} 行开始的 top-down 采集在汇总报告（Report-ALL）之前中断，各子报告已按周期数加权合并。"
note.devkit-cut-off:
  en: "The DevKit report from line {line} lacks part of a table, so it is probably cut off. Pass all that DevKit printed."
  zh: "从第 {line} 行开始的 DevKit 报告中有表格不完整，很可能已被截断。请提供 DevKit 的完整输出。"
note.cuda-z-cut-off:
  en: "The CUDA-Z report from line {line} stops before its last rate. Export it again."
  zh: "从第 {line} 行开始的 CUDA-Z 报告在最后一项结果之前中断，请重新导出。"
note.devkit-nothing-to-judge:
  en: "The DevKit report from line {line} has neither an instruction mix nor a top-down tree. Collect with `devkit tuner hpc-perf -L detail`, without `--mpi-only`."
  zh: "从第 {line} 行开始的 DevKit 报告既没有指令分布，也没有 Top-down 数据。请使用 `devkit tuner hpc-perf -L detail` 重新采集，且不要指定 `--mpi-only`。"
note.metrics-left-out:
  en: "These files also have figures of another kind. Print them with --per {scope}."
  zh: "这些文件还包含另一类指标，可用 --per {scope} 查看。"
