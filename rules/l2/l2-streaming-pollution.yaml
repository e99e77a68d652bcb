id: l2-streaming-pollution
title: {en: Inputs that are read once push the output out of L2, zh: 只读一次的输入把输出挤出了 L2}
part: transfer
params:
  worthwhile: {value: 0.1, en: The least share of the duration that could be saved., zh: 至少能节省的耗时比例。}
let:
  l2_bytes: l2_mib * 1048576
  # The gain is the part of the output that can stay in L2.
  gain_us: min(duration_us - input_bytes / dram_gb_per_s / 1000, min(output_bytes, l2_bytes) / dram_gb_per_s / 1000)
applies: tunable and at_memory_roof and family in ['elementwise', 'cast'] and chip_family in ['A2', '950']
when: input_bytes > l2_bytes and gain_us / duration_us >= worthwhile
saving_us:
  - {grounds: traffic, us: gain_us}
max_severity: info
message:
  en: It streams {{ input_bytes | size }} of input through an L2 of {{ l2_mib | number }} MiB, which could hold output instead.
  zh: "{{ input_bytes | size }} 的输入流经 {{ l2_mib | number }} MiB 的 L2，而这些空间本可以用来存放输出。"
why:
  en: >-
    Bypassing L2 for the inputs made the vendor's Add sample 29% faster. Measure the whole step: the next kernel may want those
    inputs, or pay for the write-back that was put off.
  zh: 让输入绕过 L2 后，官方 Add 样例的耗时减少了 29%。请以整个 Step 的耗时为准：后续算子可能还要用这些输入，或要承担被推迟的回写。
fix:
  - reader: author
    en: Bypass L2 for inputs that are read once, and that the next kernel does not read.
    zh: 对只读一次、且下一个算子也不会读取的输入，绕过 L2。
  - reader: author
    needs: [SetL2CacheHint]
    en: |
      ```cpp
      xGm.SetL2CacheHint(AscendC::CacheMode::CACHE_MODE_DISABLE);
      ```
    zh: |
      ```cpp
      xGm.SetL2CacheHint(AscendC::CacheMode::CACHE_MODE_DISABLE);
      ```
  - reader: caller
    en: Fuse it with the operator that reads its result, or work in slices whose inputs and result fit in L2 together.
    zh: 与读取其结果的算子融合，或分片处理，使每片的输入和结果能同时放入 L2。
source: Ours, after the add_high_performance sample in asc-devkit.
seen_in: real
tests:
  - {name: the Add sample, given: {duration_us: 264, at_memory_roof: true, family: elementwise, chip_family: A2, l2_mib: 192, dram_gb_per_s: 1800, input_bytes: 268435456, output_bytes: 134217728}, fires: true, severity: info, saving_us: 74.6}
  - {name: the inputs fit, given: {duration_us: 66, at_memory_roof: true, family: elementwise, chip_family: A2, l2_mib: 192, dram_gb_per_s: 1800, input_bytes: 67108864, output_bytes: 33554432}, fires: false}
  - {name: an unknown L2 size, given: {duration_us: 264, at_memory_roof: true, family: elementwise, chip_family: A2, dram_gb_per_s: 1800, input_bytes: 268435456, output_bytes: 134217728}, fires: unknown}
