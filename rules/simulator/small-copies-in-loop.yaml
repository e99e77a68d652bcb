id: small-copies-in-loop
title: {en: A loop makes many small copies, zh: 循环中有大量小块搬运}
scope: instruction
part_us: duration_us
params:
  small_bytes: {value: 2048, en: A copy must move less than this., zh: 单次搬运的字节数须低于该值。}
  loop: {value: 16, en: The least executions on one core., zh: 单个核上执行次数的下限。}
  much: {value: 0.25, en: The least share of the kernel's time., zh: 占算子耗时比例的下限。}
applies: instruction_kind == 'copy'
when: copy_bytes < small_bytes and executions >= loop and kernel_share >= much
severity:
  # Beside a large copy, a small one is under way for as long as it queues.
  - {level: medium, when: simulated_us >= tiny_us and kernel_share >= high_min_loss}
  - {level: low}
message:
  en: >-
    {% if code_line %}At {{ code_line }}, one{% else %}One{% endif %} core makes {{ executions | number }} copies of {{ copy_bytes | size }}.
    They are under way for {{ duration_us | duration }}, or {{ kernel_share | percent }} of the kernel's time.
  zh: >-
    {% if code_line %}{{ code_line }} 处，{% endif %}单个核执行了 {{ executions | number }} 次 {{ copy_bytes | size }} 的搬运，共
    {{ duration_us | duration }}，占算子耗时的 {{ kernel_share | percent }}。
why:
  en: Each copy to or from global memory pays a fixed latency, so small ones reach a fraction of the bandwidth.
  zh: 每次 GM 搬运都有固定的时延，小块搬运只能达到带宽的一小部分。
fix:
  en: |
    Move several rows with one `DataCopy`, using `blockCount` and the strides of `DataCopyParams`.

    Load a small operand whole before the loop, and collect results in UB before storing them.
  zh: |
    利用 `DataCopyParams` 的 `blockCount` 和间隔参数，用一次 `DataCopy` 搬运多行。

    较小的操作数在循环之前一次性搬入；结果先在 UB 中攒够再搬出。
source: Ours, with the size of small-transfers.
seen_in: synthetic
tests:
  - {name: a row at a time, given: {instruction_kind: copy, code_line: "add.cpp:20", executions: 256, copy_bytes: 64, duration_us: 70, kernel_share: 0.7, simulated_us: 100}, fires: true, severity: medium, says: 256 copies of 64 B}
  - {name: a lesser part, given: {instruction_kind: copy, executions: 256, copy_bytes: 64, duration_us: 30, kernel_share: 0.3, simulated_us: 100}, fires: true, severity: low}
  - {name: large tiles, given: {instruction_kind: copy, executions: 32, copy_bytes: 32768, duration_us: 90, kernel_share: 0.9}, fires: false}
  - {name: little time, given: {instruction_kind: copy, executions: 32, copy_bytes: 64, duration_us: 5, kernel_share: 0.05}, fires: false}
  - {name: no size, given: {instruction_kind: copy, executions: 32, duration_us: 90, kernel_share: 0.9}, fires: unknown}
