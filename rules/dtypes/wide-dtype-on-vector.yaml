id: wide-dtype-on-vector
title: {en: It computes on 64-bit data, zh: 算子在处理 64 位数据}
part: "'scalar' if surely(busiest_unit == 'scalar') else 'vector' if runs_on == 'ai_core' else main_part"
part_us: duration_us
params:
  least_elements: {value: 4096, en: The fewest elements., zh: 元素个数的下限。}
  slow: {value: 0.25, en: The efficiency must be under this., zh: 效率须低于该值。}
  scalar_busy: {value: 0.8, en: "Without a floor, the least Scalar ratio.", zh: 没有理论下限时，Scalar 占比的下限。}
let:
  wide: data_dtype in ['INT64', 'UINT64', 'DOUBLE']
  suffers: runs_on == 'ai_cpu' or coalesce(efficiency < slow, issue_ratio >= scalar_busy)
applies: runs_on in ['ai_core', 'ai_cpu'] and not tiny and not waits_for_peers and not random_access
when: wide and data_elements >= least_elements and suffers
saving_us:
  - {grounds: floor, us: gap_us}
  - {grounds: scalar-work, us: running_us * (issue_ratio - work_ratio)}
max_severity: medium
settled_by: [chip]
explains: [aicpu-fallback, scalar-loop, slow-vector, scalar-bound, vector-bound, idle-pipes, serial-pipes, memory-bound]
message:
  en: >-
    It takes {{ duration_us | duration }}{% if runs_on == 'ai_cpu' %} on the AI CPU{% endif %} for
    {{ data_elements | number }} elements of {{ data_dtype }}{% if target_us %}, where
    {{ target_us | duration }} would be enough{% endif %}.
  zh: >-
    {% if runs_on == 'ai_cpu' %}在 AI CPU 上{% endif %}处理 {{ data_elements | number }} 个 {{ data_dtype }} 元素耗时 {{ duration_us | duration }}{% if target_us %}，理论上只需 {{ target_us | duration }}{% endif %}。
why:
  en: The Vector unit has almost no 64-bit arithmetic before 950, so such data goes through the Scalar unit or the AI CPU. Frameworks often make integers int64 by default.
  zh: 950 之前的 Vector 单元几乎不支持 64 位运算，这类数据只能交给 Scalar 单元或 AI CPU。框架中的整数通常默认就是 int64。
fix:
  - en: Use int32 or float32 where every value and every result fits.
    zh: 所有取值和结果都能表示时，改用 int32 或 float32。
  - reader: caller
    framework: torch_npu
    en: "- PyTorch makes integers int64 unless told otherwise: write `torch.arange(n, dtype=torch.int32)`."
    zh: "- PyTorch 的整数默认为 int64，请显式指定，如 `torch.arange(n, dtype=torch.int32)`。"
  - reader: author
    needs: [Triton]
    en: "- Triton: keep offsets in `tl.int32`, if the tensor has under 2^31 elements."
    zh: "- Triton：张量元素少于 2^31 个时，偏移量保持为 `tl.int32`。"
  - en: "- If the kernel only builds a benchmark's inputs, leave it out with `--exclude-op`."
    zh: "- 如果该算子只用于生成基准测试的输入，可用 `--exclude-op` 排除。"
source: msprof flags any int64 input. The guards on size and efficiency are ours.
seen_in: real
tests:
  - {name: an int64 remainder, given: {duration_us: 3775, data_dtype: INT64, data_elements: 8388608, floor_us: 157}, fires: true, severity: medium, saving_us: 3618}
  - {name: on the AI CPU, given: {runs_on: ai_cpu, duration_us: 900, data_dtype: DOUBLE, data_elements: 100000}, fires: true}
  - {name: a few indices, given: {duration_us: 30, data_dtype: INT64, data_elements: 64, floor_us: 2}, fires: false}
  - {name: a fast int64 copy, given: {duration_us: 200, data_dtype: INT64, data_elements: 8388608, floor_us: 157}, fires: false}
  - {name: a scalar loop on a chip without peaks, given: {duration_us: 900, data_dtype: INT64, data_elements: 100000, scalar_ratio: 0.95, mte2_ratio: 0.02}, fires: true}
  - {name: no data types, given: {duration_us: 3775}, fires: unknown}
