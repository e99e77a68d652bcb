note.callers-without-lines:
  en: "Callers are named by their operator alone. For their modules and lines, profile with `with_stack=True`."
  zh: "调用方只能定位到框架算子。如需模块和代码行，请在采集时设置 `with_stack=True`。"
note.trace-of-another-run:
  en: "{file} was left out: its times are those of another run than the launches beside it."
  zh: "未使用 {file}：其中的时间与同目录下的任务表不属于同一次运行。"
