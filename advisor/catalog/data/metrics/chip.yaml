# The chip that a row ran on. Where several fit the capture, each peak is the one at which the kernel looks best.
- group: chip
  scopes: [kernel, core, device]
  derived: true
  metrics:
    soc: {unit: text, en: The chip., zh: 芯片型号。}
    chip_family: {unit: text, values: ["310", 310P, 310B, 910A, A2, "950"], en: "`310`, `310P`, `310B`, `910A`, `A2` (which covers A3) or `950`.", zh: 芯片系列：`310`、`310P`、`310B`、`910A`、`A2`（含 A3）或 `950`。}
    cube_cores: {unit: count, en: "Cube cores, or AI Cores on a unified chip.", zh: Cube 核数；耦合架构下为 AI Core 数。}
    vector_cores: {unit: count, en: Vector cores., zh: Vector 核数。}
    clock_mhz: {unit: MHz, en: The rated clock., zh: 额定频率。}
    dram_gb_per_s: {unit: GB/s, en: Peak bandwidth of main memory., zh: 主存储器峰值带宽。}
    l2_gb_per_s: {unit: GB/s, en: Peak bandwidth of L2., zh: L2 峰值带宽。}
    l2_mib: {unit: MiB, en: The size of L2., zh: L2 容量。}
    cube_fp16_tflops: {unit: TFLOPS, en: Peak fp16 rate of all cube cores., zh: 全部 Cube 核的 fp16 峰值算力。}
