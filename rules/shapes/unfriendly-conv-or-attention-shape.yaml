id: unfriendly-conv-or-attention-shape
title: {en: Channels or head sizes are padded to fit the Cube unit, zh: 通道数或 Head 维度需要补齐}
part: cube
part_us: running_us * (1 - shape_fill)
params:
  full: {value: 0.9, en: The shape must fill under this share of its tiles., zh: Shape 对基本块的填充率须低于该值。}
  fed: {value: 0.5, en: The Cube ratio must be under this., zh: Cube 占比须低于该值。}
applies: tunable and family in ['convolution', 'attention'] and (present(shape_fill) or missing(input_shapes))
when: shape_fill < full and mac_ratio < fed
saving_us:
  - {grounds: removed-work, us: "min(headroom_us, running_us * (1 - shape_fill))"}
max_severity: low
explains: [cube-starved, cube-padding-waste, mac-ratio-low]
message:
  en: The real data fills {{ shape_fill | percent }} of the padded shape, and the Cube unit is busy {{ mac_ratio | percent }} of the time.
  zh: 有效数据只占补齐后 Shape 的 {{ shape_fill | percent }}，Cube 单元 {{ mac_ratio | percent }} 的时间在计算。
why:
  en: Convolutions work on 16 channels at a time (32 in int8), and attention on tiles of 128. The padding is moved and multiplied like data.
  zh: 卷积以 16 个通道（int8 为 32 个）为单位计算，Attention 以 128 为分块单位；补齐的部分同样要搬运和计算。
fix:
  - en: Choose channel counts in multiples of 16, and head sizes and sequence lengths in multiples of 128. Mask the positions that you add.
    zh: 通道数取 16 的整数倍，Head 大小和序列长度取 128 的整数倍。补出的位置须用掩码屏蔽。
  - reader: author
    en: If the sizes are given, pack several heads or positions into one tile.
    zh: 大小无法改变时，把多个 Head 或多个位置合并到一个分块中。
  - reader: caller
    framework: torch_npu
    needs: [npu_fusion_attention]
    when: family == 'attention'
    en: In PyTorch, if loads take the most time, give `torch_npu.npu_fusion_attention` its inputs as `input_layout="BNSD"`.
    zh: 在 PyTorch 中，搬入耗时最长时，可按 `input_layout="BNSD"` 向 `torch_npu.npu_fusion_attention` 传入数据。
source: The multiples are those of msprof and msprof-analyze. The guards are ours.
seen_in: synthetic
tests:
  - {name: a head size of 80, given: {family: attention, duration_us: 400, shape_fill: 0.625, mac_ratio: 0.3}, fires: true, severity: low, saving_us: 150}
  - {name: the Cube unit is busy anyway, given: {family: convolution, duration_us: 400, shape_fill: 0.75, mac_ratio: 0.8}, fires: false}
  - {name: no shapes, given: {family: convolution, duration_us: 400, mac_ratio: 0.3}, fires: unknown}
