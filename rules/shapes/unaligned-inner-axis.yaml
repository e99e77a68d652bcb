id: unaligned-inner-axis
title: {en: A cube operand's rows are not whole memory lines, zh: Cube 操作数的内轴未对齐}
part: transfer
part_us: running_us
params:
  roof: {value: 0.6, en: The efficiency must be under this., zh: 效率须低于该值。}
  gain: {value: 0.5, en: The share of the duration that alignment is taken to save., zh: 假定对齐后可节省的耗时比例。}
  hopeless: {value: 0.1, en: Under this efficiency the kernel has another fault., zh: 效率低于该值说明另有原因。}
let:
  may_be_matmul: possibly(family in ['matmul', 'unknown']) and possibly(working_side != 'aiv' or mixed)
applies: tunable and can_reach_floor and not at_roof and may_be_matmul
# The shape alone is no finding: the kernel must be slow, and transfers must be what it waits for. Alignment costs a factor
# of two or three, so a kernel ten times as slow as its floor has another fault.
when: unaligned_row_bytes > 0 and hopeless <= efficiency < roof and possibly(transfer_ratio > compute_ratio)
saving_us:
  - {grounds: floor, us: "min(gap_us, gain * duration_us)"}
max_severity: medium
explains: [slow-load, slow-store, cube-starved, fixpipe-bound, transfer-bound, memory-bound, mac-ratio-low, tag:overlap]
message:
  en: >-
    An ND operand has rows of {{ unaligned_row_bytes | number }} B, not a multiple of {{ memory_line_bytes | number }} B. It takes
    {{ duration_us | duration }} where {{ target_us | duration }} would be enough.
  zh: 某个 ND 操作数每行 {{ unaligned_row_bytes | number }} B，不是 {{ memory_line_bytes | number }} B 的整数倍；耗时 {{ duration_us | duration }}，理论上只需 {{ target_us | duration }}。
why:
  en: >-
    Rows that start off a 512 B line (128 B on 950) are converted to NZ in short pieces. The vendor's load into L1 took 439 us with
    rows of 12,287 fp16 elements and 230 us with 12,288.
  zh: 行首未按 512 B（950 为 128 B）对齐时，ND 到 NZ 的随路转换会被拆成许多小段。官方样例向 L1 搬运 fp16 数据，行长 12287 时耗时 439 us，行长 12288 时只需 230 us。
fix:
  - en: |
      Pad the hidden or vocabulary size so that each row is a multiple of 512 B, which is 256 elements of 16 bits. Pad with zeros, and cut
      the added columns off before a softmax.

      ```python
      vocab = (vocab + 255) // 256 * 256
      ```
    zh: |
      补齐隐藏层或词表的大小，使每行为 512 B（即 256 个 16 位元素）的整数倍。请用零填充，并在 Softmax 之前去掉多出的列。

      ```python
      vocab = (vocab + 255) // 256 * 256
      ```
  - reader: caller
    framework: torch_npu
    en: In Megatron, use `--make-vocab-size-divisible-by 256`.
    zh: Megatron 中可使用 `--make-vocab-size-divisible-by 256`。
  - weights-as-nz
  - reader: author
    needs: [Matmul]
    en: If the sizes are given, pad and convert the operand first, and give it to `Matmul` as `CubeFormat::NZ`.
    zh: 大小无法改变时，先对操作数补齐并转换格式，再以 `CubeFormat::NZ` 传给 `Matmul`。
source: The alignment is from the Ascend C guide and msprof-analyze, and the gain from the data_copy sample in asc-devkit. The guards are ours.
seen_in: real
tests:
  - {name: a vocabulary product, given: {duration_us: 18400, unaligned_row_bytes: 303872, memory_floor_us: 1950, floor_us: 4720, mac_ratio: 0.27, mte2_ratio: 0.44}, fires: true, severity: medium, saving_us: 9200}
  - {name: unaligned but fast, given: {duration_us: 7400, unaligned_row_bytes: 303872, memory_floor_us: 1950, floor_us: 4720}, fires: false}
  - {name: slow but aligned, given: {duration_us: 18400, unaligned_row_bytes: 0, memory_floor_us: 1950, floor_us: 4720}, fires: false}
  - {name: too slow for alignment to explain, given: {duration_us: 900, unaligned_row_bytes: 2000, memory_floor_us: 5, floor_us: 30, mac_ratio: 0.03, mte2_ratio: 0.9}, fires: false}
  - {name: no shapes, given: {duration_us: 18400}, fires: unknown}
