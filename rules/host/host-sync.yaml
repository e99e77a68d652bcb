id: host-sync
scope: idle
title: {en: The device is left idle after the host waits for it, zh: Host 同步之后 Device 无任务可执行}
params:
  much: {value: 0.05, en: The least share of the elapsed time that the device is idle for this cause., zh: 该原因造成的空闲占总时长比例的下限。}
  grave: {value: 0.1, en: "The share from which it is `medium`, in a model whose steps are marked or found.", zh: 整网已标记或识别出 Step 时，达到该比例评为 `medium`。}
applies: idle_cause == 'sync' and idle_matters
when: cause_share >= much and total_us > 0
saving_us:
  - grounds: idle-time
    us: duration_us
severity: "'medium' if surely(whole_model and runs_steps and cause_share >= grave) else 'low'"
explains: [data-dependent-shape-sync, long-stall, host-bound]
message:
  en: >-
    Synchronisation leaves the device idle for {{ cause_share | percent }} of the time.
    {% if caller_line %}At {{ caller_line }} the{% else %}The{% endif %} host waits {{ calls | number }} times{% if framework_operator %} in
    {{ framework_operator }}{% endif %}, and the device then idles for {{ total_us | duration }}.
    {% if with_stacks %}Python stacks were recorded, which makes these gaps longer.{% endif %}
  zh: >-
    同步使 Device 有 {{ cause_share | percent }} 的时间空闲。Host{% if caller_line %} 在 {{ caller_line }}{% endif %}{% if framework_operator %} 因
    {{ framework_operator }}{% endif %} 等待 {{ calls | number }} 次，随后 Device 共空闲 {{ total_us | duration }}。{% if with_stacks %}本次采集记录了
    Python 调用栈，空闲会因此偏长。{% endif %}
why:
  en: >-
    The host normally launches ahead of the device. A synchronisation gives up that lead, so the device has nothing to run until the
    next launch. The wait itself is mostly the device's own work, and does not count as a saving.
  zh: Host 通常领先于 Device 下发任务。同步会让这段提前量归零，Device 只能空等下一次下发。等待的时间大多是 Device 自身在工作，不能算作收益。
fix:
  - en: Keep values on the device, and read them only once every few steps. Take explicit synchronisation out of the step.
    zh: 把数值留在 Device 上，每隔多个 Step 再读取一次；去掉 Step 内的显式同步。
  - framework: torch_npu
    en: |
      - `.item()`, `.cpu()`, `.tolist()`, `print(tensor)` and `if tensor:` all wait. Add up `loss.detach()`, and call `.item()` when you log.
      - So do `nonzero` and indexing by a mask. Use `torch.where`.
      - Copy inputs from pinned memory with `.to(device, non_blocking=True)`.
    zh: |
      - `.item()`、`.cpu()`、`.tolist()`、`print(tensor)` 和 `if tensor:` 都会等待。可累加 `loss.detach()`，打印日志时再调用 `.item()`。
      - `nonzero` 和布尔索引同样会等待，可改用 `torch.where`。
      - 输入放在锁页内存中，用 `.to(device, non_blocking=True)` 拷贝。
source: Ours. msprof-analyze counts synchronisations, whatever they cost.
seen_in: synthetic
tests:
  - {name: an item in each step, given: {idle_cause: sync, caller_line: "train.py:40", framework_operator: "aten::item", calls: 4, total_us: 8000, duration_us: 2000, share: 0.2, cause_share: 0.2, steps: 4, profile_operators: 20}, fires: true, severity: medium, saving_us: 8000, says: "train.py:40"}
  - {name: a small share, given: {idle_cause: sync, calls: 4, total_us: 8000, duration_us: 2000, share: 0.06, cause_share: 0.06, steps: 4, profile_operators: 20}, fires: true, severity: low}
  - {name: a long wait that costs nothing, given: {idle_cause: sync, calls: 1, total_us: 44, host_us: 91000, cause_share: 0, steps: 4, profile_operators: 20}, fires: false}
  - {name: a benchmark of one kernel, given: {idle_cause: sync, calls: 10, total_us: 600, cause_share: 0.2, steps: 10, profile_operators: 1}, fires: false}
  - {name: no share, given: {idle_cause: sync, total_us: 600, steps: 4, profile_operators: 20}, fires: unknown}
