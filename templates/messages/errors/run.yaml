# Why a run of the profiler failed.
error.run-failed: {en: "{cause} Run it again.", zh: "{cause}请重新运行。"}
error.run-unfinished: {en: "advisor run did not finish this benchmark.", zh: "advisor run 未能完成该基准测试。"}
error.run-not-started:
  en: "was not captured: the profiler ended with status {number}, before the benchmark had run to its end."
  zh: "采集工具已退出（退出码 {number}），而基准测试尚未运行完毕。"
error.run-status: {en: "the benchmark exited with status {number}.", zh: "基准测试异常退出，退出码为 {number}。"}
error.run-signal: {en: "the benchmark was ended by signal {number}.", zh: "基准测试被信号 {number} 终止。"}
error.run-timeout: {en: "the run was stopped after {number} s, by --timeout.", zh: "运行超过 --timeout 规定的 {number} 秒，已被终止。"}
error.run-profiler: {en: "the profiler exited with status {number}.", zh: "采集工具异常退出，退出码为 {number}。"}
error.run-no-data:
  en: "was not captured: the profiler left no usable capture of the benchmark's kernels."
  zh: "采集工具没有留下该基准测试可用的算子数据。"
error.run-no-launch:
  en: "No launch was recorded. Check that the benchmark runs a kernel on the NPU, and under `msprof op` one that --op selects."
  zh: "没有记录到任何算子执行。请确认基准测试在 NPU 上运行了算子；使用 `msprof op` 时，该算子还须被 --op 选中。"
error.run-too-many-launches:
  en: "It stops at {most} launches, so later kernels may be missing. Loop less often, select kernels with --op, or ask for the first few with --launches."
  zh: "它最多采集 {most} 次执行，之后的算子可能缺失。请减少循环次数、用 --op 选择算子，或用 --launches 只采集最前面的几次。"
error.run-log: {en: "The log is {log}. Its last lines:", zh: "日志位于 {log}，最后几行如下："}
error.run-empty-log: {en: "The log is {log}. Nothing was printed.", zh: "日志位于 {log}，其中没有任何输出。"}

# Before anything runs.
error.no-msprof:
  en: "is not on PATH. Install the CANN toolkit, and set it up in this shell: `source /usr/local/Ascend/ascend-toolkit/set_env.sh`, or the set_env.sh of your own installation."
  zh: "不在 PATH 中。请安装 CANN 开发套件，并在当前 shell 中设置环境：`source /usr/local/Ascend/ascend-toolkit/set_env.sh`，或使用实际安装目录下的 set_env.sh。"
error.nothing-to-run:
  en: "has nothing to run. Give a command, as in `advisor run -- python bench.py`, or list [[cases]] in advisor.toml."
  zh: "没有可运行的内容。请给出命令（如 `advisor run -- python bench.py`），或在 advisor.toml 中列出 [[cases]]。"
error.command-without-dashes:
  en: "is not an option. Put the benchmark's command last, after two dashes: `advisor run --fail-on high -- python bench.py`."
  zh: "不是选项。请把基准测试的命令放在最后，并写在两个短横线之后：`advisor run --fail-on high -- python bench.py`。"
error.case-with-command:
  en: "selects among the [[cases]] of the configuration. Leave out either this option or the command."
  zh: "用于从配置的 [[cases]] 中选择用例。请去掉该选项或命令之一。"
error.case-not-configured:
  en: "matches none of the configuration's cases: {cases}."
  zh: "没有匹配到配置中的任何用例：{cases}。"
error.case-named-as-run:
  en: "has a part that looks like a run, a date, an archive or a profiler's folder, and would be joined with other cases. Rename the case."
  zh: "名称中有一段会被当作运行序号、日期、压缩包或采集工具的目录，从而与其他用例合并。请重命名该用例。"
error.cases-of-another-user:
  en: "belongs to another user, so its cases are not run. If you trust it, name it with --config."
  zh: "属于其他用户，因此不运行其中的用例。若信任该文件，请用 --config 指定它。"
error.into-baseline:
  en: "is within the baseline, so the new captures would become part of it. Give --baseline one earlier run, or --into another folder."
  zh: "位于基线之内，新的采集数据会混入基线。请用 --baseline 指定某一次运行，或用 --into 指定其他目录。"
error.unknown-run-group:
  en: "has no metric group `{group}`{hint} Give auto, all, or some of {known}."
  zh: "没有指标组 `{group}`{hint}请使用 auto、all，或从 {known} 中选择。"
error.only-with-profiler:
  en: "works only with --profiler {profilers}. Leave it out."
  zh: "只能与 --profiler {profilers} 一起使用。请去掉该选项。"
error.output-path-refused:
  en: "is a path that msprof refuses: it has a quote, a backslash, a control character or one of % < > | & $ ; `, or is longer than {most} bytes. Give another folder with --into."
  zh: "是 msprof 不接受的路径：其中含有引号、反斜杠、控制字符或 % < > | & $ ; ` 之一，或长度超过 {most} 字节。请用 --into 指定其他目录。"
error.simulator-needs-part:
  en: "is not a name that the simulator knows. Give one chip, spelt as in $ASCEND_HOME_PATH/tools/simulator, such as Ascend910B3 or Ascend950PR_9599."
  zh: "不是仿真器能识别的名称。请按 $ASCEND_HOME_PATH/tools/simulator 中的写法给出具体型号，如 Ascend910B3 或 Ascend950PR_9599。"
error.blank-in-launcher:
  en: "has a space, at which `msprof op` splits its command. Use a Python, and a TMPDIR, whose paths have none."
  zh: "含有空格，而 `msprof op` 会在空格处拆分命令。请使用路径中不含空格的 Python 和 TMPDIR。"

# The [[cases]] of a configuration.
error.case-name:
  en: "`{key}` gives the name `{name}`. Use letters, digits and _ . = + -, with / between folders, and start each part with a letter or a digit."
  zh: "`{key}` 得到的名称为 `{name}`。名称只能含字母、数字和 _ . = + -，各级目录以 / 分隔，且每一段须以字母或数字开头。"
error.case-names-clash:
  en: "`{key}` gives the name `{name}`, which is also that of another case, or is inside one. Rename one of them."
  zh: "`{key}` 得到的名称 `{name}` 与另一个用例相同，或位于另一个用例之下。请重命名其中之一。"
error.case-command:
  en: "`{key}` is empty, or has a quote that is never closed. Write it as a list of words."
  zh: "`{key}` 为空，或有未闭合的引号。请写成由各个参数组成的列表。"
error.case-needs-shell:
  en: "`{key}` has `{word}`, but no shell runs it. Put the command into a script, or write it as a list of words if that is an argument."
  zh: "`{key}` 中含有 `{word}`，但命令不经 shell 执行。请把命令写入脚本；若它只是一个参数，请把命令写成列表。"
error.case-parameter-unused:
  en: "`{key}` is not used, so its cases would all run the same. Write {{{name}}} in the command."
  zh: "`{key}` 未被使用，各用例将运行相同的命令。请在命令中写上 {{{name}}}。"
error.too-many-cases:
  en: "`{key}` gives more than {most:,} cases. Make the matrices smaller."
  zh: "`{key}` 展开后超过 {most:,} 个用例。请缩小参数矩阵。"
