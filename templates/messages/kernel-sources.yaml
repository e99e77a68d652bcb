note.sources-too-many:
  en: "The search for kernels' sources stopped at its limit, so some definitions may be missing. Name a smaller folder with --source-root."
  zh: "算子源码的搜索已达到上限并停止，部分定义可能未被找到。请用 --source-root 指定更小的目录。"
