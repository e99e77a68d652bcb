# What `advisor run` says while it works.
run.into: {en: "Capturing into {folder}", zh: "采集数据写入 {folder}"}
run.case: {en: "Case {number} of {count}: {name}", zh: "用例 {number}/{count}：{name}"}
run.capturing: {en: "{place}capturing {group}", zh: "{place}正在采集 {group}"}
run.repeating: {en: "{place}capturing {group}, run {number} of {count}", zh: "{place}正在采集 {group}，第 {number} 次，共 {count} 次"}
run.because: {en: "{place}capturing {group}, for {rules}", zh: "{place}正在采集 {group}，用于 {rules}"}
run.chip-lacks:
  en: "{place}{group} is left out, since this chip is not known to have it."
  zh: "{place}未确认该芯片支持 {group}，不予采集。"
run.other-pipes:
  en: "{place}this chip leaves the Vector unit out of {group}, so that capture is made again. The first stays in {folder}."
  zh: "{place}该芯片的 {group} 不含 Vector 单元，将改用其他指标组重新采集。原数据保留在 {folder}。"
run.not-merged:
  en: "{place}the capture of {group} is not used: it has no values, or cannot be paired with the first run. It stays in {folder}."
  zh: "{place}{group} 的采集数据不参与评判：其中没有数值，或无法与第一次运行对应。数据保留在 {folder}。"
run.dry-launcher:
  en: "# A launcher starts each benchmark under the profiler, and records its exit status."
  zh: "# 实际运行时，基准测试由启动器代为启动，以记录其退出码。"
run.dry-auto:
  en: "# Further groups follow only where the rules need them."
  zh: "# 仅在规则需要时才继续采集其他指标组。"
run.dry-chip:
  en: "# The first run shows the chip. Groups that it lacks are then left out."
  zh: "# 第一次运行后即可识别芯片，其不支持的指标组将不予采集。"
