note.callers-without-lines:
  en: "Callers are named by their operator alone. For their modules and lines, profile with `with_stack=True`."
  zh: "调用方只能定位到框架算子。如需模块和代码行，请在采集时设置 `with_stack=True`。"
note.trace-of-another-run:
  en: "{file} was left out: its tasks do not start when the launches beside it do. It is from another run or rank, or the table's times were rounded."
  zh: "未使用 {file}：其中任务的开始时间与同目录下的任务表不符。它可能来自另一次运行或另一个 rank，也可能是任务表的时间被舍入过。"
