note.simulator-no-lines:
  en: "The simulator's run has no source lines. Build with -g to get them: `add_ops_compile_options(ALL OPTIONS -g)` in an operator project, or TRITON_DISABLE_LINE_INFO=0 for Triton."
  zh: "仿真结果中没有代码行信息。请加 -g 编译：算子工程使用 `add_ops_compile_options(ALL OPTIONS -g)`，Triton 设置 TRITON_DISABLE_LINE_INFO=0。"
note.simulator-untimed:
  en: "{kernel}: there is no usable trace.json for {cores}, so its time is only a lower bound, and shares of it may be too high."
  zh: "{kernel}：{cores} 没有可用的 trace.json，耗时仅为下限，各项占比可能偏高。"
note.simulator-no-work:
  en: "{kernel}: none of the simulated cores had work. Choose other cores with --core-id, or leave that option out."
  zh: "{kernel}：仿真结果中的核都没有分到任务。请用 --core-id 选择其他核，或去掉该选项。"
note.simulator-cores-lost:
  en: "{kernel}: the instructions of {cores} are missing or cannot be read. Copy the whole simulator folder again."
  zh: "{kernel}：{cores} 的指令表缺失或无法读取。请重新拷贝完整的 simulator 目录。"
note.simulator-cores-cut:
  en: "{kernel}: the instructions of {cores} do not reach the kernel's end. Copy the files again, or simulate with a longer --timeout."
  zh: "{kernel}：{cores} 的指令未执行到算子结束。请重新拷贝文件，或增大 --timeout 后重新仿真。"
note.simulator-two-tables:
  en: "{other} is from the same core as {used}, and differs from it. It was not read; give each run a folder of its own."
  zh: "{other} 与 {used} 属于同一个核但内容不同，未被读取；请把每次运行放在单独的目录中。"
note.simulator-rows:
  en: "{file}, line {line}: the row is cut off, shifted or lacks a figure. Rows left out: {count}. Copy the file again."
  zh: "{file} 第 {line} 行被截断、错位或缺少数值，共舍弃 {count} 行。请重新拷贝该文件。"
note.simulator-file-left-out:
  en: "{file} was left out: it {cause}"
  zh: "未使用 {file}：该文件{cause}"
note.baseline-simulated:
  en: "One side was simulated and the other measured on a device, so their times are not compared. Take both in the same way."
  zh: "一侧为仿真结果，另一侧为上板实测，耗时不可比较。请用同一种方式采集两侧的数据。"
note.baseline-timed-otherwise:
  en: "The simulated times come from different files ({base} in the baseline, {new} here), so they are not compared. Keep each core's trace.json on both sides."
  zh: "两侧仿真耗时的来源不同（基线为 {base}，当前为 {new}），不可比较。请在两侧都保留各核的 trace.json。"
note.baseline-lower-bounds:
  en: "The kernel has changed, and its simulated times are only lower bounds, so they are not compared. Keep each core's trace.json on both sides."
  zh: "算子已有改动，而两侧的仿真耗时都只是下限，不可比较。请在两侧都保留各核的 trace.json。"
note.budget-lower-bound:
  en: "The simulated time of {operators} is only a lower bound, so a budget could be exceeded without being noticed. Keep each core's trace.json, or build with -g."
  zh: "{operators} 的仿真耗时仅为下限，即使超出预算也可能无法发现。请保留各核的 trace.json，或加 -g 编译。"
note.baseline-cores-absent:
  en: "{cores} had work in the baseline and are not in this run, so a slowdown in them would not be noticed. Simulate the same cores, or save a new baseline if the kernel now uses fewer."
  zh: "{cores} 在基线中有任务，但不在本次结果中，即使变慢也无法发现。请仿真相同的核；如果算子确实减少了核数，请重新保存基线。"
note.trend-simulated:
  en: "Simulated time is not compared with measured time, so the simulator's runs were left out: {names}."
  zh: "仿真耗时与实测耗时不可比较，已略过仿真结果：{names}。"
note.picture-damaged:
  en: "{file} is cut off or damaged. Only the chip is taken from it; copy it again, or pass --soc."
  zh: "{file} 已被截断或损坏。该文件只用于读取芯片型号；请重新拷贝，或用 --soc 指定。"
report.chip.simulator: {en: simulator, zh: 仿真器}
report.n.line: {en: "{n} lines", zh: "{n} 行代码"}
report.n.line.one: {en: "{n} line", zh: "{n} 行代码"}
report.n.instruction: {en: "{n} places", zh: "{n} 处"}
report.n.instruction.one: {en: "{n} place", zh: "{n} 处"}
