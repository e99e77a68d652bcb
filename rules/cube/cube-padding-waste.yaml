id: cube-padding-waste
title: {en: The Cube unit mostly multiplies padding, zh: Cube 单元主要在计算补齐的数据}
applies: tunable and family == 'matmul' and possibly(cost_quality == 'exact')
when: wastes_macs
saving_us: min(gap_us, on_core_us * mac_ratio * (1 - useful_mac_share), on_core_us * (1 - transfer_ratio))
max_severity: medium
explains: [memory-bound, mac-ratio-low, serial-pipes]
message:
  en: The Cube unit is busy {{ mac_ratio | percent }} of the time, but the shapes call for only {{ useful_mac_share | percent }} of that work.
  zh: Cube 单元 {{ mac_ratio | percent }} 的时间在计算，但其中只有 {{ useful_mac_share | percent }} 是 Shape 所需的。
why:
  en: The Cube unit works in fractals of 16 x 16, and a kernel in whole tiles. Rows that only fill them up count as busy time.
  zh: Cube 单元以 16 x 16 的分形为单位计算，算子则以整块为单位；仅用于填充的行同样计入忙碌时间。
fix:
  en: |
    Fold the batch into M, or shrink the tiles to the shape.

    ```python
    y = (x.reshape(-1, k) @ w).reshape(b, m, n)  # before: torch.bmm(x, w.expand(b, k, n))
    ```

    In Ascend C, give the last tile its real size with `SetTail`. In Triton, choose the blocks of `tl.dot` by shape with `triton.autotune`.
  zh: |
    把 Batch 维并入 M，或按 Shape 缩小分块。

    ```python
    y = (x.reshape(-1, k) @ w).reshape(b, m, n)  # 修改前：torch.bmm(x, w.expand(b, k, n))
    ```

    Ascend C 中用 `SetTail` 设置尾块的实际大小；Triton 中用 `triton.autotune` 按 Shape 选择 `tl.dot` 的分块。
source: Ours. The flag `wastes_macs` holds the thresholds.
seen_in: synthetic
tests:
  - {name: a quarter is useful, given: {duration_us: 100, family: matmul, cost_quality: exact, cube_cores: 24, cube_occupancy: 1, mac_ratio: 0.8, mte2_ratio: 0.3, achieved_tflops: 72, peak_tflops: 360, floor_us: 25}, fires: true, severity: medium, saving_us: 60, says: "25"}
  - {name: full tiles, given: {duration_us: 100, family: matmul, cost_quality: exact, cube_cores: 24, cube_occupancy: 1, mac_ratio: 0.8, achieved_tflops: 280, peak_tflops: 360}, fires: false}
  - {name: no shapes, given: {duration_us: 100, family: matmul, cube_cores: 24, mac_ratio: 0.8}, fires: unknown}
