id: unused-reserved-memory
scope: memory
title: {en: Much of the reserved memory is never used, zh: 预留内存中有很大一部分始终未被使用}
params:
  used: {value: 0.7, en: The highest share of the reserved memory that tensors hold at their peak., zh: 张量占用峰值与预留内存之比的上限。}
  least_mib: {value: 2048, en: "The least that stays unused, in MiB.", zh: 未使用内存的下限（MiB）。}
when: reserved_use <= used and peak_reserved_bytes - peak_allocated_bytes >= least_mib * 1048576
# A step outside the capture may need it.
severity: info
message:
  en: The allocator reserves {{ peak_reserved_bytes | size }}, and tensors never hold more than {{ peak_allocated_bytes | size }} of it.
  zh: 内存分配器预留了 {{ peak_reserved_bytes | size }}，而张量最多只占用其中的 {{ peak_allocated_bytes | size }}。
why:
  en: >-
    The allocator keeps the blocks that it has freed. The rest is either left from a larger step before the capture, or cut into
    pieces that fit no tensor. It costs no time, so this is for information only.
  zh: 内存分配器会缓存已释放的内存块。多出的部分或是采集之前更大的 Step 留下的，或是已碎片化到放不下任何张量。它本身不耗时，因此这只是一条提示。
fix:
  - en: If you need more memory, pad inputs to a few fixed sizes, so that freed blocks fit again.
    zh: 如需腾出内存，可把输入补齐到少数几种固定大小，使释放的内存块能够复用。
  - framework: torch_npu
    en: "- PyTorch: `PYTORCH_NPU_ALLOC_CONF=expandable_segments:True` lets segments grow, which leaves fewer pieces."
    zh: "- PyTorch：设置 `PYTORCH_NPU_ALLOC_CONF=expandable_segments:True`，让内存段可以扩展，以减少碎片。"
source: Ours. The two whole public training steps that we measured use 82 and 99% of what they reserve.
seen_in: synthetic
tests:
  - {name: half unused, given: {peak_allocated_bytes: 10737418240, peak_reserved_bytes: 21474836480}, fires: true, severity: info, says: 20 GiB}
  - {name: nearly all used, given: {peak_allocated_bytes: 20401094656, peak_reserved_bytes: 21474836480}, fires: false}
  - {name: a small model, given: {peak_allocated_bytes: 1048576, peak_reserved_bytes: 20971520}, fires: false}
  - {name: nothing reserved is recorded, given: {peak_allocated_bytes: 1048576}, fires: unknown}
