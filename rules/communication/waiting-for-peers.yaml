id: waiting-for-peers
scope: device
title: {en: The device waits for other ranks, zh: Device 在等待其他 Rank}
params:
  waiting: {value: 0.15, en: The least share of the elapsed time spent waiting for other ranks., zh: 等待其他 Rank 的时间占总时长比例的下限。}
  much: {value: 0.2, en: From this share it is `medium`., zh: 达到该比例时评为 `medium`。}
let:
  unexplained_wait_us: waited_us - coalesce(held_up_us, 0)
applies: surely(fused_wait_us > 0) or surely(communication_us > 0)
# Where nothing tells transfer from waiting, all of the exposed communication could be either.
when: waited_us / past_startup_us >= waiting or (exposed_communication_share >= waiting and exposed_wait_us - coalesce(startup_wait_us, 0) >= waiting * past_startup_us)
# As a symptom it saves what its cause does. Otherwise it leaves out what that cause accounts for.
saving_us:
  - {grounds: idle-time, us: "min(held_up_saving_us, waited_us)", when: held_up_saving_us >= cause_min_share * unexplained_wait_us}
  - {grounds: idle-time, us: unexplained_wait_us, when: held_up_us > 0}
  - {grounds: idle-time, us: waited_us}
severity: "'medium' if waited_us >= much * past_startup_us else 'low'"
across_ranks: true
explained_by: [late-rank, pipeline-imbalance, slow-link, link-retransmission]
message:
  en: >-
    On {{ name }}, {{ (waited_us / past_startup_us) | percent }} of the time is spent waiting for other ranks.
    {% if fused_wait_us > waited_us / 2 %}Most of it is inside kernels that communicate, above all {{ fused_wait_operator }}.{% endif %}
  zh: >-
    {{ name }} 有 {{ (waited_us / past_startup_us) | percent }} 的时间在等待其他 Rank。{% if fused_wait_us > waited_us / 2
    %}其中大部分发生在通算融合算子内部，主要是 {{ fused_wait_operator }}。{% endif %}
why:
  en: >-
    A collective, and a kernel that has one inside, lasts until the last rank joins it. Neither a faster link nor overlap nor
    tuning that kernel shortens the wait: its cause is on another rank.
  zh: 集合通信以及通算融合算子都要等最后一个 Rank 加入才能完成。更快的链路、通算重叠或调优该算子都无法缩短这段等待，原因在其他 Rank 上。
fix:
  - when: possibly(peer_count == 0)
    en: Profile every rank and check them in one call, so that `late-rank` can name the one that comes last.
    zh: 采集所有 Rank 并一次性传入，以便 `late-rank` 指出最后到达的 Rank。
  - when: surely(pipeline_stage >= 0)
    en: Use more micro-batches or an interleaved schedule, so that each pipeline stage waits less for the others to fill and drain.
    zh: 增加 Micro Batch 数或改用交错式调度（虚拟流水线），减少各 Stage 在流水线填充和排空阶段的等待。
  - en: |
      Find the rank that waits least with `advisor metrics PATH --per device`, and remove its extra work, since the others wait for it. `--per collective` shows which collectives wait.

      - Give all ranks equal work: batches of similar sequence lengths, and similar numbers of tokens for each expert.
      - Move logging, checkpoints and evaluation that only one rank does out of the step.
      - If only the first collective waits, the ranks may have started profiling at different times. Record several steps to be sure.
    zh: |
      用 `advisor metrics PATH --per device` 找出等待最少的 Rank（其他 Rank 都在等它），并去掉它多做的工作。`--per collective` 可查看哪些通信在等待。

      - 均衡负载：各 Rank 的序列长度相近，各专家的 Token 数相近。
      - 把只在某一个 Rank 上执行的日志、保存权重和评估移出 Step。
      - 如果只有第一次通信在等待，可能是各 Rank 开始采集的时间不同。多采集几个 Step 即可区分。
source: Ours. A public AlexNet step waits for 72% of its time in all-reduces, and a public MoE decode for 45% in fused kernels.
seen_in: real
tests:
  - {name: in collectives, given: {name: rank 0, duration_us: 1000, communication_us: 800, exposed_communication_us: 750, exposed_wait_us: 720, fused_wait_us: 0}, fires: true, severity: medium, saving_us: 720, says: "72%"}
  - {name: in fused kernels, given: {name: device 0, duration_us: 1000, communication_us: 0, exposed_communication_us: 0, fused_wait_us: 590, fused_wait_operator: MoeDistributeDispatch}, fires: true, severity: medium, saving_us: 590, says: MoeDistributeDispatch}
  - {name: both together, given: {duration_us: 1000, communication_us: 90, exposed_communication_us: 90, exposed_wait_us: 80, fused_wait_us: 80}, fires: true, severity: low, saving_us: 160}
  - {name: as a symptom, given: {duration_us: 1000, communication_us: 400, exposed_communication_us: 400, exposed_wait_us: 300, held_up_us: 200, held_up_saving_us: 100}, fires: true, saving_us: 100}
  - {name: beside a lesser cause, given: {duration_us: 1000, communication_us: 400, exposed_communication_us: 400, exposed_wait_us: 300, held_up_us: 60, held_up_saving_us: 60}, fires: true, saving_us: 240}
  - {name: only in the first step, given: {duration_us: 1000, communication_us: 400, exposed_communication_us: 400, exposed_wait_us: 380, startup_wait_us: 370}, fires: false}
  - {name: transfers, given: {duration_us: 1000, communication_us: 400, exposed_communication_us: 400, exposed_wait_us: 30}, fires: false}
  - {name: little communication, given: {duration_us: 1000, communication_us: 40, exposed_communication_us: 40}, fires: false}
  - {name: nothing tells, given: {duration_us: 1000, communication_us: 400, exposed_communication_us: 400}, fires: unknown}
