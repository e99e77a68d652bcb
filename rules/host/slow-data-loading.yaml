id: slow-data-loading
scope: idle
title: {en: The device waits for the data loader, zh: Device 在等待数据加载}
params:
  much: {value: 0.05, en: The least share of the elapsed time that the device is idle for this cause., zh: 该原因造成的空闲占总时长比例的下限。}
  grave: {value: 0.1, en: "The share from which it is `medium`, in a model whose steps are marked or found.", zh: 整网已标记或识别出 Step 时，达到该比例评为 `medium`。}
  first_batch_us: {value: 10000, en: "In a capture of one step, the shortest wait before its first launch.", zh: 只采集一个 Step 时，首个任务之前等待时长的下限。}
let:
  idles: cause_share >= much and total_us > 0
  # Elapsed time begins with the first launch, so a single step's wait for its batch is no part of it.
  starts_late: surely(steps == 1 and before_launches_us >= max(first_batch_us, much * reference_us))
applies: idle_cause == 'data_loading' and idle_matters
when: idles or starts_late
saving_us:
  - {grounds: idle-time, us: duration_us, when: idles}
severity: "'medium' if surely(whole_model and runs_steps and cause_share >= grave) else 'low'"
explains: [long-stall, host-bound]
message:
  en: >-
    {% if total_us %}The device idles for {{ total_us | duration }}, {{ share | percent }} of the time, while the host waits for a batch{% else %}The
    step waits {{ before_launches_us | duration }} for its batch before its first launch, and then takes {{ reference_us | duration }}{% endif %}{% if caller_line %}
    ({{ caller_line }}){% endif %}.
  zh: >-
    {% if total_us %}Host 等待数据期间 Device 空闲 {{ total_us | duration }}，占总时长的 {{ share | percent }}{% else %}该 Step 在首个任务之前等待数据
    {{ before_launches_us | duration }}，之后耗时 {{ reference_us | duration }}{% endif %}{% if caller_line %}（{{ caller_line }}）{% endif %}。
why:
  en: >-
    The next batch should be ready when a step ends. An epoch's first batch also waits for the workers to start, so capture several
    steps from its middle.
  zh: 一个 Step 结束时，下一批数据应当已经就绪。每个 Epoch 的第一批数据还要等待 Worker 启动，因此应在 Epoch 中段连续采集多个 Step。
fix:
  - framework: torch_npu
    en: "In PyTorch, load in parallel: `DataLoader(num_workers=8, pin_memory=True, persistent_workers=True)`."
    zh: 在 PyTorch 中并行加载：`DataLoader(num_workers=8, pin_memory=True, persistent_workers=True)`。
  - framework: mindspore
    en: In MindSpore, raise `num_parallel_workers` of the dataset and of its `map`.
    zh: 在 MindSpore 中，调大数据集及其 `map` 的 `num_parallel_workers`。
  - en: Keep the data on a local disk, and unpack and decode it ahead of training.
    zh: 把数据放在本地磁盘上，并在训练之前完成解压和解码。
source: The 10 ms are msprof-analyze's. The shares are ours.
seen_in: synthetic
tests:
  - {name: between the steps, given: {idle_cause: data_loading, calls: 4, total_us: 60000, duration_us: 15000, share: 0.3, cause_share: 0.3, steps: 4, profile_operators: 20}, fires: true, severity: medium, saving_us: 60000}
  - {name: before the only step, given: {idle_cause: data_loading, calls: 1, total_us: 0, duration_us: 0, before_launches_us: 80000, reference_us: 136000, cause_share: 0, steps: 1, profile_operators: 20}, fires: true, severity: low, grounds: none, says: before its first launch}
  - {name: a batch that is ready, given: {idle_cause: data_loading, calls: 1, total_us: 0, before_launches_us: 3300, reference_us: 136000, cause_share: 0, steps: 1, profile_operators: 20}, fires: false}
  - {name: no share, given: {idle_cause: data_loading, total_us: 600, steps: 4, profile_operators: 20}, fires: unknown}
