id: pipeline-imbalance
scope: device
title: {en: One pipeline stage has more work than the others, zh: 流水线各 Stage 负载不均}
params:
  excess: {value: 0.05, en: The least share of the elapsed time by which its stage computes longer than the mean stage., zh: 该 Stage 比各 Stage 平均值多出的计算耗时，占总时长比例的下限。}
applies: present(stage_excess_us)
when: stage_excess_us / duration_us >= excess
saving_us:
  - {grounds: idle-time, us: stage_excess_us}
severity: medium
explained_by: [slow-rank]
message:
  en: >-
    Stage {{ pipeline_stage | number }} ({{ name }}) computes for {{ stage_computing_us | duration }}, and the lightest stage for {{ lightest_stage_us | duration }}.
  zh: >-
    Stage {{ pipeline_stage | number }}（{{ name }}）的计算耗时为 {{ stage_computing_us | duration }}，而负载最轻的 Stage 只有 {{ lightest_stage_us | duration }}。
why:
  en: >-
    A pipeline moves at the pace of its heaviest stage, and the others wait in their sends and receives. The last stage also has the
    output layer and the loss, so equal numbers of layers are often unequal work. The saving assumes equal stages, which may not be possible with whole layers.
  zh: 流水线的速度取决于最重的 Stage，其他 Stage 只能在收发通信中等待。最后一个 Stage 还要计算输出层和 Loss，因此层数相同往往并不代表负载相同。收益按各 Stage 完全均衡估算，而按整层划分未必能达到。
fix:
  - en: Move layers from that stage to a lighter one, or make its own kernels faster. Check that the lighter stage has the memory.
    zh: 把该 Stage 的部分层移到较轻的 Stage，或优化该 Stage 独有的算子。请确认较轻的 Stage 有足够的内存。
  - framework: torch_npu
    en: "- MindSpeed-LLM: `--num-layer-list` gives each stage its own number of layers. Convert the checkpoint with the same list."
    zh: "- MindSpeed-LLM：用 `--num-layer-list` 为每个 Stage 单独指定层数，转换权重时须使用同一列表。"
source: Ours. The two stages of a public LLM step compute for 231 and 400 ms.
seen_in: real
tests:
  - {name: a heavy last stage, given: {name: rank 2, pipeline_stage: 1, duration_us: 810000, stage_computing_us: 400000, lightest_stage_us: 230000, stage_excess_us: 85000}, fires: true, severity: medium, saving_us: 85000, says: 400 ms}
  - {name: the light stage, given: {duration_us: 810000, stage_excess_us: -85000}, fires: false}
  - {name: nearly even, given: {duration_us: 810000, stage_excess_us: 9000}, fires: false}
  - {name: no stages, given: {duration_us: 810000}, fires: false}
  - {name: no elapsed time, given: {stage_excess_us: 9000}, fires: unknown}
