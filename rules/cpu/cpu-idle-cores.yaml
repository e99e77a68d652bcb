id: cpu-idle-cores
scope: cpu
title: {en: Most of the requested cores are idle, zh: 申请的 CPU 核大多空闲}
params:
  busy: {value: 0.5, en: It fires where under this share of the workers is busy., zh: 忙碌的线程或进程低于该比例时触发。}
applies: present(cpu_workers)
when: cpu_busy < busy * cpu_workers and cpu_workers > 1
severity: "'info' if cpu_doubtful else 'low'"
message:
  en: On average {{ cpu_busy | number }} CPUs were busy, of the {{ cpu_workers | number }} that the ranks and threads asked for.
  zh: 进程和线程共申请了 {{ cpu_workers | number }} 个核，平均只有 {{ cpu_busy | number }} 个在工作。
why:
  en: DevKit's utilisation is a share of the whole machine, so a low one says nothing by itself. This rule counts against what the launch command asked for, which it knows only when the collection's output is in the same file as the report.
  zh: DevKit 的 CPU 利用率以整机为分母，数值低本身不说明问题。本规则与启动命令申请的核数比较，只有采集输出与报告在同一文件中时才能得知该核数。
fix:
  en: Check that the ranks are bound to different cores (`mpirun --report-bindings`), then look for serial phases and waits on I/O.
  zh: 确认各进程绑定在不同的核上（`mpirun --report-bindings`），再排查串行阶段和 I/O 等待。
source: Ours.
seen_in: synthetic
tests:
  - {name: all ranks on two cores, given: {cpu_workers: 32, cpu_busy: 2}, fires: true, severity: low, says: of the 32}
  - {name: at the threshold, given: {cpu_workers: 32, cpu_busy: 16}, fires: false}
  - {name: a single rank, given: {cpu_workers: 1, cpu_busy: 0.48}, fires: false}
  - {name: the launch is unknown, given: {cpu_busy: 0.48}, fires: false}
  - {name: no utilisation, given: {cpu_workers: 32}, fires: unknown}
