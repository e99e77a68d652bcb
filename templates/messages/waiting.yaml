note.baseline-fused-wait:
  en: "Every launch of {operators} takes longer than in the baseline, but its time for computing and storing has not grown. The difference counts as waiting for other ranks."
  zh: "{operators} 的每次执行都比基线更久，但计算和写出的耗时没有相应增加，多出的部分计为等待其他 Rank 的时间。"
