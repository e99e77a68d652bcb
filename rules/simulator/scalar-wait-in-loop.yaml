id: scalar-wait-in-loop
title: {en: The Scalar unit waits for another pipe in every pass of a loop, zh: 循环中每次迭代 Scalar 都在等待其他流水}
scope: instruction
part_us: duration_us
params:
  loop: {value: 8, en: The least executions on one core., zh: 单个核上执行次数的下限。}
  much: {value: 0.25, en: "The least share of the kernel's time, over all lines.", zh: 所有代码行合计占算子耗时比例的下限。}
let:
  kind_share: kernel_share * kind_us / duration_us
applies: instruction_kind == 'scalar-wait' and duration_us > 0
when: executions >= loop and kind_share >= much
severity:
  - {level: medium, when: simulated_us >= tiny_us}
  - {level: low}
message:
  en: >-
    {% if code_line %}At {{ code_line }}, the{% else %}The{% endif %} Scalar unit waits for another pipe
    {{ executions | number }} times on one core, for {{ duration_us | duration }}, or {{ kernel_share | percent }} of the kernel's time.
  zh: >-
    {% if code_line %}{{ code_line }} 处，{% endif %}单个核上 Scalar 等待其他流水 {{ executions | number }} 次，共 {{ duration_us | duration }}，占算子耗时的
    {{ kernel_share | percent }}。
why:
  en: >-
    The Scalar unit issues every instruction, so while it waits, no pipe gets new work, and each pass is a round trip. The wait
    includes the work it waits for, so it is not all lost, and no saving is given.
  zh: 所有指令都由 Scalar 发射，它等待期间任何流水都得不到新任务，每次迭代都是一次往返。等待时间包含被等待的任务，并非全部是损失，所以不给出可节省的时间。
fix:
  en: |
    Keep the values in UB and work on them with Vector instructions, instead of a `GetValue` in every pass.

    Where the Scalar unit must read them, wait once before the loop and read a whole batch.
  zh: |
    把数据留在 UB 中用 Vector 指令处理，不要每次迭代都调用 `GetValue`。

    如果必须由 Scalar 读取，请在循环之前只等待一次，再成批读取。
source: Ours.
seen_in: real
tests:
  - {name: half of the time, given: {instruction_kind: scalar-wait, code_line: "add.cpp:38", executions: 32, duration_us: 50, kind_us: 50, kernel_share: 0.5, simulated_us: 100}, fires: true, severity: medium, says: "At add.cpp:38"}
  - {name: one of three lines, given: {instruction_kind: scalar-wait, executions: 32, duration_us: 10, kind_us: 30, kernel_share: 0.1, simulated_us: 100}, fires: true, says: 32 times}
  - {name: a tiny kernel, given: {instruction_kind: scalar-wait, executions: 32, duration_us: 1, kind_us: 1, kernel_share: 0.5, simulated_us: 2}, fires: true, severity: low}
  - {name: little time, given: {instruction_kind: scalar-wait, executions: 32, duration_us: 10, kind_us: 10, kernel_share: 0.1, simulated_us: 100}, fires: false}
  - {name: between a few stages, given: {instruction_kind: scalar-wait, executions: 3, duration_us: 90, kind_us: 90, kernel_share: 0.9, simulated_us: 100}, fires: false}
  - {name: no share, given: {instruction_kind: scalar-wait, executions: 32, duration_us: 50}, fires: unknown}
