# Errors of summarise/, runs/, metrics/ and `advisor metrics`.
error.unknown-per:
  en: "`{name}` is not a kind of row. Use one of {known}."
  zh: "`{name}` 不是有效的行类型。请从以下取值中选择：{known}。"
error.no-such-rows:
  en: "has no figures per {scope}. Use --per {available}."
  zh: "没有按 {scope} 统计的数据。请使用 --per {available}。"
error.no-core-rows:
  en: "has no figures per core. Cores come from `msprof op` and from `msprof --aic-mode=sample-based`."
  zh: "没有按核统计的数据。这类数据来自 `msprof op` 或 `msprof --aic-mode=sample-based`。"
error.no-launch-to-show:
  en: "holds no launch to show. Leave out `--per task`."
  zh: "没有可显示的算子执行记录。请去掉 `--per task`。"
error.all-launches-excluded:
  en: "leaves no launch in {path}. Exclude less."
  zh: "排除了 {path} 中的全部执行记录。请缩小排除范围。"
error.no-launches:
  en: "holds no kernel launch. Check that the program ran an operator while it was profiled, and capture it again."
  zh: "没有任何算子执行记录。请确认采集期间程序确实执行了算子，然后重新采集。"
error.too-many-kernels:
  en: "holds more than {limit:,} distinct kernels. Pick some steps with --step."
  zh: "包含的不同算子超过 {limit:,} 个。请用 --step 选取部分 Step。"
error.no-room-for-launches:
  en: "cannot hold the launches of a large capture ({reason}). Set TMPDIR to a folder with about as much free space as the capture takes."
  zh: "无法暂存大型采集数据的执行记录（{reason}）。请将 TMPDIR 设为剩余空间与采集数据大小相当的目录。"
error.newest-run-in: {en: "the newest run in {path}", zh: "{path} 的最新一次运行"}
error.step-unmatched:
  en: "matches no launch in {where}. `advisor metrics --per task` shows each launch's step, if steps were marked."
  zh: "在 {where} 中没有匹配的执行记录。如果采集时标记了 Step，可用 `advisor metrics --per task` 查看每次执行所属的 Step。"
error.op-unmatched:
  en: "matches no kernel in {where}. It must match a whole operator or name; `advisor metrics` lists them."
  zh: "在 {where} 中没有匹配的算子。它必须匹配完整的算子类型或名称，可用 `advisor metrics` 查看。"
error.repeats-on-other-chips:
  en: "would pool runs on different chips, whose times cannot be mixed. Name the runs of one chip, or leave it out."
  zh: "会合并不同芯片上的运行，而它们的耗时不能混用。请只指定同一种芯片上的运行，或去掉该选项。"
error.unknown-chip:
  en: "unknown chip `{soc}`. Known: {known}."
  zh: "未知的芯片 `{soc}`。已知的有：{known}。"
error.unlisted-bandwidth:
  en: "`{soc}` names a bandwidth that is not listed. Use one of {known}, or set the chip's dram_gb_per_s in the configuration."
  zh: "`{soc}` 指定的带宽不在列表中。请从 {known} 中选择，或在配置中设置芯片的 dram_gb_per_s。"
error.other-chip:
  en: "{label} records {recorded}, which is not `{soc}` ({named}). Leave out --soc, or `soc` in the configuration, or name the part as npu-smi does{fitting}.{override}"
  zh: "{label} 记录的是 {recorded}，与 `{soc}`（{named}）不符。请去掉 --soc 或配置中的 `soc`，或按 npu-smi 显示的型号填写{fitting}。{override}"
error.other-chip.fitting: {en: ": {names}", zh: "：{names}"}
error.other-chip.override:
  en: " If it is that chip, set cube_cores or clock_mhz under [chip]."
  zh: "如果确实是该芯片，请在 [chip] 中设置 cube_cores 或 clock_mhz。"
error.other-chip.family: {en: "family {family}", zh: "{family} 系列"}
error.other-chip.cores: {en: "{cores} AI Cores", zh: "{cores} 个 AI Core"}
error.other-chip.and: {en: ", ", zh: "、"}
error.other-chip.or: {en: " or ", zh: " 或 "}
