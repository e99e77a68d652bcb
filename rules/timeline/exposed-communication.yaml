id: exposed-communication
scope: device
title: {en: Communication is not hidden behind compute, zh: 通信未被计算掩盖}
params:
  exposed: {value: 0.15, en: The least share of the elapsed time in exposed communication., zh: 未掩盖通信占总时长比例的下限。}
  least_tasks: {value: 10, en: "The fewest tasks that make a timeline, without step marks.", zh: 没有 Step 标记时，构成时间线所需的最少任务数。}
# A lone launch, such as `msprof op` records, has no timeline to lack.
applies: coalesce(communication_us > 0, present(steps) or tasks >= least_tasks)
when: exposed_communication_share >= exposed
saving_us:
  - grounds: idle-time
    us: exposed_communication_us
# The time of a collective includes waiting for peers, which no overlap removes.
max_severity: low
message:
  en: >-
    On {{ name }}, collectives run with no compute beside them for {{ exposed_communication_share | percent }} of the time.
    That includes waiting for other ranks.
  zh: "{{ name }} 有 {{ exposed_communication_share | percent }} 的时间只有通信、没有计算，其中包含等待其他 Rank 的时间。"
why:
  en: >-
    A collective lasts until the last rank joins it, so this is transfer time, a slow or late rank, or a pipeline bubble.
    `communication.json` parts transit time from wait time.
  zh: 集合通信要等最后一个 Rank 加入才能完成，因此这段时间可能是数据传输、慢卡或流水线空泡。`communication.json` 中分别记录了传输时间和等待时间。
fix:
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
  - en: |
      - Pipeline parallel: use more micro-batches, and even out the stages.
      - Check all ranks in one call, so that `slow-rank` can compare them.
    zh: |
      - 流水线并行：增加 Micro Batch 数，并均衡各 Stage 的负载。
      - 一次传入所有 Rank 的数据，以便 `slow-rank` 规则进行比较。
source: Ours. The public training steps that we measured expose 34 to 75%, hence the cap.
seen_in: real
tests:
  - {name: half of the step, given: {name: rank 0, duration_us: 800000, communication_us: 420000, exposed_communication_us: 400000}, fires: true, severity: low, saving_us: 400000, says: "50%"}
  - {name: mostly overlapped, given: {duration_us: 800000, communication_us: 420000, exposed_communication_us: 80000}, fires: false}
  - {name: no collectives, given: {duration_us: 800000, communication_us: 0, exposed_communication_us: 0}, fires: false}
  - {name: a lone launch, given: {tasks: 1}, fires: false}
  - {name: no start times, given: {tasks: 100}, fires: unknown}
