id: cube-vector-serial
title: {en: The cube and vector sides wait for each other, zh: Cube 侧与 Vector 侧相互等待}
part: overlap
part_us: overlap_part_us
params:
  working: {value: 0.2, en: The least ratio of the busiest working pipe on each side., zh: 两侧各自最忙的工作流水占比的下限。}
  busy: {value: 0.7, en: No pipe may reach this ratio., zh: 各流水的占比须低于该值。}
applies: tunable and mixed
when: min(aic_work_ratio, aiv_work_ratio) >= working and top_ratio < busy
saving_us:
  - {grounds: pipes-in-turn, us: "min(headroom_us, running_us * min(1 - top_ratio, aic_work_ratio, aiv_work_ratio))"}
max_severity:
  - {level: medium, when: "worth_tuning and grounds != 'none'"}
  - {level: low}
explains: [serial-pipes, idle-pipes, mac-fixpipe-serial, vector-bound, cube-bound, tag:plain]
message:
  en: The busiest pipe works {{ aic_work_ratio | percent }} of the time on the cube side and {{ aiv_work_ratio | percent }} on the vector side.
  zh: Cube 侧最忙的流水占 {{ aic_work_ratio | percent }}，Vector 侧占 {{ aiv_work_ratio | percent }}。
why:
  en: The sides hand tiles over through a workspace. With one slot, each is idle while the other works on it.
  zh: 两侧通过 workspace 交接数据。只有一个槽位时，一侧工作，另一侧就只能等待。
fix:
  - reader: author
    en: Give the workspace several slots, so that the cube side can run ahead of the vector side.
    zh: 为 Workspace 分配多个槽位，使 Cube 侧可以先于 Vector 侧执行。
  - reader: author
    needs: [CrossCoreSetFlag]
    en: |
      - Ascend C: write tile `i` to slot `i % 4` and signal with `CrossCoreSetFlag`. Wait until a slot has been read before writing it
        again. With the Matmul API, call `Iterate<false>()` after `SetWorkspace`.
    zh: "- Ascend C：把第 `i` 块写入槽位 `i % 4`，并用 `CrossCoreSetFlag` 通知对方；槽位被读完后才能再次写入。使用 Matmul API 时，在 `SetWorkspace` 之后调用 `Iterate<false>()`。"
  - reader: author
    needs: [Triton]
    en: "- Triton: tune `set_workspace_multibuffer`, which works only with `limit_auto_multi_buffer_only_for_local_buffer=False`."
    zh: "- Triton：调整 `set_workspace_multibuffer`；须同时设置 `limit_auto_multi_buffer_only_for_local_buffer=False` 才会生效。"
  - library-schedule
source: Ours, after the quant_group_matmul_high_performance sample in asc-devkit.
tags: [overlap]
seen_in: real
tests:
  - {name: one slot, given: {duration_us: 354, aic_mac_ratio: 0.56, aic_scalar_ratio: 0.42, aiv_vec_ratio: 0.68, aiv_scalar_ratio: 0.36}, fires: true, severity: medium, saving_us: 113.3}
  - {name: four slots, given: {duration_us: 299, aic_mac_ratio: 0.67, aic_scalar_ratio: 0.68, aiv_vec_ratio: 0.83, aiv_scalar_ratio: 0.44}, fires: false}
  - {name: no pipe ratios, given: {duration_us: 354, mixed: true}, fires: unknown}
