id: sync-batch-norm
scope: idle
title: {en: The device waits for SyncBatchNorm's host code, zh: Device 在等待 SyncBatchNorm 的 Host 侧逻辑}
params:
  much: {value: 0.05, en: The least share of the elapsed time that the device is idle for this cause., zh: 该原因造成的空闲占总时长比例的下限。}
  grave: {value: 0.1, en: "The share from which it is `medium`, in a model whose steps are marked or found.", zh: 整网已标记或识别出 Step 时，达到该比例评为 `medium`。}
applies: idle_cause == 'sync_batch_norm' and idle_matters
when: cause_share >= much and total_us > 0
saving_us:
  - grounds: idle-time
    us: duration_us
severity: "'medium' if surely(whole_model and runs_steps and cause_share >= grave) else 'low'"
explains: [long-stall, host-bound]
message:
  en: >-
    SyncBatchNorm leaves the device idle for {{ cause_share | percent }} of the time.
    {% if caller_line %}Of that, {{ total_us | duration }} are at {{ caller_line }}.{% endif %}
  zh: >-
    SyncBatchNorm 使 Device 有 {{ cause_share | percent }} 的时间空闲。{% if caller_line %}其中 {{ total_us | duration }} 来自 {{ caller_line }}。{% endif %}
why:
  en: Each such layer exchanges its statistics with all ranks and launches many small kernels, in both the forward and the backward pass.
  zh: 每个这样的层在前向和反向中都要与所有 Rank 交换统计量，并下发大量小算子。
fix:
  - en: Use plain BatchNorm if each rank's batch is large enough for its own statistics. That changes the results, so check the accuracy.
    zh: 如果单个 Rank 的 Batch 足以得到稳定的统计量，可改用普通 BatchNorm。这会改变计算结果，请验证精度。
source: The shares are ours. msprof-analyze warns from 20 calls, whatever they cost.
seen_in: synthetic
tests:
  - {name: in every step, given: {idle_cause: sync_batch_norm, caller_line: "train.py:7", calls: 4, total_us: 60000, duration_us: 15000, share: 0.3, cause_share: 0.3, steps: 4, profile_operators: 20}, fires: true, severity: medium, saving_us: 60000, says: "train.py:7"}
  - {name: hidden behind the device's work, given: {idle_cause: sync_batch_norm, calls: 4, total_us: 200, host_us: 60000, cause_share: 0.001, steps: 4, profile_operators: 20}, fires: false}
  - {name: no share, given: {idle_cause: sync_batch_norm, total_us: 600, steps: 4, profile_operators: 20}, fires: unknown}
