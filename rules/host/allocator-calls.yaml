id: allocator-calls
scope: idle
title: {en: The device waits while memory is allocated or freed, zh: Device 在等待内存申请或释放}
params:
  much: {value: 0.05, en: The least share of the elapsed time that the device is idle for this cause., zh: 该原因造成的空闲占总时长比例的下限。}
  grave: {value: 0.1, en: "The share from which it is `medium`, in a model whose steps are marked or found.", zh: 整网已标记或识别出 Step 时，达到该比例评为 `medium`。}
applies: idle_cause == 'allocator' and idle_matters
when: cause_share >= much and total_us > 0
saving_us:
  - grounds: idle-time
    us: duration_us
severity: "'medium' if surely(whole_model and runs_steps and cause_share >= grave) else 'low'"
explains: [long-stall, host-bound]
message:
  en: >-
    Calls that allocate or free device memory leave the device idle for {{ cause_share | percent }} of the time.
    {% if caller_line %}Of that, {{ total_us | duration }} are at {{ caller_line }}.{% endif %}
  zh: >-
    申请和释放 Device 内存使 Device 有 {{ cause_share | percent }} 的时间空闲。{% if caller_line %}其中 {{ total_us | duration }} 来自 {{ caller_line }}。{% endif %}
why:
  en: >-
    A framework keeps freed blocks for reuse, so a steady step should not ask the driver for memory. It does when the cache is emptied,
    when sizes keep changing, or when memory is nearly full.
  zh: 框架会缓存已释放的内存块以便复用，稳定的 Step 不应再向驱动申请内存。出现这类调用，通常是因为缓存被清空、张量大小不断变化，或内存即将用尽。
fix:
  - framework: torch_npu
    en: In PyTorch, take `torch.npu.empty_cache()` out of the loop, and set `PYTORCH_NPU_ALLOC_CONF=expandable_segments:True`.
    zh: 在 PyTorch 中，不要在循环里调用 `torch.npu.empty_cache()`，并设置 `PYTORCH_NPU_ALLOC_CONF=expandable_segments:True`。
  - en: Allocate buffers once and reuse them. If memory is nearly full, use a smaller batch.
    zh: 缓冲区只申请一次并反复使用；内存即将用尽时，减小 Batch。
source: The shares are ours. msprof-analyze reports 10 ms of such calls, whatever they cost.
seen_in: synthetic
tests:
  - {name: in every step, given: {idle_cause: allocator, caller_line: "train.py:7", calls: 4, total_us: 60000, duration_us: 15000, share: 0.3, cause_share: 0.3, steps: 4, profile_operators: 20}, fires: true, severity: medium, saving_us: 60000, says: "train.py:7"}
  - {name: hidden behind the device's work, given: {idle_cause: allocator, calls: 4, total_us: 200, host_us: 60000, cause_share: 0.001, steps: 4, profile_operators: 20}, fires: false}
  - {name: no share, given: {idle_cause: allocator, total_us: 600, steps: 4, profile_operators: 20}, fires: unknown}
