id: same-address-contention
title: {en: The cores may be queueing for the same addresses, zh: 多核可能在争用相同的地址}
part: transfer
part_us: transfer_part_us
# One core's path carries about 200 GB/s.
params:
  busy: {value: 0.9, en: The least MTE2 ratio., zh: MTE2 占比的下限。}
  slow_gb_per_s: {value: 80, en: Each core must load at under this rate., zh: 每个核的搬入带宽须低于该值。}
  min_sharing_cores: {value: 0.5, en: The least share of the cores that load the whole input., zh: 读取全部输入的核所占比例的下限。}
  shared_hits: {value: 0.9, en: "Without shapes, the least L2 read hit rate.", zh: 没有 Shape 时，L2 读命中率的下限。}
retired_params: [gain]
let:
  gb_per_s_per_core: loaded_bytes / cores_used / duration_us / 1000
  cores_load_whole_input: loaded_bytes >= input_bytes * cores_used * min_sharing_cores
  cores_share_data: cores_load_whole_input if present(input_bytes) else l2_read_hit_rate >= shared_hits
applies: tunable and not few_cores and not random_access and possibly(chip_family == 'A2')
when: mte2_ratio >= busy and gb_per_s_per_core < slow_gb_per_s and cores_share_data
max_severity: low
explains: [slow-load, cube-starved, redundant-traffic, transfer-bound, memory-bound, mac-ratio-low]
message:
  en: >-
    The cores read shared data with MTE2 busy {{ mte2_ratio | percent }} of the time, yet each gets only
    {{ (loaded_bytes / cores_used / duration_us / 1000) | number }} GB/s.
  zh: 各核读取共享数据，MTE2 占 {{ mte2_ratio | percent }} 的时间，但每个核的带宽只有 {{ (loaded_bytes / cores_used / duration_us / 1000) | number }} GB/s。
why:
  en: Requests from several cores for one 512 B line are served in turn. Counters cannot prove that this happens, so treat it as something to try.
  zh: 多个核对同一段 512 B 地址的访问会被串行处理。计数器无法证实这一点，请把它当作值得一试的方向。
fix:
  - reader: author
    en: |
      Let each core start at a different tile of the shared operand. A sum over the tiles then runs in another order on each core.

      ```cpp
      uint32_t tile = (step + AscendC::GetBlockIdx()) % tileCount;  // before: tile = step
      ```
    zh: |
      让每个核从共用操作数的不同分块开始读取。各核对分块求和的顺序会因此不同。

      ```cpp
      uint32_t tile = (step + AscendC::GetBlockIdx()) % tileCount;  // 修改前：tile = step
      ```
  - reader: author
    needs: [enableKdimReorderLoad]
    when: possibly(uses_cube)
    en: With the Matmul API, set `enableKdimReorderLoad` in `MatmulConfig`. It works only with the MDL template.
    zh: 使用 Matmul API 时，可在 `MatmulConfig` 中设置 `enableKdimReorderLoad`；该选项只对 MDL 模板有效。
  - reader: caller
    en: Make each row at least 512 B long, so that the cores do not share memory lines.
    zh: 让每行不少于 512 B，避免多个核访问同一个内存行。
  - library-last
source: The thresholds are ours. In the data_copy sample in asc-devkit, the fix took a kernel from 539 to 329 us.
seen_in: synthetic
tests:
  - {name: every core reads one tensor, given: {duration_us: 539, mte2_ratio: 0.98, cores_used: 43, input_bytes: 6291456, loaded_bytes: 301989888}, fires: true, severity: low, grounds: none}
  - {name: each core reads its own slice, given: {duration_us: 216, mte2_ratio: 0.97, cores_used: 46, input_bytes: 301989888, loaded_bytes: 301989888}, fires: false}
  - {name: streaming without shapes, given: {duration_us: 216, mte2_ratio: 0.97, cores_used: 46, l2_read_hit_rate: 0.01, loaded_bytes: 301989888}, fires: false}
  - {name: no volumes, given: {duration_us: 539, mte2_ratio: 0.98, cores_used: 43}, fires: unknown}
