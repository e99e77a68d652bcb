id: cast-churn
scope: family
title: {en: Type conversions take much of the time, zh: 数据类型转换耗时过多}
params:
  much: {value: 0.05, en: The share of compute time from which recurring casts fire., zh: 反复出现的 Cast 占计算总耗时达到该比例时触发。}
  round_trips: {value: 0.01, en: The same for casts that the opposite cast undoes., zh: 同上，用于被反向 Cast 抵消的 Cast。}
  short_us: {value: 10, en: Casts that are shorter on average are `low` at most., zh: 平均耗时低于该值的 Cast 最高为 `low`。}
applies: family == 'cast' and incidental
when: recurring_share >= much or round_trip_share >= round_trips
saving_us:
  - grounds: removed-work
    us: duration_us * (recurring_share if recurring_share >= much else round_trip_share) / share
# Mixed precision needs some round trips: the gradient of a cast is the opposite cast. Short casts cost their
# launches and not their bytes, which tiny-kernel-storm and fusable-chain already grade.
max_severity: "'medium' if whole_model and recurring_share >= much and duration_us >= short_us else 'low'"
message:
  en: >-
    Without the warm-up, casts take {{ share | percent }} of compute time{% if calls > 1 %}, in {{ calls | number }} launches{% endif %}.
    {% if round_trip_share >= 0.95 * share %}Nearly all are undone by the opposite cast on the same shape.
    {% elif round_trip_share >= round_trips %}Those that the opposite cast undoes take {{ round_trip_share | percent }}.{% endif %}
  zh: >-
    不计预热，{{ calls | number }} 次 Cast 占计算耗时的 {{ share | percent }}。{% if round_trip_share >= round_trips %}在同一 Shape 上来回转换的 Cast 占
    {{ round_trip_share | percent }}。{% endif %}
why:
  en: >-
    A cast reads and writes a whole tensor and computes nothing, while a fused kernel widens its data in UB at almost no cost.
    The casts of master weights are needed, so not all of this time can be saved.
  zh: Cast 要完整读写一遍张量却不做任何计算，而融合算子在 UB 内提升精度几乎没有开销。主权重的类型转换是必需的，因此这部分耗时无法全部消除。
fix:
  - en: Keep one data type along the chain, and let fused operators widen to fp32 inside.
    zh: 整条计算链保持同一种数据类型，由融合算子在内部提升到 fp32。
  - framework: torch_npu
    needs: [npu_rms_norm]
    en: |
      ```python
      y, _ = torch_npu.npu_rms_norm(x, weight)  # before: rms_norm(x.float(), weight.float()).to(x.dtype)
      ```
    zh: |
      ```python
      y, _ = torch_npu.npu_rms_norm(x, weight)  # 修改前：rms_norm(x.float(), weight.float()).to(x.dtype)
      ```
  - framework: torch_npu
    needs: [npu_cross_entropy_loss]
    en: "- PyTorch: for a loss on `logits.float()`, try `torch_npu.npu_cross_entropy_loss` on the 16-bit logits."
    zh: "- PyTorch：对 `logits.float()` 计算 Loss 时，可尝试直接对 16 位 logits 使用 `torch_npu.npu_cross_entropy_loss`。"
  - en: |
      - Cast constants and frozen weights once, at load time.
      - At the edges of an offline model, set the types with ATC's `--input_fp16_nodes` and `--output_type`.
      - `advisor metrics PATH --op Cast --group shapes` lists the shapes and data types.
    zh: |
      - 常量和冻结的权重在加载时一次性完成转换。
      - 离线模型首尾的 Cast，可通过 ATC 的 `--input_fp16_nodes` 和 `--output_type` 指定数据类型来消除。
      - `advisor metrics PATH --op Cast --group shapes` 可列出各 Cast 的 Shape 和数据类型。
source: Ours. Casts take 0.1 to 12% of the public training steps that we measured.
seen_in: real
tests:
  - {name: a tenth of a model, given: {family: cast, calls: 100, duration_us: 50, share: 0.1, recurring_share: 0.1, round_trip_share: 0.08, profile_operators: 30}, fires: true, severity: medium, saving_us: 5000, says: "8%"}
  - {name: a few round trips, given: {family: cast, calls: 100, duration_us: 40, share: 0.04, recurring_share: 0.04, round_trip_share: 0.02, profile_operators: 30}, fires: true, severity: low, saving_us: 2000}
  - {name: short casts, given: {family: cast, calls: 100, duration_us: 3, share: 0.1, recurring_share: 0.1, round_trip_share: 0.1, profile_operators: 30}, fires: true, severity: low, says: Nearly all}
  - {name: a few needed casts, given: {family: cast, duration_us: 40, share: 0.04, recurring_share: 0.04, round_trip_share: 0, profile_operators: 30}, fires: false}
  - {name: weights converted once, given: {family: cast, duration_us: 40, share: 0.2, recurring_share: 0.01, round_trip_share: 0, profile_operators: 30}, fires: false}
  - {name: a benchmark of Cast, given: {family: cast, duration_us: 40, share: 0.9, recurring_share: 0.9, round_trip_share: 0.9, profile_operators: 3}, fires: false}
  - {name: no times, given: {family: cast, profile_operators: 30}, fires: unknown}
