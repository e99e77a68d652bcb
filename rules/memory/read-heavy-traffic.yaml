id: read-heavy-traffic
scope: [kernel, core]
title: {en: It reads far more than it writes, zh: 读主存的数据量远大于写}
part: transfer
part_us: {kernel: transfer_part_us}
params:
  lopsided: {value: 16, en: "The least reads for each write, beyond what the shapes call for.", zh: 在 Shape 所需之外，读写带宽之比的下限。}
  least_bw: {value: 0.05, en: The least read bandwidth., zh: 读带宽的下限。}
let:
  vector_only: not surely(uses_cube) and possibly(family not in ['matmul', 'convolution', 'attention'])
  expected_reads_per_write: max(coalesce(input_bytes / output_bytes, 1), 1)
  comparable_with_shapes: missing(input_bytes) or (present(output_bytes) and main_mem_write_bw > 0)
  # Exporters scale these bandwidths differently, but reads and writes alike, so only their ratio is used.
  read_limit: lopsided * main_mem_write_bw
applies:
  kernel: runs_on == 'ai_core' and not waits_for_peers and vector_only
  core: sampled
when:
  kernel: main_mem_read_bw >= least_bw and main_mem_read_bw >= read_limit * expected_reads_per_write and comparable_with_shapes
  core: main_mem_read_bw >= least_bw and main_mem_read_bw >= read_limit
saving_us:
  kernel:
    - {grounds: floor, us: "min(gap_us, running_us * mte2_ratio)", when: loses_time}
max_severity: {kernel: "'low' if present(input_bytes) else 'info'", core: low}
settled_by: [memory-access]
message:
  en: >-
    A core reads {% if main_mem_write_bw %}{{ (main_mem_read_bw / main_mem_write_bw) | number }} times as much main memory as it writes{% else
    %}main memory and writes nothing{% endif %}: {{ main_mem_read_bw | number }} GiB/s against {{ main_mem_write_bw | number }}, on the exporter's scale.
  zh: >-
    单核{% if main_mem_write_bw %}读主存的数据量是写的 {{ (main_mem_read_bw / main_mem_write_bw) | number }} 倍{% else %}只读主存而不写{% endif
    %}：按导出工具的口径，读为 {{ main_mem_read_bw | number }} GiB/s，写为 {{ main_mem_write_bw | number }} GiB/s。
why:
  en: >-
    Reductions and products with large weights always read more than they write, and the rule takes that into account where shapes are known. Otherwise the
    inputs are read several times over. In both cases, reduce the reads.
  zh: 归约和大权重的矩阵乘本来就是读多写少，已知 Shape 时会扣除这一因素；其余情况说明输入被重复读取。无论哪种情况，需要减少的都是读取量。
fix:
  - reader: author
    en: "Reuse what is loaded: keep shared operands in a `TBuf` or in L1, and process more rows for each load of them."
    zh: 复用已搬入的数据：把共用的操作数留在 `TBuf` 或 L1 中，每搬入一次就处理更多的行。
  - reader: caller
    en: Batch more rows for each reading of the weights, or quantise the weights and check the accuracy.
    zh: 每读取一次权重就处理更多的行，或量化权重并验证精度。
source: Ours.
tags: [counter-detail]
seen_in: real
tests:
  - {name: an element-wise kernel that rereads, given: {duration_us: 100, main_mem_read_bw: 4, main_mem_write_bw: 0.1, input_bytes: 2000, output_bytes: 1000}, fires: true, severity: low}
  - {name: a sampled core, scope: core, given: {main_mem_read_bw: 2, main_mem_write_bw: 0.05}, fires: true, severity: low}
  - {name: a reduction, given: {duration_us: 100, main_mem_read_bw: 4, main_mem_write_bw: 0.1, input_bytes: 40000, output_bytes: 1000}, fires: false}
  - {name: not captured, given: {duration_us: 100}, fires: unknown}
