id: tiny-kernel
title: {en: The kernel is too short to tune, zh: 算子耗时过短，单独调优意义不大}
part: "coalesce(main_part, 'launch')"
applies: runs_on == 'ai_core'
when: tiny
severity: info
explains: [scalar-loop, tag:counter-detail, tag:plain]
message:
  en: >-
    One launch takes {{ duration_us | duration }}{% if limiting_pipe %}; its busiest pipe is {{ limiting_pipe | pipe }} at
    {{ limiting_ratio | percent }}{% endif %}.
  zh: 单次执行耗时 {{ duration_us | duration }}{% if limiting_pipe %}；最忙的流水是 {{ limiting_pipe | pipe }}，占 {{ limiting_ratio | percent }}{% endif %}。
why:
  en: >-
    Dispatch, reading the tiling data and a cold instruction cache take a few microseconds whatever the kernel does, so its ratios
    say little about its code. Such kernels matter by their number.
  zh: 调度、读取 Tiling 数据和 ICache 冷启动固定需要几微秒，因此各项占比难以反映代码质量。这类算子的影响取决于数量。
fix:
  - en: Launch it less often, by fusing it with the kernel before or after it, or by giving each call a larger batch.
    zh: 把它与前后相邻的算子融合，或增大每次调用的 Batch，以减少执行次数。
  - reader: author
    en: To tune the kernel itself, profile a larger input.
    zh: 如需调优算子本身，请用更大的输入重新采集。
  - reader: caller
    framework: torch_npu
    needs: [NPUGraph]
    en: In PyTorch, `torch.npu.NPUGraph` replays a sequence of launches with fixed shapes, without the host's cost for each.
    zh: 在 PyTorch 中，`torch.npu.NPUGraph` 可重放一串 Shape 固定的算子，省去逐个下发的 Host 开销。
source: msprof and msprof-analyze skip kernels under 20 us. The threshold is `tiny_us`.
seen_in: real
tests:
  - {name: it names the limiting pipe, given: {duration_us: 19, mte2_ratio: 0.5, scalar_ratio: 0.43, vec_ratio: 0.11}, fires: true, severity: info, says: MTE2}
  - {name: without counters, given: {duration_us: 3}, fires: true}
  - {name: at the threshold, given: {duration_us: 20}, fires: false}
  - {name: no duration, given: {duration_us: null}, fires: unknown}
