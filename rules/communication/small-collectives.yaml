id: small-collectives
scope: device
title: {en: Many collectives are too small to use the links, zh: 小包通信过多，链路带宽未被利用}
params:
  count: {value: 10, en: The fewest small collectives., zh: 小包通信次数的下限。}
  lost: {value: 0.05, en: The least share of the elapsed time in their latency., zh: 小包通信的时延占总时长比例的下限。}
  much: {value: 0.2, en: From this share it is `medium`., zh: 达到该比例时评为 `medium`。}
applies: present(small_collectives)
when: small_collectives >= count and small_collective_us / duration_us >= lost
saving_us:
  - {grounds: launch, us: small_collective_us}
severity: "'medium' if small_collective_us >= much * duration_us and possibly(whole_model) else 'low'"
message:
  en: >-
    On {{ name }}, {{ small_collectives | number }} small collectives spend {{ small_collective_us | duration }} neither moving data nor waiting for a rank.
  zh: >-
    {{ name }} 上的 {{ small_collectives | number }} 次小包通信，有 {{ small_collective_us | duration }} 既不在传输数据，也不在等待其他 Rank。
why:
  en: Every collective costs a launch and a handshake, whatever its size. Only that time counts here, and only where no compute hides it.
  zh: 无论数据量多小，每次集合通信都有下发和握手的开销。这里只统计这部分开销中未被计算掩盖的时间。
fix:
  - en: |
      Join small tensors that are ready at the same time into one buffer, and reduce that once.

      - Where each result is needed at once, as in tensor-parallel decoding, use a larger batch or fewer ranks in the group.
    zh: |
      把同时就绪的小张量拼成一块缓冲区，只通信一次。

      - 如果每次通信的结果都要立即使用（例如张量并行的 Decode），请增大 Batch 或减少通信域内的 Rank 数。
  - framework: torch_npu
    en: "- PyTorch, data parallel: raise `bucket_cap_mb` of `DistributedDataParallel`, and accumulate gradients under `no_sync()`."
    zh: "- PyTorch 数据并行：增大 `DistributedDataParallel` 的 `bucket_cap_mb`，梯度累积时使用 `no_sync()`。"
  - needs: [HCCL_OP_EXPANSION_MODE]
    en: "- Inference: `HCCL_OP_EXPANSION_MODE=AIV` runs small collectives on the vector cores, which starts them sooner."
    zh: "- 推理：设置 `HCCL_OP_EXPANSION_MODE=AIV`，由 Vector 核执行小包通信，可降低时延。"
source: Ours. msprof-analyze counts small packets whatever they cost, and reports three that are worth 0.1% of a public LLM step.
seen_in: synthetic
tests:
  - {name: a quarter of the step, given: {name: rank 0, duration_us: 20000, small_collectives: 200, small_collective_us: 5000}, fires: true, severity: medium, saving_us: 5000, says: 200 small}
  - {name: worth little, given: {duration_us: 810000, small_collectives: 30, small_collective_us: 800}, fires: false}
  - {name: only a few, given: {duration_us: 1000, small_collectives: 3, small_collective_us: 100}, fires: false}
  - {name: no elapsed time, given: {small_collectives: 30, small_collective_us: 800}, fires: unknown}
