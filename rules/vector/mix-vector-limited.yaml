id: mix-vector-limited
title: {en: The Cube unit waits for the vector side, zh: Mix 算子受限于 Vector 侧}
part: vector
part_us: vector_part_us
params:
  busy: {value: 0.75, en: The least Vector ratio., zh: Vector 占比的下限。}
  fed: {value: 0.4, en: The Cube ratio must be under this., zh: Cube 占比须低于该值。}
applies: tunable and mixed and uses_cube
when: vec_ratio >= max(busy, work_ratio) and mac_ratio < fed
saving_us:
  - {grounds: floor, us: duration_us - target_us, when: loses_time}
  - {grounds: traffic, us: duration_us - moved_floor_us, when: loses_time}
max_severity:
  - {level: medium, when: "worth_tuning and grounds != 'none'"}
  - {level: low}
settled_by: [roofline]
explains: [vector-bound, fp32-heavy-vector, tag:plain]
message:
  en: The Vector unit is busy {{ vec_ratio | percent }} of the time, and the Cube unit {{ mac_ratio | percent }}.
  zh: Vector 单元 {{ vec_ratio | percent }} 的时间在工作，Cube 单元仅 {{ mac_ratio | percent }}。
why:
  en: The work before or after the product takes longer than the product, so the cube cores wait for the vector cores.
  zh: 矩阵乘前后的处理比矩阵乘本身更耗时，Cube 核因此在等待 Vector 核。
fix:
  - reader: author
    en: Give the vector side larger tiles, and move what you can to the cube side.
    zh: 加大 Vector 侧的分块，并把能移走的计算交给 Cube 侧。
  - reader: author
    needs: [SetBias]
    en: "- Ascend C: `SetBias` adds the bias there. `SetQuantVector` scales there, but only with integer inputs or an int8 result."
    zh: "- Ascend C：`SetBias` 可在 Cube 侧加 Bias；`SetQuantVector` 可在 Cube 侧缩放，但仅限输入为整数或结果为 int8 的情形。"
  - reader: author
    needs: [Triton]
    en: "- Triton: set `enable_hivm_auto_cv_balance`."
    zh: "- Triton：设置 `enable_hivm_auto_cv_balance`。"
  - reader: author
    needs: [tile_mix_vector_loop]
    en: "- Triton: tune `tile_mix_vector_loop`."
    zh: "- Triton：调整 `tile_mix_vector_loop`。"
  - reader: caller
    en: |
      Leave out the vector work that you do not need, such as dropout, a bias or fine-grained scales.

      - For causal attention, choose the call's causal mode instead of passing a full mask.
    zh: |
      去掉不需要的 Vector 计算，例如 Dropout、Bias 或细粒度的缩放系数。

      - 因果 Attention 请使用接口的因果模式，不要传入完整的掩码。
source: The vector ratio of 0.75 is msprof-analyze's. The guard on the Cube unit is ours.
seen_in: published
tests:
  - {name: a heavy epilogue, given: {duration_us: 100, aiv_vec_ratio: 0.84, aic_mac_ratio: 0.34, target_us: 40}, fires: true, severity: medium, saving_us: 60}
  - {name: attention, given: {family: attention, duration_us: 100, aiv_vec_ratio: 0.84, aic_mac_ratio: 0.34, target_us: 40}, fires: true, severity: low, grounds: none}
  - {name: both sides busy, given: {duration_us: 100, aiv_vec_ratio: 0.83, aic_mac_ratio: 0.67}, fires: false}
  - {name: no pipe ratios, given: {duration_us: 100, mixed: true}, fires: unknown}
