id: barrier-in-loop
title: {en: A loop stops all pipes in every pass, zh: 循环中每次迭代都同步全部流水}
scope: instruction
part_us: duration_us
params:
  loop: {value: 8, en: The least executions on one core., zh: 单个核上执行次数的下限。}
  much: {value: 0.25, en: "The least share of the kernel's time, over all lines.", zh: 所有代码行合计占算子耗时比例的下限。}
let:
  kind_share: kernel_share * kind_us / duration_us
applies: instruction_kind == 'barrier' and duration_us > 0
when: executions >= loop and kind_share >= much
severity:
  - {level: medium, when: simulated_us >= tiny_us}
  - {level: low}
message:
  en: >-
    {% if code_line %}At {{ code_line }}, a{% else %}A{% endif %} barrier on all pipes runs
    {{ executions | number }} times on one core, for {{ duration_us | duration }}, or {{ kernel_share | percent }} of the kernel's time.
  zh: >-
    {% if code_line %}{{ code_line }} 处，{% endif %}全流水同步在单个核上执行了 {{ executions | number }} 次，共 {{ duration_us | duration }}，占算子耗时的
    {{ kernel_share | percent }}。
why:
  en: >-
    Nothing is issued until all pipes are empty, so loads, computation and stores cannot overlap. The barrier's time includes
    that of the work it waits for, so it is not all lost, and no saving is given.
  zh: 全部流水排空之前不会发射新的指令，搬入、计算和搬出因此无法并行。同步的耗时包含它所等待的任务，并非全部是损失，所以不给出可节省的时间。
fix:
  en: |
    Replace `PipeBarrier<PIPE_ALL>()` in the loop with the one dependency that it guards.

    - Between two Vector instructions, use `PipeBarrier<PIPE_V>()`.
    - Between a copy and computation, use `EnQue` and `DeQue` with two buffers, or a `SetFlag` and `WaitFlag` pair.
  zh: |
    把循环中的 `PipeBarrier<PIPE_ALL>()` 换成只针对实际依赖的同步。

    - 两条 Vector 指令之间，使用 `PipeBarrier<PIPE_V>()`。
    - 搬运与计算之间，使用 `EnQue`、`DeQue` 并开启 Double Buffer，或使用一对 `SetFlag`、`WaitFlag`。
source: Ours.
seen_in: real
tests:
  - {name: half of the time, given: {instruction_kind: barrier, code_line: "add.cpp:38", executions: 32, duration_us: 50, kind_us: 50, kernel_share: 0.5, simulated_us: 100}, fires: true, severity: medium, says: "At add.cpp:38"}
  - {name: one of three lines, given: {instruction_kind: barrier, executions: 32, duration_us: 10, kind_us: 30, kernel_share: 0.1, simulated_us: 100}, fires: true, says: 32 times}
  - {name: a tiny kernel, given: {instruction_kind: barrier, executions: 32, duration_us: 1, kind_us: 1, kernel_share: 0.5, simulated_us: 2}, fires: true, severity: low}
  - {name: little time, given: {instruction_kind: barrier, executions: 32, duration_us: 10, kind_us: 10, kernel_share: 0.1, simulated_us: 100}, fires: false}
  - {name: between a few stages, given: {instruction_kind: barrier, executions: 3, duration_us: 90, kind_us: 90, kernel_share: 0.9, simulated_us: 100}, fires: false}
  - {name: no share, given: {instruction_kind: barrier, executions: 32, duration_us: 50}, fires: unknown}
