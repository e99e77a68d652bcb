error.simulator-no-instructions:
  en: "has no core with a readable *_instr_exe.csv. Copy the whole simulator folder again, or simulate again. {cause}"
  zh: "中没有任何核带有可读取的 *_instr_exe.csv。请重新拷贝完整的 simulator 目录，或重新仿真。{cause}"
error.simulator-no-header:
  en: "lacks the header of the simulator's tables. Copy it again."
  zh: "缺少仿真结果表的表头，请重新拷贝。"
error.simulator-trace-damaged:
  en: "is cut off or damaged. Copy it again."
  zh: "已被截断或损坏，请重新拷贝。"
error.simulator-too-large:
  en: "is larger than {mib} MiB. Simulate a smaller shape."
  zh: "超过 {mib} MiB，请用更小的 Shape 仿真。"
error.simulator-core-emptied:
  en: "is the folder of a simulated core, and lacks its *_instr_exe.csv. Copy the whole simulator folder again."
  zh: "是仿真核的目录，但缺少 *_instr_exe.csv。请重新拷贝完整的 simulator 目录。"
error.simulator-many-addresses:
  en: "has source lines for over {most} different instructions. Simulate fewer of the kernel's branches."
  zh: "含有超过 {most} 条带代码行信息的不同指令，请减少仿真的算子分支。"
