# The Chinese for each help text of advisor/cli. The English stays in the code, so that
# `advisor --help` need not load YAML.

# Headings and remarks.
"Usage:": 用法：
"Arguments:": 参数：
"Options:": 选项：
"Commands:": 命令：
required: 必填
"default: {}": "默认：{}"
"{} to {}": "范围：{} 至 {}"
"{} or more": "不小于 {}"

# advisor
A performance linter for Huawei Ascend NPU profiles.: 华为昇腾 NPU 性能数据的检查工具。
"Start with: advisor check PROF_dir --fail-on high -o report.html": "入门：advisor check PROF_dir --fail-on high -o report.html"
Exits 0 on a pass, 1 on a fail, and 2 if the input is bad or incomplete.: 退出码：通过为 0，未通过为 1，输入有误或不完整为 2。
Show the version.: 显示版本号。
Show this message and exit.: 显示本帮助并退出。
Install completion for the current shell.: 为当前 shell 安装命令补全。
Show completion for the current shell, to copy it or customize the installation.: 显示当前 shell 的补全脚本，以便复制或自行安装。
The language of help, errors and reports.: 帮助、错误信息和报告所用的语言。

# Reading captures.
Capture folders, tables, archives or logs.: 采集目录、表格、压缩包或日志。
Use this file instead of the nearest advisor.toml.: 使用该配置文件，而不是最近的 advisor.toml。
The chip, such as 910B3, if the capture does not name it.: 芯片型号，如 910B3；采集数据中没有明确型号时使用。
Only these operators or names.: 只保留这些算子类型或名称。
Leave out these operators or names.: 排除这些算子类型或名称。
Only these steps.: 只保留这些 Step。
Of several runs, take the newest.: 有多次运行时，取最新的一次。
Pool several runs of the same code.: 合并同一份代码的多次运行。
Each named folder is a case, even if all run one operator.: 把每个命名目录视为一个用例，即使它们运行的是同一个算子。
Only these cases of a suite.: 只保留用例集中的这些用例。
Read captures, and judge cases, in N processes.: 用 N 个进程读取采集数据、检查用例。
Read captures on a Dask cluster.: 在 Dask 集群上读取采集数据。

# Judging and reporting.
Exit 1 if a finding is this severe or worse.: 有问题达到或超过该级别时，以退出码 1 结束。
Pair an operator with one of another name in the baseline. Takes globs.: 把算子与基线中名称不同的算子对应起来，支持通配符。
Exit 0 where data for the verdict is missing.: 即使缺少判定所需的数据，也以退出码 0 结束。
"What goes to stdout (default: text).": 标准输出的格式（默认：text）。
What goes to stdout.: 标准输出的格式。
"Also write a report: .html, .md, .json, .txt, .sarif or .xml (JUnit).": 另外写出一份报告：.html、.md、.json、.txt、.sarif 或 .xml（JUnit）。
The report's title.: 报告的标题。
A ticket or commit to name in the report.: 要在报告中注明的工单或提交。
"Only these rules: ids, globs or families.": 只运行这些规则：可以是 id、通配符或类别。
Leave out these rules.: 不运行这些规则。
Add the rules in this folder.: 加入该目录中的规则。
"Where to look for the code of kernels (default: the Git work tree).": 查找算子源码的目录（默认：Git 工作区）。
Show where this operator's time goes, and why rules fired.: 显示该算子的耗时构成，以及各规则触发的原因。
Gate only on what got worse since this capture or file.: 只对相比该采集数据或基线文件变差的部分设门禁。

# check, compare, baseline
Find what is slow, rank it by saving, and gate on it.: 找出性能问题，按可节省的时间排序，并据此执行门禁。
Show what got slower or faster. The verdict is that of check --baseline.: 显示哪些算子变慢或变快；结论与 check --baseline 相同。
A capture or a baseline file.: 作为基准的采集数据或基线文件。
The new capture or baseline file.: 待比较的采集数据或基线文件。
Save a run or a suite as one file to compare against.: 把一次运行或一个用例集保存为基线文件，供日后比较。
Where to write.: 要写入的文件。
Replace only these cases, and keep the file's others.: 只替换这些用例，保留文件中的其他用例。
The commit that was measured.: 被测代码的提交。

# run
Profile a benchmark, or the configured cases, and check it.: 采集一个基准测试或配置中各用例的性能数据，并进行检查。
Make the folder of captures in this one.: 在该目录下创建存放采集数据的目录。
The metric groups to capture after the pipe ratios.: 在流水占比之外还要采集的指标组。
msprof, `msprof op` or `msprof op simulator`.: 采集工具：msprof、`msprof op` 或 `msprof op simulator`。
Time each benchmark N times.: 每个基准测试计时 N 次。
Stop a run that takes longer.: 单次运行超过该秒数即终止。
Let `msprof op` capture only the first N launches.: 让 `msprof op` 只采集前 N 次算子执行。
Print the commands, and run nothing.: 只打印命令，不实际运行。

# trend
"Follow kernels or cases through runs: steps and slow drift.": 跟踪算子或用例在多次运行中的变化：突变和缓慢漂移。
Runs or baseline files, oldest first; or one folder of them.: 各次运行或基线文件，从旧到新排列；也可以是包含它们的一个目录。
"Also write: .html, .md, .json, .csv or .txt.": 另外写出：.html、.md、.json、.csv 或 .txt。
Follow an operator that was renamed.: 跟踪改过名的算子。

# metrics, info
Print the metrics of each kernel, launch, core, CPU or GPU.: 打印每个算子、每次执行、每个核、CPU 或 GPU 的指标。
"What a row is: task (one launch), or a scope such as kernel, core, device, cpu or gpu. The default is what the capture has, kernel first.": 每行代表什么：task（一次执行），或 kernel、core、device、cpu、gpu 等范围。默认取采集数据中已有的范围，优先 kernel。
Only this metric group, such as pipe or MemoryL0.: 只显示该指标组，如 pipe 或 MemoryL0。
Print a capture's device, host and versions.: 打印采集数据中的 Device、Host 和版本信息。
A capture, its device_N or host, or a folder of captures.: 一份采集数据、其中的 device_N 或 host 目录，或包含多份采集数据的目录。
"In place of PATH, as get_msprof_info.py takes it: implies JSON and --write.": 代替 PATH，用法与 get_msprof_info.py 相同：隐含 JSON 格式和 --write。
Save query/cluster_info.json in a cluster's folder.: 在集群目录中保存 query/cluster_info.json。

# rules
List, show, check, test and start rules.: 列出、查看、检查、测试和新建规则。
List the rules.: 列出所有规则。
Show what a rule tests, why, and how to fix what it finds.: 显示规则的判定条件、依据和优化建议。
Such as scalar-loop.: 如 scalar-loop。
Report every fault in rule files, with its line. Exit 2 if there is one.: 报告规则文件中的所有错误及其行号；有错误时退出码为 2。
"Rule files or folders (default: every rule).": 规则文件或目录（默认：全部规则）。
Run the tests inside rule files. Exit 1 if one fails.: 运行规则文件中的测试；有失败时退出码为 1。
Start a rule from a small working example.: 以一个可运行的小示例为起点新建规则。
Such as team-stores.: 如 team-stores。
The folder to put it in.: 存放新规则的目录。
