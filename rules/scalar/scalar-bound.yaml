id: scalar-bound
title: {en: The Scalar unit cannot issue work fast enough, zh: Scalar 指令发射成为瓶颈}
part: scalar
part_us: scalar_part_us
retired_params: [busy, others_idle, lead, hopeless, saturated, slow]
let:
  # The other pipes wait for the Scalar unit, unless it works for less time than all of them stand idle together.
  others_wait: busiest_unit == 'scalar' and possibly(issue_ratio >= 1 - issue_ratio - work_ratio_sum)
  leads: main_part == 'scalar' or main_part == 'overlap' and others_wait
  starves_the_rest: slow_by_counters and others_wait
  # Scalar time overlaps the other pipes, so only its lead over them can be won. Beside a Cube unit some of that is waiting.
  holds_them_up: present(work_ratio) and not tiny and not surely(mixed and uses_cube)
  # Its lead and idle cores multiply, so two faults that are each short of half can lose more together.
  time_kept: (1 - issue_ratio + useful_ratio) * core_share
  worse_on_few_cores: >-
    others_wait and tunable and reader == 'author' and long_and_regular and not surely(uses_cube) and possibly(efficiency < losing_efficiency)
    and surely(min(issue_ratio - useful_ratio, 1 - core_share) >= medium_min_loss and time_kept <= 1 - high_min_loss)
applies: explained_by_part
when: leads or shows_lesser_parts and others_wait
saving_us:
  - {grounds: floor, us: duration_us - target_us, when: leads and loses_time}
  - {grounds: traffic, us: duration_us - moved_floor_us, when: leads and loses_time}
  - {grounds: scalar-work, us: "min(headroom_us, running_us * (1 - useful_ratio))", when: starves_the_rest}
  - {grounds: scalar-work, us: "min(headroom_us, running_us * (1 - time_kept))", when: worse_on_few_cores}
  - {grounds: scalar-work, us: "min(headroom_us, running_us * (issue_ratio - useful_ratio))", when: holds_them_up}
max_severity:
  - {level: high, when: slow_by_work and leads or starves_the_rest or worse_on_few_cores}
  - {level: medium, when: "worth_tuning and grounds != 'none' or leads and turns_cost_time"}
  - {level: low}
settled_by: [roofline, blocks]
explains: [idle-pipes, tag:plain]
message:
  en: The Scalar unit is busy {{ issue_ratio | percent }} of the time, and neither computation nor transfers more than {{ useful_ratio | percent }}.{% if loses_time %} Its work needs {{ work_us | duration }}.{% endif %}{% if core_share and 1 - core_share >= medium_min_loss %} Besides, only {{ core_share | percent }} of the cores have work.{% endif %}
  zh: Scalar 单元 {{ issue_ratio | percent }} 的时间在工作，计算和搬运都不超过 {{ useful_ratio | percent }}。{% if loses_time %}按工作量只需 {{ work_us | duration }}。{% endif %}{% if core_share and 1 - core_share >= medium_min_loss %}此外，只有 {{ core_share | percent }} 的核分到了任务。{% endif %}
why:
  en: >-
    The Scalar unit computes the addresses of every instruction and issues it. When each instruction covers little data, the other
    pipes finish it before the next one arrives.
  zh: 每条指令都由 Scalar 单元计算地址并发射。单条指令处理的数据太少时，其他流水在下一条指令到来之前就已经空闲。
fix:
  - reader: author
    en: |
      Cover more data with each instruction, and take index arithmetic out of the inner loop.

      - Ascend C: compute divisions, remainders and tables that never change on the host, and pass them in.
    zh: |
      让每条指令处理更多数据，并把索引计算移出内层循环。

      - Ascend C：除法、取余和固定不变的表都在 Host 上算好再传入。
  - reader: author
    needs: [Broadcast]
    en: "- Ascend C: instead of `GetValue` and one instruction for each row, `Broadcast` the column and use one instruction for the tile."
    zh: "- Ascend C：不要逐行 `GetValue` 再各发一条指令，可先对该列做 `Broadcast`，再用一条指令处理整个分块。"
  - reader: author
    needs: [GetMatmulApiTiling]
    when: possibly(uses_cube)
    en: "- Ascend C: where the shapes are fixed, `GetMatmulApiTiling` makes a product's tiling constant."
    zh: "- Ascend C：Shape 固定时，可用 `GetMatmulApiTiling` 把矩阵乘的 Tiling 常量化。"
  - reader: author
    needs: [Triton]
    en: "- Triton: process several rows in each step, and make sizes and strides `tl.constexpr`."
    zh: "- Triton：每次迭代处理多行，并把大小和步长声明为 `tl.constexpr`。"
  - other-call
  - long-rows
  - library-last
source: Ours.
tags: [general]
seen_in: real
tests:
  - {name: it leads by far, given: {duration_us: 100, scalar_ratio: 0.67, vec_ratio: 0.09, mte2_ratio: 0.3}, fires: true, severity: medium, saving_us: 37, grounds: scalar-work}
  - {name: everything else is idle, given: {duration_us: 100, scalar_ratio: 0.67, vec_ratio: 0.09, mte2_ratio: 0.2}, fires: true, severity: high, saving_us: 80}
  - {name: many short vector instructions, given: {duration_us: 151, scalar_ratio: 0.92, vec_ratio: 0.53, mte2_ratio: 0.15}, fires: true, severity: medium}
  - {name: and a part of the cores, given: {duration_us: 200, scalar_ratio: 0.9, vec_ratio: 0.5, mte2_ratio: 0.15, core_share: 0.6}, fires: true, severity: high, saving_us: 128}
  - {name: and nearly all cores, given: {duration_us: 200, scalar_ratio: 0.9, vec_ratio: 0.5, mte2_ratio: 0.15, core_share: 0.82}, fires: true, severity: medium, saving_us: 80}
  - {name: half of a long kernel is Scalar alone, given: {duration_us: 1000, scalar_ratio: 0.92, vec_ratio: 0.35, mte2_ratio: 0.15}, fires: true, severity: high, saving_us: 650}
  - {name: nearly hidden under vector work, given: {duration_us: 100, scalar_ratio: 0.82, vec_ratio: 0.74, mte2_ratio: 0.1}, fires: true, severity: low, saving_us: 8}
  - {name: a library's own affair, given: {name: aclnnCumsum_CumsumAiCore_Cumsum, duration_us: 100, scalar_ratio: 0.67, vec_ratio: 0.09, mte2_ratio: 0.2}, fires: true, severity: low}
  - {name: a cube core that waits, given: {duration_us: 1120, aic_scalar_ratio: 0.98, aic_mac_ratio: 0.05, aic_mte2_ratio: 0.35, aiv_scalar_ratio: 0.29, aiv_vec_ratio: 0.3}, fires: false}
  - name: it runs ahead of a full queue
    given: {duration_us: 30, aic_time_us: 29, aic_scalar_ratio: 0.62, aic_mac_ratio: 0.34, aic_mte1_ratio: 0.23, aic_mte2_ratio: 0.6, aic_scalar_single_time_us: 2,
      aic_scalar_dual_time_us: 3.4, aic_scalar_mte1_stall_time_us: 10, aic_scalar_mte2_stall_time_us: 0, aic_scalar_mte3_stall_time_us: 0, aic_scalar_cube_stall_time_us: 0}
    fires: false
  - {name: no pipe ratios, given: {duration_us: 100}, fires: unknown}
