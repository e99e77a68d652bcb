# The other groups of hardware counters. msprof's bandwidths are the GiB/s of one core, on a scale that
# differs between exporters: compare them within a capture or with a baseline, never with a chip's peak.
- group: arithmetic
  scopes: &counted [task, kernel, core]
  sides: [aiv]
  metrics:
    mac_fp16_ratio: {unit: ratio, sides: [aic], spellings: [cube_fp16_ratio], en: Share of cycles in fp16 Cube instructions., zh: Cube fp16 指令的 cycle 占比。}
    mac_int8_ratio: {unit: ratio, sides: [aic], spellings: [cube_int8_ratio], en: Share of cycles in int8 Cube instructions., zh: Cube int8 指令的 cycle 占比。}
    vec_fp32_ratio: {unit: ratio, en: "Share of cycles in fp32 Vector instructions. On A2 msprof counts some fp16 here too. High: a 16-bit type may be faster, if it is accurate enough.", zh: Vector fp32 指令的 cycle 占比；A2 上 msprof 会计入部分 fp16 指令。偏高时，若精度允许，改用 16 位类型可能更快。}
    vec_fp16_ratio: {unit: ratio, en: Share of cycles in fp16 Vector instructions., zh: Vector fp16 指令的 cycle 占比。}
    vec_int32_ratio: {unit: ratio, en: "Share of cycles in int32 Vector instructions. High: integer work, often on indices, takes much of the time.", zh: Vector int32 指令的 cycle 占比。偏高说明整数运算（常为下标计算）耗时多。}
    vec_int16_ratio: {unit: ratio, en: Share of cycles in int16 Vector instructions (`msprof op`)., zh: Vector int16 指令的 cycle 占比（`msprof op`）。}
    vec_misc_ratio: {unit: ratio, en: Share of cycles in other Vector instructions., zh: Vector 其他指令的 cycle 占比。}
    vec_simt_vf_ratio: {unit: ratio, en: Share of cycles in SIMT functions (`msprof op` on a 950)., zh: SIMT 函数的 cycle 占比（950 上的 `msprof op`）。}
    cube_fops: {unit: count, sides: [aic], en: "Cube operations in total, not per second.", zh: Cube 运算总次数（不是每秒次数）。}
    vector_fops: {unit: count, spellings: [vec_fops], en: "Vector operations in total, assuming full lanes.", zh: Vector 运算总次数（按通道全满计）。}

- group: memory
  scopes: *counted
  sides: [aic, aiv]
  metrics:
    ub_read_bw: {unit: GiB/s, sides: [aiv], en: Reads from the Unified Buffer., zh: UB 读带宽。}
    ub_write_bw: {unit: GiB/s, sides: [aiv], en: Writes to the Unified Buffer., zh: UB 写带宽。}
    l1_read_bw: {unit: GiB/s, sides: [aic], en: Reads from L1., zh: L1 读带宽。}
    l1_write_bw: {unit: GiB/s, sides: [aic], en: Writes to L1., zh: L1 写带宽。}
    l2_read_bw: {unit: GiB/s, en: Reads from L2., zh: L2 读带宽。}
    l2_write_bw: {unit: GiB/s, en: Writes to L2., zh: L2 写带宽。}
    main_mem_read_bw: {unit: GiB/s, en: Reads from main memory., zh: 主存储器读带宽。}
    main_mem_write_bw: {unit: GiB/s, en: Writes to main memory., zh: 主存储器写带宽。}

- group: memory-l0
  scopes: *counted
  sides: [aic]
  metrics:
    l0a_read_bw: {unit: GiB/s, en: Reads from L0A., zh: L0A 读带宽。}
    l0a_write_bw: {unit: GiB/s, en: Writes to L0A., zh: L0A 写带宽。}
    l0b_read_bw: {unit: GiB/s, en: Reads from L0B., zh: L0B 读带宽。}
    l0b_write_bw: {unit: GiB/s, en: Writes to L0B., zh: L0B 写带宽。}
    l0c_read_bw: {unit: GiB/s, sides: [aiv], en: The Vector unit's reads from L0C., zh: Vector 从 L0C 读的带宽。}
    l0c_write_bw: {unit: GiB/s, sides: [aiv], en: The Vector unit's writes to L0C., zh: Vector 向 L0C 写的带宽。}
    l0c_read_bw_cube: {unit: GiB/s, en: The Cube unit's reads from L0C., zh: Cube 从 L0C 读的带宽。}
    l0c_write_bw_cube: {unit: GiB/s, en: The Cube unit's writes to L0C., zh: Cube 向 L0C 写的带宽。}
    scalar_ld_ratio: {unit: ratio, sides: [aic, aiv], en: "Share of cycles in scalar loads from UB. High: data is read one element at a time.", zh: Scalar 读 UB 指令的 cycle 占比。偏高说明在逐元素读取数据。}
    scalar_st_ratio: {unit: ratio, sides: [aic, aiv], en: "Share of cycles in scalar stores to UB. High: data is written one element at a time.", zh: Scalar 写 UB 指令的 cycle 占比。偏高说明在逐元素写入数据。}

- group: memory-ub
  scopes: *counted
  sides: [aic, aiv]
  metrics:
    ub_read_bw_vector: {unit: GiB/s, sides: [aiv], en: The Vector unit's reads from UB., zh: Vector 从 UB 读的带宽。}
    ub_write_bw_vector: {unit: GiB/s, sides: [aiv], en: The Vector unit's writes to UB., zh: Vector 向 UB 写的带宽。}
    ub_read_bw_scalar: {unit: GiB/s, en: The Scalar unit's reads from UB., zh: Scalar 从 UB 读的带宽。}
    ub_write_bw_scalar: {unit: GiB/s, en: The Scalar unit's writes to UB., zh: Scalar 向 UB 写的带宽。}
    ub_read_bw_mte: {unit: GiB/s, sides: [aiv], spellings: [ub_read_bw_gm], en: The transfer engine's reads from UB., zh: MTE 从 UB 读的带宽。}
    ub_write_bw_mte: {unit: GiB/s, sides: [aiv], spellings: [ub_write_bw_gm], en: The transfer engine's writes to UB., zh: MTE 向 UB 写的带宽。}
    fixp2ub_write_bw: {unit: GiB/s, en: FixPipe's writes to UB (950)., zh: FixPipe 向 UB 写的带宽（950）。}

- group: conflict
  scopes: *counted
  sides: [aiv]
  metrics:
    vec_bankgroup_cflt_ratio: {unit: ratio, en: "Share of all cycles stalled by UB bank-group conflicts. High: the strides of Vector instructions need changing.", zh: bank group 冲突阻塞的 cycle 占比。偏高时应调整 Vector 指令的步长。}
    vec_bank_cflt_ratio: {unit: ratio, en: "Share of all cycles stalled by UB bank conflicts. High: the operands need other addresses in UB.", zh: bank 冲突阻塞的 cycle 占比。偏高时应调整操作数在 UB 中的地址。}
    vec_resc_cflt_ratio: {unit: ratio, en: "Share of cycles stalled waiting for a Vector execution unit. High: many instructions need the same unit.", zh: Vector 执行单元资源冲突阻塞的 cycle 占比。偏高说明多条指令在争用同一执行单元。}

- group: l2-cache
  scopes: *counted
  sides: [aic, aiv]
  metrics:
    write_cache_hit: {unit: count, spellings: [write_local_l2_hit], en: Writes that hit L2., zh: 写 Cache 命中次数。}
    write_cache_miss_allocate: {unit: count, spellings: [write_local_l2_miss], en: Writes that missed L2 and took a line., zh: 写 Cache 缺失后重新分配的次数。}
    r0_read_cache_hit: {unit: count, en: Reads on channel 0 that hit L2., zh: r0 通道读 Cache 命中次数。}
    r0_read_cache_miss_allocate: {unit: count, en: Reads on channel 0 that missed L2 and took a line., zh: r0 通道读 Cache 缺失后重新分配的次数。}
    r1_read_cache_hit: {unit: count, en: Reads on channel 1 that hit L2., zh: r1 通道读 Cache 命中次数。}
    r1_read_cache_miss_allocate: {unit: count, en: Reads on channel 1 that missed L2 and took a line., zh: r1 通道读 Cache 缺失后重新分配的次数。}
    l2_read_hits: {unit: count, spellings: [read_local_l2_hit], formula: r0_read_cache_hit + r1_read_cache_hit, en: Reads that hit L2., zh: 读 L2 命中次数。}
    l2_read_misses: {unit: count, spellings: [read_local_l2_miss], formula: r0_read_cache_miss_allocate + r1_read_cache_miss_allocate, en: Reads that missed L2., zh: 读 L2 缺失次数。}
    l2_read_victims: {unit: count, spellings: [read_local_l2_victim], en: Reads that evicted a line (950)., zh: 读操作引起替换的次数（950）。}
    l2_write_victims: {unit: count, spellings: [write_local_l2_victim], en: Writes that evicted a line (950)., zh: 写操作引起替换的次数（950）。}
    l2_read_hit_rate: {unit: ratio, sides: [], formula: l2_read_hits / (l2_read_hits + l2_read_misses), en: "Share of reads that hit L2. High is good: fewer reads go to main memory.", zh: L2 读命中率。越高越好，说明访问主存储器的次数少。}
    l2_write_hit_rate: {unit: ratio, sides: [], formula: write_cache_hit / (write_cache_hit + write_cache_miss_allocate), en: Share of writes that hit L2. High is good., zh: L2 写命中率。越高越好。}

- group: memory-access
  scopes: *counted
  sides: [aic, aiv]
  metrics:
    read_main_memory_datas: {unit: KiB, en: "Data read from main memory, over all blocks.", zh: 所有 Block 从主存储器读取的数据量。}
    write_main_memory_datas: {unit: KiB, en: Data written to main memory., zh: 写入主存储器的数据量。}
    gm_to_l1_datas: {unit: KiB, sides: [aic], en: Data moved from GM to L1., zh: GM 到 L1 的搬运量。}
    l0c_to_l1_datas: {unit: KiB, sides: [aic], en: Data moved from L0C to L1., zh: L0C 到 L1 的搬运量。}
    l0c_to_gm_datas: {unit: KiB, sides: [aic], en: Data moved from L0C to GM., zh: L0C 到 GM 的搬运量。}
    gm_to_ub_datas: {unit: KiB, sides: [aiv], en: Data moved from GM to UB., zh: GM 到 UB 的搬运量。}
    ub_to_gm_datas: {unit: KiB, sides: [aiv], en: Data moved from UB to GM., zh: UB 到 GM 的搬运量。}
