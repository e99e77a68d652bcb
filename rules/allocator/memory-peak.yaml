id: memory-peak
scope: memory
title: {en: One operator's blocks make up much of the memory peak, zh: 内存峰值中有很大一部分来自同一个算子}
params:
  owned: {value: 0.1, en: The least share of the peak that one operator's blocks hold., zh: 同一算子申请的内存占峰值比例的下限。}
  least_mib: {value: 128, en: "The least that they hold, in MiB.", zh: 这部分内存的下限（MiB）。}
when: peak_owner_bytes / peak_allocated_bytes >= owned and peak_owner_bytes >= least_mib * 1048576
# A capture does not record the device's capacity, so nothing says that the peak is too high.
severity: info
message:
  en: >-
    Tensors peak at {{ peak_allocated_bytes | size }} of the {{ peak_reserved_bytes | size }} reserved.
    Blocks from {{ peak_owner }} then hold {{ peak_owner_bytes | size }}.
  zh: >-
    张量占用的峰值为 {{ peak_allocated_bytes | size }}，预留内存为 {{ peak_reserved_bytes | size }}。峰值时刻，{{ peak_owner }} 申请的内存占 {{ peak_owner_bytes | size }}。
why:
  en: The peak decides which batch fits. It costs no time, so this is for information only. `advisor metrics --per allocation` lists all of its owners.
  zh: 峰值决定了能容纳多大的 Batch。它本身不耗时，因此这只是一条提示。`advisor metrics --per allocation` 可列出峰值的全部构成。
fix:
  - en: If you need more memory, free those results sooner, compute them in pieces, or recompute them in the backward pass instead of keeping them.
    zh: 如需腾出内存，可以尽早释放这些结果、分块计算，或改为在反向传播时重计算。
source: Ours, from the allocator records of two public training steps.
seen_in: real
tests:
  - {name: a fifth of the peak, given: {peak_allocated_bytes: 10737418240, peak_reserved_bytes: 11811160064, peak_owner: "aten::mm", peak_owner_bytes: 2147483648}, fires: true, severity: info, says: 10 GiB of the 11 GiB}
  - {name: spread out, given: {peak_allocated_bytes: 10737418240, peak_owner_bytes: 536870912}, fires: false}
  - {name: a small model, given: {peak_allocated_bytes: 2097152, peak_owner_bytes: 1048576}, fires: false}
  - {name: no blocks, given: {peak_allocated_bytes: 10737418240}, fires: unknown}
