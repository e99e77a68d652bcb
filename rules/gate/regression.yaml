id: regression
scope: change
title: {en: Slower than the baseline, zh: 性能相对基线劣化}
# The comparison measures each change, and asks `applies`, `when` and `severity` what it amounts to. It works
# `detectable` out from the first three parameters: the larger of `min_slowdown` and `noise_factor` times the noise.
params:
  min_slowdown: {value: 0.05, en: The smallest slowdown that counts., zh: 计为劣化的最小变慢比例。}
  noise_factor: {value: 1, en: A slowdown must also be above this many times the noise., zh: 变慢比例还须超过噪声的该倍数。}
  pooled_factor: {value: 0.6, en: "A sum over kernels needs only this share of `min_slowdown`.", zh: 多个算子之和只需达到 `min_slowdown` 的该比例。}
  medium_share: {value: 0.02, en: "From this share of compute time lost it is `medium`.", zh: 损失达到计算总耗时的该比例时评为 `medium`。}
  high_share: {value: 0.05, en: "From this share it is `high`.", zh: 达到该比例时评为 `high`。}
  large_slowdown: {value: 0.5, en: "From this slowdown a launch is `high` regardless of its share, if that is certain.", zh: 单次耗时的增幅达到该值且确凿时，无论占比多少都评为 `high`。}
  certain_factor: {value: 2, en: "It is certain from this many times `detectable`, once it is above `by_chance`.", zh: 增幅达到 `detectable` 的该倍数且超过 `by_chance` 时，视为确凿。}
  fused_work_power: {value: 0.5, en: "A library's fused kernel that takes `x` times as long only waits longer, unless its Cube and store pipes are busy `x` to this power times as long.", zh: 内置通算融合算子的耗时变为 `x` 倍时，若 Cube 和写出流水的忙碌时间未达到 `x` 的该次幂倍，则视为只是等待变长。}
applies: comparable
when: slowdown > detectable or extra_us > 0 or moved_to_ai_cpu
saving_us: lost_us / calls
severity: >-
  'high' if not surely(may_be_waiting) and (lost_share >= high_share
  or surely(slowdown >= max(large_slowdown, certain_factor * detectable, by_chance)))
  else 'medium' if lost_share >= medium_share else 'low'
always_gates: true
message:
  en: >-
    {% if covers in ['communication', 'idle'] %}For the same work, {% if covers == 'idle' %}idle time
    {%- else %}communication that no compute hides{% endif %} went from {{ base_us | duration }} to
    {{ total_us | duration }}, without start-up and stalls; up to {{ allowed_us | duration }} would have passed.
    {%- else %}{% if covers != 'kernel' and not replaced_us %}Smaller slowdowns add up: together these kernels went from
    {{ base_us | duration }} to {{ duration_us | duration }} (+{{ slowdown | percent }}).
    {%- elif status == 'added' or replaced_us %}{% if replaced_us %}With new shapes, the time of all calls went from
    {{ replaced_us | duration }} to {{ total_us | duration }}.
    {%- if covers != 'kernel' %} The old and new shapes cannot be paired, so only their totals are compared.{% endif %}
    {%- else %}The baseline has no such kernel. All its calls take {{ total_us | duration }}.{% endif %}
    {%- if extra_us < 0.999 * (total_us - (replaced_us or 0)) %} After subtracting
    {{ (total_us - (replaced_us or 0) - extra_us) | duration }} for other work that was removed, the loss is
    {{ extra_us | duration }}.{% endif %}
    {%- else %}{% if paired_with %}A launch takes {{ duration_us | duration }}, against {{ base_us | duration }} for {{ paired_with }}
    {%- else %}A launch went from {{ base_us | duration }} to {{ duration_us | duration }}{% endif %}
    {%- if slowdown > detectable %} ({% if slowdown >= 1 %}{{ (1 + slowdown) | number }}x slower
    {%- else %}+{{ slowdown | percent }}{% endif %}; up to {{ detectable | percent }} would have passed){% endif %}
    {%- if moved_to_ai_cpu %}, and it now runs on the AI CPU{% endif %}
    {%- if extra_us > 0 %}, and calls from {{ expected_calls | number }} to {{ calls | number }}, which adds
    {{ extra_us | duration }} net{% endif %}
    {%- if moved_pipe and slowdown > detectable %}; {{ moved_pipe | pipe }} is busy {{ moved_pipe_us | duration }} longer{% endif %}.
    {%- endif %}{% if not (0.999 * slowdown < lost_share < 1.001 * slowdown and slowdown > detectable) %}
    {% if covers == 'profile' %}The loss is{% elif paired_with %}The difference is
    {%- elif lost_share * reference_us > 1.001 * lost_us %}With its other kernels, the operator lost{% else %}The operator lost{% endif %}
    {{ (lost_share * reference_us) | duration }}, {{ lost_share | percent }} of the baseline's {{ reference_us | duration }} of compute.{% endif %}
    {%- if may_be_waiting %} Without counters, this could also be a longer wait for other ranks.{% endif %}{% endif %}
  zh: >-
    {% if covers in ['communication', 'idle'] %}工作量相同时，{% if covers == 'idle' %}空闲时间{% else %}未被计算掩盖的通信时间{% endif
    %}从 {{ base_us | duration }} 增加到 {{ total_us | duration }}（不含启动阶段和偶发停顿，容许上限为
    {{ allowed_us | duration }}）。
    {%- else %}{% if covers != 'kernel' and not replaced_us %}多处小幅变慢累加：这些算子的总耗时从 {{ base_us | duration }} 增加到
    {{ duration_us | duration }}（+{{ slowdown | percent }}）。
    {%- elif status == 'added' or replaced_us %}{% if replaced_us %}Shape 改变后，所有调用的总耗时从 {{ replaced_us | duration }} 增加到
    {{ total_us | duration }}。{% if covers != 'kernel' %}新旧 Shape 无法一一对应，因此只比较总耗时。{% endif %}
    {%- else %}基线中没有该算子，其所有调用共耗时 {{ total_us | duration }}。{% endif %}
    {%- if extra_us < 0.999 * (total_us - (replaced_us or 0)) %}扣除其他被移除的计算所省下的
    {{ (total_us - (replaced_us or 0) - extra_us) | duration }} 后，净增 {{ extra_us | duration }}。{% endif %}
    {%- else %}{% if paired_with %}单次耗时为 {{ duration_us | duration }}，而 {{ paired_with }} 为 {{ base_us | duration }}
    {%- else %}单次耗时从 {{ base_us | duration }} 变为 {{ duration_us | duration }}{% endif %}
    {%- if slowdown > detectable %}（{% if slowdown >= 1 %}为基线的 {{ (1 + slowdown) | number }} 倍
    {%- else %}+{{ slowdown | percent }}{% endif %}，容差为 {{ detectable | percent }}）{% endif %}
    {%- if moved_to_ai_cpu %}，且改在 AI CPU 上执行{% endif %}
    {%- if extra_us > 0 %}，调用次数从 {{ expected_calls | number }} 增加到 {{ calls | number }}，由此净增
    {{ extra_us | duration }}{% endif %}
    {%- if moved_pipe and slowdown > detectable %}；{{ moved_pipe | pipe }} 流水的忙碌时间增加 {{ moved_pipe_us | duration }}{% endif %}。
    {%- endif %}{% if not (0.999 * slowdown < lost_share < 1.001 * slowdown and slowdown > detectable)
    %}{% if lost_share * reference_us > 1.001 * lost_us %}连同其他劣化项，{% endif %}合计多花 {{ (lost_share * reference_us) | duration }}，占基线计算总耗时（{{ reference_us | duration }}）的
    {{ lost_share | percent }}。{% endif %}
    {%- if may_be_waiting %}缺少计数器，无法排除这是等待其他 Rank 的时间变长所致。{% endif %}{% endif %}
why:
  en: >-
    The same work takes longer than in the baseline, or there is more of it, by more than identical runs
    differ. The severity follows the share of the compute time that the operator lost, however short
    its launches are. A large slowdown that is far beyond noise is `high` regardless of its share. Communication and
    idle time depend on the host and on other ranks, so their growth is `medium` at most.
  zh: 同样的计算比基线更慢，或者计算变多了，且幅度超出了相同负载之间的正常波动。严重级别取决于该算子多花的时间占计算总耗时的比例，与单次耗时的长短无关；幅度很大且远超噪声的变慢，无论占比多少都评为 `high`。通信和空闲时间受 Host 和其他 Rank 影响，其增长最高评为 `medium`。
fix:
  - when: covers == 'communication'
    alone: true
    en: |
      Look for collectives that were added or grew, lost their overlap with computation, or wait for a rank that now comes late.

      - Check all ranks together: the one that waits least is the late one.
      - If the cost is intended, save a new baseline with `advisor baseline`.
    zh: |
      检查是否新增了集合通信、通信量变大、通信不再与计算重叠，或有 Rank 比以前到得更晚。

      - 把所有 Rank 放在一起检查：等待最少的就是到得晚的那个。
      - 如果这部分开销符合预期，用 `advisor baseline` 重新生成基线。
  - when: covers == 'idle'
    alone: true
    en: |
      Look for new work on the host between launches: a synchronisation, compilation, logging or slower data loading.

      - Measure again if the host was busy with other jobs.
      - If the cost is intended, save a new baseline with `advisor baseline`.
    zh: |
      检查两次下发之间 Host 上是否多了同步、编译、日志，或数据加载是否变慢。

      - 如果采集时 Host 上还有其他作业，请重新测量。
      - 如果这部分开销符合预期，用 `advisor baseline` 重新生成基线。
  - when: missing(paired_with)
    en: Undo or fix the change; if it is intended, save a new baseline with `advisor baseline` (in a suite, add `--update --case NAME`).
    zh: 回退或修正该改动；如果符合预期，用 `advisor baseline` 重新生成基线（用例集请加上 `--update --case NAME`）。
  - when: present(paired_with)
    en: To catch up with the other kernel, start with the pipe that is busy longer here.
    zh: 要缩小与另一个算子的差距，先从忙碌时间更长的流水入手。
  - en: "- The pipe whose busy time is longer says where to look: Scalar for index arithmetic and branches, MTE2 and MTE3 for tile sizes and alignment, Vector and Cube for added arithmetic."
    zh: "- 各流水的排查方向：Scalar 查索引计算和分支，MTE2、MTE3 查 Tiling 大小和对齐，Vector、Cube 查多出的计算。"
  - when: missing(paired_with)
    en: |
      - For added kernels or calls, look for a new cast, transpose or copy, or a fusion that no longer applies.
      - After a move to the AI CPU, check the data types: the AI Core kernel may not support the new one.
      - If a kernel was only renamed, pair it with `--match OLD=NEW`.
    zh: |
      - 算子或调用次数增加时，检查是否引入了类型转换、转置或拷贝，或者原有的融合不再生效。
      - 改在 AI CPU 上执行时，检查数据类型：AI Core 算子可能不支持新的类型。
      - 如果算子只是改了名字，用 `--match OLD=NEW` 建立对应关系。
source: Ours. The noise was measured between identical workloads; see docs/baselines.md.
seen_in: real
# A test that gives both times goes through the comparison itself.
tests:
  - name: an attention kernel loses an optimisation
    given: {base_us: 1121, duration_us: 1390, moved_pipe: vec, moved_pipe_us: 180}
    fires: true
    severity: high
    saving_us: 269
    says: Vector is busy 180 us longer
  - name: one launch of 1 ms is within its noise of 9%
    given: {base_us: 1000, duration_us: 1089}
    fires: false
  - name: one launch of 1 ms is beyond it
    given: {base_us: 1000, duration_us: 1091}
    fires: true
    says: up to 9% would have passed
  - name: a hundred launches have less noise, but 5% is the least that counts
    given: {base_us: 1000, duration_us: 1049, calls: 100}
    fires: false
  - name: a hundred launches are 5.1% slower
    given: {base_us: 1000, duration_us: 1051, calls: 100}
    fires: true
    saving_us: 5100
  - name: a short kernel is graded on the same scale
    given: {base_us: 4, duration_us: 8, reference_us: 80}
    fires: true
    severity: high
  - name: half as long again, for a thousandth of the compute time
    given: {base_us: 1000, duration_us: 1500, reference_us: 500000}
    fires: true
    severity: high
  - name: a little less than that
    given: {base_us: 1000, duration_us: 1490, reference_us: 500000}
    fires: true
    severity: low
  - name: one short launch must be twice its noise of 45% slower
    given: {base_us: 5, duration_us: 9.4, reference_us: 500000}
    fires: true
    severity: low
  - name: another kernel is a distance away
    given: {base_us: 1000, duration_us: 1800, paired_with: Div}
    fires: true
    says: against 1 ms for Div
  - name: a fiftieth of the compute time
    given: {base_us: 1000, duration_us: 1200, reference_us: 10000}
    fires: true
    severity: medium
  - name: twice the calls, for less than a fiftieth
    given: {base_us: 190, duration_us: 190, base_calls: 1, calls: 2, reference_us: 10000}
    fires: true
    severity: low
    saving_us: 190
    says: calls from 1 to 2
  - name: a move to the AI CPU within noise
    given: {base_us: 100, duration_us: 110, moved_to_ai_cpu: true}
    fires: true
    saving_us: 10
    says: AI CPU
  - name: another chip
    given: {base_us: 1121, duration_us: 1390, comparable: false}
    fires: false
  - name: communication is medium at most
    given: {covers: communication, comparable: true, may_be_waiting: true, base_us: 100, total_us: 1000, extra_us: 900, lost_us: 900, lost_share: 0.9, allowed_us: 250}
    fires: true
    severity: medium
    says: up to 250 us would have passed
  - name: no times
    given: {comparable: true, extra_us: 0, moved_to_ai_cpu: false}
    fires: unknown
