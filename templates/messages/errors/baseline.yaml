error.baseline-is-report:
  en: "is a report, which holds findings but no measurements. Give the capture itself, or write a baseline with `advisor baseline`."
  zh: "是一份报告，只有检查结果，没有测量数据。请直接提供采集数据，或用 `advisor baseline` 生成基线。"
error.baseline-too-large:
  en: "is larger than {mib} MiB. Write one for fewer ranks, or narrow it with --op."
  zh: "超过 {mib} MiB。请减少 Rank 数量，或用 --op 缩小范围后重新生成。"
error.baseline-newer:
  en: "is a baseline of version {version}, and this advisor reads up to {ours}. Upgrade advisor, or write it again with this release."
  zh: "是版本 {version} 的基线，当前 advisor 最高支持版本 {ours}。请升级 advisor，或用当前版本重新生成。"
error.baseline-damaged:
  en: "is a damaged baseline: {detail}. Restore it, or write it again with `advisor baseline`."
  zh: "基线文件已损坏：{detail}。请恢复该文件，或用 `advisor baseline` 重新生成。"

# The details of baseline-damaged.
error.baseline-not-a-number: {en: "{name} is not a number", zh: "{name} 不是有效数值"}
error.baseline-column-twice: {en: "`{scope}` has a column twice", zh: "`{scope}` 表中有重复的列"}
error.baseline-row-length: {en: "a row of `{scope}` does not have one value for each column", zh: "`{scope}` 表中有一行的值个数与列数不符"}
error.baseline-cell-missing: {en: "a row of `{scope}` has no `{name}`", zh: "`{scope}` 表中有一行缺少 `{name}`"}
error.baseline-kernel-impossible: {en: "a kernel has a negative time, or no calls", zh: 有算子的耗时为负数或调用次数为 0}
error.baseline-not-text: {en: "`{column}` holds something other than text", zh: "`{column}` 中含有非文本的值"}
error.baseline-not-numbers: {en: "`{column}` holds something other than numbers", zh: "`{column}` 中含有非数值的内容"}
error.baseline-number-too-large: {en: "`{column}` holds a number that is too large", zh: "`{column}` 中含有过大的数值"}
