id: l2-thrash
title: {en: Data leaves L2 before it is used again, zh: 数据在复用之前被挤出 L2}
part: transfer
part_us: coalesce(transfer_part_us, running_us)
params:
  hit_rate: {value: 0.5, en: The L2 read hit rate must be under this., zh: L2 读命中率须低于该值。}
  passes: {value: 2, en: Misses must read more than this many times the bytes that the kernel needs., zh: 缺失读取的数据须超过算子所需字节数的该倍数。}
  line_bytes: {value: 128, en: The bytes that one counted miss reads., zh: 每次计数的缺失所读取的字节数。}
# The bytes of a counted miss are known only for A2 and A3.
applies: tunable and chip_family == 'A2' and cost_bytes > l2_mib * 1048576 and not random_access
when: l2_read_hit_rate < hit_rate and l2_read_misses * line_bytes / cost_bytes > passes
saving_us:
  - {grounds: traffic, us: "min(headroom_us, (l2_read_misses * line_bytes - cost_bytes) / dram_gb_per_s / 1000)"}
max_severity: medium
explains: [slow-load, cube-starved, redundant-traffic, transfer-bound, memory-bound, mac-ratio-low, read-heavy-traffic]
message:
  en: >-
    {{ l2_read_hit_rate | percent }} of reads hit L2, so about {{ (l2_read_misses * line_bytes) | size }} comes from main memory for
    tensors of {{ cost_bytes | size }}.
  zh: L2 读命中率为 {{ l2_read_hit_rate | percent }}，张量合计 {{ cost_bytes | size }}，却从主存读取了约 {{ (l2_read_misses * line_bytes) | size }}。
why:
  en: The tensors are larger than L2 and are read several times, so each pass evicts what the next one needs. A kernel that reads its data once always misses.
  zh: 张量大于 L2 且被多次读取，每一遍都会挤掉下一遍要用的数据。只读一遍的算子本来就不会命中。
fix:
  - reader: author
    en: |
      Cut the data into slices that fit in L2, and finish every pass over a slice before starting the next.

      ```cpp
      for (uint32_t slice = 0; slice < slices; ++slice)
          for (uint32_t pass = 0; pass < passes; ++pass) Process(slice, pass);
      ```

      - That is right only if no pass needs the results of other slices.
    zh: |
      把数据切成能放入 L2 的分片，一个分片的各遍处理全部完成后再处理下一个。

      ```cpp
      for (uint32_t slice = 0; slice < slices; ++slice)
          for (uint32_t pass = 0; pass < passes; ++pass) Process(slice, pass);
      ```

      - 前提是每一遍处理都不依赖其他分片的结果。
  - reader: author
    needs: [Triton]
    en: "- Triton: group the tiles of a product with `tl.swizzle2d`."
    zh: "- Triton：用 `tl.swizzle2d` 对矩阵乘的分块分组。"
  - reader: caller
    en: Split the call along an axis whose rows do not depend on each other, into slices that fit in L2.
    zh: 沿各行互不依赖的轴拆分调用，使每个分片都能放入 L2。
source: The thresholds are ours. The 128 B of a miss follows from the counts in the data_copy sample in asc-devkit.
seen_in: published
tests:
  - {name: four passes over 302 MB, given: {duration_us: 828, chip_family: A2, l2_mib: 192, dram_gb_per_s: 1800, cost_bytes: 301989888, l2_read_hits: 429, l2_read_misses: 9437187}, fires: true, severity: medium, saving_us: 503}
  - {name: one streaming pass, given: {duration_us: 216, chip_family: A2, l2_mib: 192, cost_bytes: 301989888, l2_read_hits: 100, l2_read_misses: 2359296}, fires: false}
  - {name: not captured, given: {duration_us: 828, chip_family: A2, l2_mib: 192, cost_bytes: 301989888}, fires: unknown}
