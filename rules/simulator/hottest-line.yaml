id: hottest-line
title: {en: One source line takes much of the kernel's time, zh: 单行代码占用了算子的大量时间}
scope: line
part_us: duration_us
params:
  much: {value: 0.2, en: The least share of the kernel's time., zh: 占算子耗时比例的下限。}
applies: not encloses_lines
when: line_rank == 1 and kernel_share >= much
severity: info
always_shown: true
message:
  en: "{{ code_line }} runs for {{ duration_us | duration }}, or {{ kernel_share | percent }} of the kernel's simulated time."
  zh: "{{ code_line }} 运行了 {{ duration_us | duration }}，占算子仿真耗时的 {{ kernel_share | percent }}。"
why:
  en: >-
    Lines are ranked by the time in which any of their instructions was under way. Every kernel has a longest line, so this is
    not a fault, only the place to look first.
  zh: 代码行按其指令处于执行中的时间排序。任何算子都有耗时最长的一行，因此这只是优先查看的位置，并不代表存在问题。
fix:
  en: Optimise this line first, by moving it out of loops or giving each of its instructions more data. `advisor metrics PATH --per line` lists the others.
  zh: 请先优化这一行：把它移出循环，或让每条指令处理更多数据。`advisor metrics PATH --per line` 可列出其余各行。
source: Ours.
seen_in: real
tests:
  - {name: the first, given: {code_line: "add.cpp:37", encloses_lines: false, line_rank: 1, duration_us: 60, kernel_share: 0.6}, fires: true, severity: info, says: "add.cpp:37"}
  - {name: the second, given: {encloses_lines: false, line_rank: 2, duration_us: 55, kernel_share: 0.55}, fires: false}
  - {name: no line stands out, given: {encloses_lines: false, line_rank: 1, duration_us: 5, kernel_share: 0.05}, fires: false}
  - {name: no share, given: {encloses_lines: false, line_rank: 1}, fires: unknown}
