id: exposed-communication
scope: device
title: {en: Communication is not hidden behind compute, zh: 通信未被计算掩盖}
params:
  exposed: {value: 0.15, en: "The least share of the elapsed time in exposed communication, without the waiting that is known.", zh: 未掩盖通信（不含已知的等待）占总时长比例的下限。}
  much: {value: 0.3, en: From this share it is `medium`., zh: 达到该比例时评为 `medium`。}
  least_tasks: {value: 10, en: "The fewest tasks that make a timeline, without step marks.", zh: 没有 Step 标记时，构成时间线所需的最少任务数。}
let:
  moving_us: coalesce(exposed_transfer_us, exposed_communication_us)
  named_us: max(coalesce(small_collective_us, 0), coalesce(unaligned_collective_us, 0), coalesce(slow_link_us, 0), coalesce(retransmission_us, 0))
# A lone launch, such as `msprof op` records, has no timeline to lack.
applies: coalesce(communication_us > 0, present(steps) or tasks >= least_tasks)
when: moving_us / duration_us >= exposed
# As a symptom it saves what its cause does. Otherwise it leaves out what another rule promises.
saving_us:
  - {grounds: idle-time, us: "min(named_us, moving_us)", when: named_us >= cause_min_share * (moving_us - named_us)}
  - {grounds: idle-time, us: moving_us - named_us, when: named_us > 0}
  - {grounds: idle-time, us: moving_us}
# A benchmark of a collective has nothing to hide it behind.
severity: "'medium' if moving_us >= much * duration_us and possibly(whole_model) else 'low'"
explained_by: [small-collectives, unaligned-collectives, slow-link, link-retransmission]
message:
  en: >-
    {% if only_transfer %}On {{ name }}, transfers run with no compute beside them for {{ (exposed_transfer_us / duration_us) | percent }} of the time.
    {% elif exposed_transfer_us %}On {{ name }}, collectives run with no compute beside them for {{ (exposed_transfer_us / duration_us) | percent }} of
    the time after the given ranks have arrived. That includes waiting for any others.
    {% else %}On {{ name }}, collectives run with no compute beside them for {{ exposed_communication_share | percent }} of the time.
    That includes waiting for other ranks.{% endif %}
  zh: >-
    {% if only_transfer %}{{ name }} 有 {{ (exposed_transfer_us / duration_us) | percent }} 的时间只有数据传输、没有计算。{% elif
    exposed_transfer_us %}已传入的 Rank 都到达之后，{{ name }} 仍有 {{ (exposed_transfer_us / duration_us) | percent }} 的时间只有通信、没有计算，其中包含等待未传入 Rank 的时间。{% else
    %}{{ name }} 有 {{ exposed_communication_share | percent }} 的时间只有通信、没有计算，其中包含等待其他 Rank 的时间。{% endif %}
why:
  en: >-
    The links and the AI Cores can work at the same time, so a transfer that runs alone costs its whole length. Waiting for
    other ranks is left to `waiting-for-peers` wherever `communication.json` or the other ranks show how long it is.
  zh: 通信链路与 AI Core 可以同时工作，单独进行的传输会全部计入耗时。只要能从 `communication.json` 或其他 Rank 的数据中区分出等待时间，这部分就由 `waiting-for-peers` 报告。
fix:
  - when: not surely(only_transfer)
    en: |
      First separate transfer time from waiting, which overlap cannot remove: check all ranks in one call, or profile at level 1 and keep
      `communication.json` beside the kernel table. The steps below help only with transfers.
    zh: |
      先区分传输与等待，因为等待无法靠通算重叠消除：一次传入所有 Rank 的数据，或以 Level1 采集并把 `communication.json` 与算子表放在一起。以下做法只对传输有效。
  - en: |
      Start collectives early with `async_op=True`, and compute until their result is needed.

      ```python
      handle = all_reduce(grad, async_op=True)  # before: all_reduce(grad)
      other_work()
      handle.wait()
      ```

      - The work in between must neither read nor change that tensor.
    zh: |
      用 `async_op=True` 提前发起集合通信，在用到结果之前继续计算。

      ```python
      handle = all_reduce(grad, async_op=True)  # 修改前：all_reduce(grad)
      other_work()
      handle.wait()
      ```

      - 其间的计算不能读取或修改该张量。
  - framework: torch_npu
    needs: [npu_all_gather_base_mm]
    en: "- PyTorch, tensor parallel: `torch_npu.npu_all_gather_base_mm` and `npu_mm_reduce_scatter_base` overlap a matmul with its collective."
    zh: "- PyTorch 张量并行：使用通算融合算子 `torch_npu.npu_all_gather_base_mm`、`npu_mm_reduce_scatter_base`。"
  - framework: torch_npu
    needs: [npu_mm_all_reduce_base]
    en: "- PyTorch, on A2 and not on A3: `torch_npu.npu_mm_all_reduce_base` does the same for an all-reduce."
    zh: "- PyTorch：AllReduce 可用 `torch_npu.npu_mm_all_reduce_base`（A2 支持，A3 不支持）。"
  - framework: torch_npu
    en: "- PyTorch, data parallel: tune `bucket_cap_mb` of `DistributedDataParallel`."
    zh: "- PyTorch 数据并行：调整 `DistributedDataParallel` 的 `bucket_cap_mb`。"
source: Ours. The public training steps that we measured expose 34 to 75%, of which 3 to 13 points are transfer.
seen_in: real
tests:
  - {name: half of the step, given: {name: rank 0, duration_us: 800000, communication_us: 420000, exposed_communication_us: 400000}, fires: true, severity: medium, saving_us: 400000, says: "50%"}
  - {name: some of it is waiting, given: {name: rank 0, duration_us: 1000, communication_us: 500, exposed_communication_us: 500, exposed_wait_us: 340, only_transfer: true}, fires: true, severity: low, saving_us: 160, says: "16%"}
  - {name: nearly all is waiting, given: {duration_us: 1000, communication_us: 500, exposed_communication_us: 500, exposed_wait_us: 450}, fires: false}
  - {name: beside a lesser cause, given: {duration_us: 1000, communication_us: 500, exposed_communication_us: 500, exposed_wait_us: 0, slow_link_us: 100}, fires: true, saving_us: 400}
  - {name: as a symptom, given: {duration_us: 1000, communication_us: 500, exposed_communication_us: 500, exposed_wait_us: 0, slow_link_us: 300}, fires: true, saving_us: 300}
  - {name: an ordinary quarter, given: {duration_us: 1000, communication_us: 250, exposed_communication_us: 250, profile_operators: 20}, fires: true, severity: low, saving_us: 250}
  - {name: a benchmark, given: {duration_us: 1000, communication_us: 900, exposed_communication_us: 900, profile_operators: 1}, fires: true, severity: low}
  - {name: mostly overlapped, given: {duration_us: 800000, communication_us: 420000, exposed_communication_us: 80000}, fires: false}
  - {name: no collectives, given: {duration_us: 800000, communication_us: 0, exposed_communication_us: 0}, fires: false}
  - {name: a lone launch, given: {tasks: 1}, fires: false}
  - {name: no start times, given: {tasks: 100}, fires: unknown}
