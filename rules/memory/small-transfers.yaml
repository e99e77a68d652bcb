id: small-transfers
title: {en: Each copy moves too little, zh: 单次搬运的数据量过小}
part: transfer
part_us: transfer_part_us
params:
  small_bytes: {value: 2048, en: The mean transfer must be smaller than this., zh: 平均每次搬运的字节数须低于该值。}
  busy: {value: 0.5, en: The least ratio of the pipe that makes them., zh: 对应搬运流水占比的下限。}
let:
  small_loads: mte2_ratio >= max(work_ratio, busy) and loaded_bytes / mte2_instructions < small_bytes
  small_stores: coalesce(mte3_ratio, 0) >= max(work_ratio, busy) and ub_to_gm_datas * 1024 / mte3_instructions < small_bytes
applies: tunable and not random_access
when: small_loads or small_stores
saving_us:
  - {grounds: floor, us: duration_us - target_us, when: loses_time}
  - {grounds: traffic, us: duration_us - moved_floor_us, when: loses_time}
max_severity:
  - {level: medium, when: "worth_tuning and grounds != 'none'"}
  - {level: low}
settled_by: [roofline]
explains: [slow-load, slow-store, cube-starved, transfer-bound, scalar-bound, idle-pipes, same-address-contention, tag:plain]
message:
  en: >-
    {% if mte2_ratio >= work_ratio %}A load moves {{ (loaded_bytes / mte2_instructions) | size }}{% else %}A store moves
    {{ (ub_to_gm_datas * 1024 / mte3_instructions) | size }}{% endif %} on average, and its pipe is busy {{ work_ratio | percent }} of the time.
  zh: >-
    {% if mte2_ratio >= work_ratio %}平均每次搬入 {{ (loaded_bytes / mte2_instructions) | size }}{% else %}平均每次搬出
    {{ (ub_to_gm_datas * 1024 / mte3_instructions) | size }}{% endif %}，该流水占 {{ work_ratio | percent }} 的时间。
why:
  en: Every copy has a fixed cost in its pipe and in the Scalar unit. Bandwidth nears its peak at about 16 KB a copy.
  zh: 每次搬运在搬运流水和 Scalar 单元上都有固定开销；单次约 16 KB 时带宽才接近峰值。
fix:
  - reader: author
    en: |
      Move 16 KB or more with each instruction, with larger tiles or several rows at a time.

      - Ascend C: `blockCount` in `DataCopyParams` moves several rows, if they are whole blocks of 32 B.
    zh: |
      加大分块或一次搬运多行，使每条指令搬运 16 KB 以上。

      - Ascend C：行长为 32 B 的整数倍时，可通过 `DataCopyParams` 的 `blockCount` 一次搬运多行。
  - reader: author
    needs: [DataCopyPad]
    en: "- Ascend C: `DataCopyPad` does the same for rows of any length."
    zh: "- Ascend C：任意长度的行可使用 `DataCopyPad`。"
  - reader: author
    needs: [Triton]
    en: "- Triton: raise the block size, or load a block of rows in one `tl.load`."
    zh: "- Triton：增大分块，或用一次 `tl.load` 搬入多行。"
  - other-call
  - long-rows
source: The Ascend C guide recommends 16 KB. The 2 KB is ours, since 8 KB cost only 8% in the vendor's copy sample.
seen_in: synthetic
tests:
  - {name: loads of 128 B, given: {duration_us: 500, mte2_ratio: 0.99, vec_ratio: 0.1, gm_to_ub_datas: 1000, mte2_instructions: 8000, launch_us: 2, dram_gb_per_s: 1024}, fires: true, severity: medium, saving_us: 497, says: A load moves 128}
  - {name: stores of 64 B, given: {duration_us: 500, mte2_ratio: 0.2, mte3_ratio: 0.9, vec_ratio: 0.1, ub_to_gm_datas: 500, mte3_instructions: 8000}, fires: true, says: A store moves 64}
  - {name: loads of 8 KB, given: {duration_us: 500, mte2_ratio: 0.99, vec_ratio: 0.1, gm_to_ub_datas: 64000, mte2_instructions: 8000}, fires: false}
  - {name: small loads off the critical path, given: {duration_us: 500, mte2_ratio: 0.2, vec_ratio: 0.9, gm_to_ub_datas: 1000, mte2_instructions: 8000}, fires: false}
  - {name: no instruction counts, given: {duration_us: 500, mte2_ratio: 0.99, vec_ratio: 0.1}, fires: unknown}
