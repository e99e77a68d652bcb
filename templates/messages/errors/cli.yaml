# Flags.
error.the-run-flags: {en: --latest and --repeats, zh: --latest 和 --repeats}
error.flags-exclude: {en: "exclude each other. Give one of them.", zh: "不能同时使用。请只给出其中一个。"}
error.match-form:
  en: "is not of the form OLD=NEW. Name both operators."
  zh: "格式应为 OLD=NEW。请写出两个算子的名称。"
error.info-needs-capture:
  en: "needs one capture. Give either PATH or -dir PATH."
  zh: "需要一份采集数据。请给出 PATH 或 -dir PATH 之一。"
error.no-such-rule:
  en: "no such rule{hint} `advisor rules list` shows the ids."
  zh: "没有这条规则{hint}可用 `advisor rules list` 查看所有 id。"

# Outputs.
error.the-standard-output: {en: standard output, zh: 标准输出}
error.output-is-input: {en: "is one of the inputs. Choose another name.", zh: "是输入之一。请换一个文件名。"}
error.output-is-baseline: {en: "is a baseline. Choose another name.", zh: "是基线文件。请换一个文件名。"}
error.output-in-input-not-report:
  en: "is inside an input folder, and is not a report of advisor. Choose another name."
  zh: "位于输入目录中，且不是 advisor 的报告。请换一个文件名。"
error.output-in-input-not-baseline:
  en: "is inside an input folder, and is not a baseline of advisor. Choose another name."
  zh: "位于输入目录中，且不是 advisor 的基线。请换一个文件名。"
error.output-is-settings:
  en: "could be a configuration, a rule or a cost file. Choose another name."
  zh: "可能是配置、规则或开销文件。请换一个文件名。"
error.output-named-as-capture:
  en: "is inside the input, and would later be mistaken for the profiler's file of the same name. Choose another name."
  zh: "位于输入目录中，且与性能采集工具的文件同名，之后会被误认。请换一个文件名。"
error.output-is-capture: {en: "is a file of a capture. Choose another name.", zh: "是采集数据中的文件。请换一个文件名。"}

# Failures that name no file.
error.out-of-memory:
  en: "out of memory. Use fewer --jobs, or pick some steps with --step."
  zh: "内存不足。请减少 --jobs，或用 --step 只选取部分 step。"
error.unexpected:
  en: "advisor failed unexpectedly ({reason}).\nPlease report it, with the output of the same command under ADVISOR_TRACEBACK=1."
  zh: "advisor 意外出错（{reason}）。\n请设置 ADVISOR_TRACEBACK=1 重新运行同一命令，并把输出反馈给我们。"
