id: scalar-loop
title: {en: The kernel computes on the Scalar unit, zh: 算子在 Scalar 单元上逐元素计算}
part: scalar
part_us: running_us * issue_ratio
params:
  busy: {value: 0.8, en: The least Scalar ratio., zh: Scalar 占比的下限。}
  vector_idle: {value: 0.1, en: The Vector ratio must be under this., zh: Vector 占比须低于该值。}
  cube_idle: {value: 0.05, en: The Cube ratio must be under this., zh: Cube 占比须低于该值。}
  transfers_idle: {value: 0.2, en: Transfers must be under this ratio., zh: 搬运占比须低于该值。}
  leading: {value: 0.6, en: The least Scalar ratio of a loop that shows by its time for each element., zh: 按单个元素的耗时识别循环时，Scalar 占比的下限。}
  min_lead_factor: {value: 2, en: "There, Scalar must be at least this many times as busy as any other pipe.", zh: 此时 Scalar 占比至少为其他流水的该倍数。}
  long_us: {value: 100, en: "The least duration of such a loop, and of a mixed kernel.", zh: 这类循环以及 Mix 算子的耗时下限。}
  element_ns: {value: 5, en: "The least core time of such a loop for each element, in ns.", zh: 这类循环处理单个元素的核上耗时下限（ns）。}
  set_up_us: {value: 50, en: A shorter kernel of a library or a model is `medium` at most., zh: 耗时低于该值的内置算子或整网算子最高为 `medium`。}
let:
  # A short mixed kernel, such as decode attention, spends its scalar time on set-up and on flags between the two sides.
  short_and_mixed: surely(mixed and mac_ratio > 0 and duration_us < long_us)
  # A side that did not run has no ratios. Where a unit ran unmeasured, transfer_ratio and work_ratio are missing too.
  nothing_computes: coalesce(vec_ratio, 0) < vector_idle and coalesce(mac_ratio, 0) < cube_idle
  element_loop: issue_ratio >= busy and transfer_ratio < transfers_idle
  # Scalar reads of global memory count as MTE2 time and lower the scalar ratio. Such a loop gives itself away by its time
  # for each element, several cycles where vector code takes a fraction of one.
  scalar_leads: issue_ratio >= leading and issue_ratio >= min_lead_factor * work_ratio
  vector_work: family in ['elementwise', 'cast', 'reduction', 'norm']
  ns_per_element: 1000 * duration_us * max(cores_used, 1) / data_elements
  slow_per_element: scalar_leads and duration_us >= long_us and surely(vector_work and ns_per_element >= element_ns)
  # General library code can take this long just to set up. A library's look-ups, scans and attention are scalar by their nature,
  # so only their allowance over the floor, which scalar-bound holds them to, can fail them.
  only_set_up: library_or_model and duration_us < set_up_us
  scalar_by_nature: reader == 'caller' and not can_reach_floor or surely(family == 'attention' and cost_basis != 'declared' and uses_cube)
applies: runs_on == 'ai_core' and not waits_for_peers and not short_and_mixed
when: nothing_computes and (element_loop or slow_per_element)
saving_us:
  - {grounds: scalar-work, us: running_us * (issue_ratio - work_ratio), when: transfer_ratio < transfers_idle}
  - {grounds: scalar-work, us: running_us * (issue_ratio - compute_ratio)}
max_severity:
  - {level: medium, when: only_set_up or scalar_by_nature}
  - {level: high}
explains: [too-few-cores, matmul-on-vector, scalar-bound, idle-pipes, idle-cores, transfer-bound, tag:plain]
message:
  en: >-
    The Scalar unit is busy {{ issue_ratio | percent }} of {{ duration_us | duration }}{% if compute_ratio %}, while Vector and Cube compute
    for only {{ compute_ratio | percent }}{% elif compute_ratio == 0 %}, while Vector and Cube do nothing{% endif %}.
  zh: 在 {{ duration_us | duration }} 的耗时中，Scalar 单元占 {{ issue_ratio | percent }}{% if compute_ratio %}，而 Vector 和 Cube 计算仅占 {{ compute_ratio | percent }}{% elif compute_ratio == 0 %}，而 Vector 和 Cube 完全空闲{% endif %}。
why:
  en: >-
    The Scalar unit handles one element at a time, where one vector instruction handles 128 in fp16. The vendor's Add sample
    ran 179 times as fast once its element loop became one instruction.
  zh: Scalar 单元一次只处理一个元素，而一条 Vector 指令可处理 128 个 fp16 元素。官方 Add 样例把逐元素循环改为一条 Vector 指令后，性能提升到 179 倍。
fix:
  - reader: author
    en: |
      Replace work on single elements or tiny tiles with vector instructions on large tiles.

      ```cpp
      // Before
      for (uint32_t i = 0; i < count; ++i) z.SetValue(i, x.GetValue(i) + y.GetValue(i));
      // After
      AscendC::Add(z, x, y, count);
      ```

      - Ascend C: turn branches into `Compare` and `Select`. Remove `printf` and `DumpTensor`, which also run on the Scalar unit.
    zh: |
      把逐元素或极小分块上的计算，改为作用于大分块的 Vector 指令。

      ```cpp
      // 修改前
      for (uint32_t i = 0; i < count; ++i) z.SetValue(i, x.GetValue(i) + y.GetValue(i));
      // 修改后
      AscendC::Add(z, x, y, count);
      ```

      - Ascend C：分支改用 `Compare` 和 `Select`。去掉 `printf` 和 `DumpTensor`，它们同样在 Scalar 单元上执行。
  - reader: author
    needs: [Matmul]
    en: "- Ascend C: turn look-ups into `Gather`, and matrix products into `Matmul`."
    zh: "- Ascend C：查表改用 `Gather`，矩阵乘改用 `Matmul`。"
  - reader: author
    needs: [SIMT]
    when: chip_family == '950'
    en: "- Where each element has its own address or branch, use SIMT threads."
    zh: "- 每个元素的地址或分支各不相同时，可使用 SIMT 线程。"
  - reader: author
    needs: [Triton]
    en: |
      - Triton: a strided last axis, integer comparisons and int64 arithmetic compile to scalar code. Load contiguous blocks, and
        compare after `.to(tl.float32)` if no value is larger than 16,777,216 in size.
    zh: "- Triton：最后一维不连续、整数比较和 int64 运算都会编译为标量代码。请按连续的分块搬入；数值的绝对值不超过 16,777,216 时，可先 `.to(tl.float32)` 再比较。"
  - other-call
  - reader: caller
    en: Call it on whole, contiguous rows of 16-bit or 32-bit data, since the library handles other forms element by element.
    zh: 传入完整、连续的行，并使用 16 位或 32 位数据，因为算子库对其他形式会逐元素处理。
  - library-last
  - en: "- If the kernel only builds a benchmark's inputs, leave it out with `--exclude-op`."
    zh: "- 如果该算子只用于生成基准测试的输入，可用 `--exclude-op` 排除。"
  - when: matches(operator, '*all*reduce*', '*all*gather*', '*reduce*scatter*', '*all*to*all*', '*shmem*')
    en: If the loop polls for other devices, give the kernel the trait `waits_for_peers` in a cost file.
    zh: 如果该循环是在轮询等待其他 Device，请在开销文件中为该算子声明 `waits_for_peers` 特征。
source: The scalar ratio of 0.8 is msprof's (prof_condition_config). The other thresholds are ours.
seen_in: real
tests:
  - {name: an element loop, given: {duration_us: 1000, scalar_ratio: 0.97, vec_ratio: 0, mac_ratio: 0, mte2_ratio: 0.01}, fires: true, severity: high, saving_us: 960, says: "97"}
  - {name: listed tensors that overstate the work do not excuse it, given: {duration_us: 100, scalar_ratio: 0.97, vec_ratio: 0, mte2_ratio: 0.01, cost_quality: unknown, memory_floor_us: 93, floor_us: 95}, fires: true, severity: high}
  - {name: a loop that reads global memory, given: {duration_us: 976, scalar_ratio: 0.69, vec_ratio: 0.01, mte2_ratio: 0.3, family: reduction, cores_used: 0.4, data_elements: 12288}, fires: true, severity: high}
  - {name: a tiny kernel, given: {duration_us: 10, scalar_ratio: 0.9, vec_ratio: 0, mte2_ratio: 0.01}, fires: true, severity: low}
  - {name: a gather computes addresses, given: {duration_us: 317, family: gather, scalar_ratio: 0.95, vec_ratio: 0, mte2_ratio: 0.41, cost_quality: exact, memory_floor_us: 10, floor_us: 12}, fires: false}
  - {name: a cube core that waits for its vector cores, given: {duration_us: 1000, aic_scalar_ratio: 0.98, aic_mac_ratio: 0.03, aic_mte2_ratio: 0.1, aiv_scalar_ratio: 0.2, aiv_vec_ratio: 0.06, aiv_mte2_ratio: 0.05}, fires: false}
  - {name: a collective that polls, given: {operator: MoeDistributeDispatchV2, duration_us: 1000, scalar_ratio: 0.97, vec_ratio: 0, mte2_ratio: 0.01}, fires: false}
  - {name: short decode attention, given: {duration_us: 35, aic_scalar_ratio: 0.9, aic_mac_ratio: 0.01, aic_mte2_ratio: 0.1, aiv_scalar_ratio: 0.85, aiv_vec_ratio: 0.04, aiv_mte2_ratio: 0.15}, fires: false}
  - {name: a short library call, given: {name: aclnnCumsum_CumsumAiCore_Cumsum, duration_us: 30, scalar_ratio: 0.9, vec_ratio: 0, mte2_ratio: 0.01}, fires: true, severity: medium}
  - {name: no pipe ratios, given: {duration_us: 1000}, fires: unknown}
