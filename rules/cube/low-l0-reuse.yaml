id: low-l0-reuse
scope: [kernel, core]
title: {en: Operands in L0 are hardly reused, zh: L0 中的操作数几乎没有被复用}
part: transfer
part_us: {kernel: working_us * mte1_ratio}
params:
  reuse: {value: 1.5, en: L0A and L0B must each be read under this many times for one write., zh: L0A 和 L0B 的读写之比均须低于该值。}
  least_bw: {value: 1, en: The least write bandwidth of L0A and of L0B., zh: L0A 和 L0B 写带宽的下限。}
applies:
  kernel: runs_on == 'ai_core' and not waits_for_peers and (present(l0a_read_bw) or possibly(mac_ratio > 0))
  core: sampled
# Exporters disagree by a factor of four on these ratios. On the lowest scale, the vendor's tuned attention reads L0B twice a write.
when: >-
  min(l0a_write_bw, l0b_write_bw) >= least_bw and l0a_read_bw / l0a_write_bw < reuse and l0b_read_bw / l0b_write_bw < reuse
severity: {kernel: "'info' if surely(at_roof) else 'low'", core: low}
settled_by: [pipe]
message:
  en: >-
    L0A is read at {{ (l0a_read_bw / l0a_write_bw) | number }} times the rate at which it is written, and L0B at
    {{ (l0b_read_bw / l0b_write_bw) | number }} times.
  zh: L0A 的读带宽是写带宽的 {{ (l0a_read_bw / l0a_write_bw) | number }} 倍，L0B 为 {{ (l0b_read_bw / l0b_write_bw) | number }} 倍。
why:
  en: >-
    A fractal of the left operand is read once for every 16 columns of the tile, and one of the right operand once for every 16
    rows. When both counts are low the tile is tiny, and filling L0 takes longer than multiplying.
  zh: 分块每有 16 列，左矩阵的分形就被读取一次；每有 16 行，右矩阵的分形就被读取一次。两者都低说明分块过小，填充 L0 比计算更耗时。
fix:
  - reader: author
    en: Widen the tile in M or N, so that each operand in L0 serves more multiplications.
    zh: 在 M 或 N 方向加大分块，使 L0 中的每个操作数参与更多次乘法。
  - reader: author
    needs: [SetFixSplit]
    en: "- Ascend C: `SetFixSplit`, or the sizes in `MmadParams`."
    zh: "- Ascend C：使用 `SetFixSplit`，或调整 `MmadParams` 中的大小。"
  - reader: author
    needs: [Triton]
    en: "- Triton: the blocks of `tl.dot`."
    zh: "- Triton：调整 `tl.dot` 的分块。"
  - larger-product
source: Ours.
tags: [counter-detail]
seen_in: synthetic
tests:
  - {name: tiles of 16 x 16, given: {duration_us: 100, l0a_read_bw: 40, l0a_write_bw: 40, l0b_read_bw: 40, l0b_write_bw: 40, mte1_ratio: 0.5, mac_ratio: 0.2}, fires: true, severity: low, grounds: none}
  - {name: a sampled core, scope: core, given: {l0a_read_bw: 20, l0a_write_bw: 20, l0b_read_bw: 20, l0b_write_bw: 20}, fires: true}
  - {name: decode reuses its one row, given: {duration_us: 100, l0a_read_bw: 64, l0a_write_bw: 4, l0b_read_bw: 64, l0b_write_bw: 64}, fires: false}
  - {name: a vector kernel, given: {duration_us: 100, l0a_read_bw: 0, l0a_write_bw: 0, l0b_read_bw: 0, l0b_write_bw: 0}, fires: false}
  - {name: tuned attention, given: {duration_us: 7000, l0a_read_bw: 19, l0a_write_bw: 29, l0b_read_bw: 77, l0b_write_bw: 38.5}, fires: false}
  - {name: not captured, given: {duration_us: 100, mac_ratio: 0.2}, fires: unknown}
