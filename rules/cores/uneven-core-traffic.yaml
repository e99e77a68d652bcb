id: uneven-core-traffic
scope: core
title: {en: One core moves far more data than its peers, zh: 个别核的搬运量远高于其他核}
part: cores
params:
  skew: {value: 1.5, en: The least `traffic_skew` of a core., zh: 单个核 `traffic_skew` 的下限。}
applies: sampled
when: traffic_skew >= skew
severity: low
message:
  en: Its traffic to main memory is {{ traffic_skew | number }} times that of the median core.
  zh: 该核的主存访问带宽是各核中位数的 {{ traffic_skew | number }} 倍。
why:
  en: Over a whole capture, cores that share the work evenly have about the same bandwidth. A core with far more traffic gets the remainders, or the kernels that have only one block.
  zh: 在整个采集期间，均分任务的各核带宽应大致相同。明显偏高的核通常承担了尾块，或承担了只有一个 Block 的算子。
fix:
  - en: Find the operator with `msprof --aic-mode=task-based`, which counts for each kernel.
    zh: 用 `msprof --aic-mode=task-based` 按算子采集，找出是哪个算子。
  - reader: author
    en: See how its `SetBlockDim` and its tiling divide the data among the cores.
    zh: 检查其 `SetBlockDim` 和 Tiling 如何分配数据。
  - reader: caller
    en: Give it more rows at a time, in a number that the cores can share evenly.
    zh: 每次传入更多的行，并使行数能被各核均分。
source: Ours.
seen_in: synthetic
tests:
  - {name: twice the median, given: {traffic_skew: 2}, fires: true, severity: low}
  - {name: even cores, given: {traffic_skew: 1.02}, fires: false}
  - {name: not captured, given: {mac_ratio: 0.4}, fires: unknown}
