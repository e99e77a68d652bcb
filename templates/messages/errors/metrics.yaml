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
