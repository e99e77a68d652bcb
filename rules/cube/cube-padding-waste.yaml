id: cube-padding-waste
title: {en: The Cube unit mostly multiplies padding, zh: Cube 单元主要在计算补齐的数据}
part: cube
part_us: cube_part_us
applies: tunable and family == 'matmul' and possibly(cost_quality == 'exact')
when: wastes_macs
saving_us:
  - {grounds: floor, us: "min(gap_us, running_us * mac_ratio * (1 - useful_mac_share), running_us * (1 - transfer_ratio))"}
max_severity: medium
explains: [cube-bound, serial-pipes, tag:plain]
message:
  en: The Cube unit is busy {{ mac_ratio | percent }} of the time, but the shapes call for only {{ useful_mac_share | percent }} of that work.
  zh: Cube 单元 {{ mac_ratio | percent }} 的时间在计算，但其中只有 {{ useful_mac_share | percent }} 是 Shape 所需的。
why:
  en: The Cube unit works in fractals of 16 x 16, and a kernel in whole tiles. Rows that only fill them up count as busy time.
  zh: Cube 单元以 16 x 16 的分形为单位计算，算子则以整块为单位；仅用于填充的行同样计入忙碌时间。
fix:
  - reader: author
    en: Shrink the tiles to the shape, or fold the batch into M.
    zh: 按实际 Shape 缩小分块，或把 Batch 维并入 M。
  - reader: author
    needs: [SetTail]
    en: "- Ascend C: give the last tile its real size with `SetTail`."
    zh: "- Ascend C：用 `SetTail` 设置尾块的实际大小。"
  - reader: author
    needs: [Triton]
    en: "- Triton: choose the blocks of `tl.dot` by shape with `triton.autotune`."
    zh: "- Triton：用 `triton.autotune` 按 Shape 选择 `tl.dot` 的分块。"
  - larger-product
source: Ours. The flag `wastes_macs` holds the thresholds.
seen_in: synthetic
tests:
  - {name: a quarter is useful, given: {duration_us: 100, family: matmul, cost_quality: exact, cube_cores: 24, cube_occupancy: 1, mac_ratio: 0.8, mte2_ratio: 0.3, achieved_tflops: 72, peak_tflops: 360, floor_us: 25}, fires: true, severity: medium, saving_us: 60, says: "25"}
  - {name: full tiles, given: {duration_us: 100, family: matmul, cost_quality: exact, cube_cores: 24, cube_occupancy: 1, mac_ratio: 0.8, achieved_tflops: 280, peak_tflops: 360}, fires: false}
  - {name: no shapes, given: {duration_us: 100, family: matmul, cube_cores: 24, mac_ratio: 0.8}, fires: unknown}
