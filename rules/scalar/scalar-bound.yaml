id: scalar-bound
title: {en: The Scalar unit cannot issue work fast enough, zh: Scalar 指令发射成为瓶颈}
params:
  busy: {value: 0.6, en: The least Scalar ratio., zh: Scalar 占比的下限。}
  others_idle: {value: 0.4, en: It fires where every other pipe is under this ratio., zh: 其他流水的占比均低于该值时触发。}
  lead: {value: 0.3, en: It also fires where Scalar leads them by at least this much., zh: Scalar 占比领先其他流水达到该值时也会触发。}
  hopeless: {value: 0.1, en: "For `high`, the efficiency must be under this.", zh: 效率低于该值才可评为 `high`。}
  saturated: {value: 0.8, en: "From this Scalar ratio, `slow` takes the place of `hopeless`, unless the kernel is mixed.", zh: Scalar 占比达到该值时，以 `slow` 代替 `hopeless`；Mix 算子除外。}
  slow: {value: 0.25, en: "For `high` with a saturated Scalar unit, the efficiency must be under this.", zh: Scalar 饱和时，效率低于该值才可评为 `high`。}
let:
  # Scalar time overlaps the other pipes, so it must lead them clearly. On a mixed kernel some of it is waiting: there they must be idle.
  leads_clearly: issue_ratio - work_ratio >= lead and not surely(mixed and uses_cube)
  # The ratios alone are indirect evidence. A floor that is ten times lower is not, nor one four times lower where a
  # saturated Scalar unit has no other side to wait for.
  saturated_alone: issue_ratio >= saturated and not surely(mixed)
  far_from_floor: coalesce(efficiency, pipe_floor_us / duration_us, 1) < (slow if saturated_alone else hopeless)
applies: tunable
when: issue_ratio >= busy and (work_ratio < others_idle or leads_clearly)
saving_us: min(headroom_us, on_core_us * (1 - work_ratio))
max_severity:
  - {level: low, when: random_access}
  - {level: high, when: proven_slow and not library_or_model and far_from_floor}
  - {level: medium}
explains: [idle-pipes, serial-pipes, cube-vector-serial, tag:plain]
message:
  en: The Scalar unit is busy {{ issue_ratio | percent }} of the time, and no other pipe more than {{ work_ratio | percent }}.
  zh: Scalar 单元 {{ issue_ratio | percent }} 的时间在工作，其他流水都不超过 {{ work_ratio | percent }}。
why:
  en: >-
    The Scalar unit computes the addresses of every instruction and issues it. When each instruction covers little data, the other
    pipes finish it before the next one arrives.
  zh: 每条指令都由 Scalar 单元计算地址并发射。单条指令处理的数据太少时，其他流水在下一条指令到来之前就已经空闲。
fix:
  en: |
    Cover more data with each instruction, and take index arithmetic out of the inner loop.

    ```cpp
    // Before: two short instructions a row
    for (uint32_t r = 0; r < rows; ++r) {
        AscendC::Duplicate(t, y.GetValue(r), cols);
        AscendC::Div(z[r * cols], x[r * cols], t, cols);
    }
    // After: two a tile
    AscendC::Broadcast<half, 2, 1>(t, y, tileShape, columnShape);
    AscendC::Div(z, x, t, rows * cols);
    ```

    - Ascend C: compute divisions and remainders in the host's tiling, or make it constant with `GetMatmulApiTiling`.
    - Triton: process several rows in each step, and make sizes and strides `tl.constexpr`.
  zh: |
    让每条指令处理更多数据，并把下标计算移出内层循环。

    ```cpp
    // 修改前：每行两条短指令
    for (uint32_t r = 0; r < rows; ++r) {
        AscendC::Duplicate(t, y.GetValue(r), cols);
        AscendC::Div(z[r * cols], x[r * cols], t, cols);
    }
    // 修改后：每个 Tile 两条
    AscendC::Broadcast<half, 2, 1>(t, y, tileShape, columnShape);
    AscendC::Div(z, x, t, rows * cols);
    ```

    - Ascend C：除法和取余放到 Host 侧 Tiling 中计算，或用 `GetMatmulApiTiling` 将 Tiling 常量化。
    - Triton：每步处理多行，并把尺寸和步长声明为 `tl.constexpr`。
source: Ours. msprof tests a scalar ratio of 0.8 alone, which also flags its own FlashAttention.
seen_in: real
tests:
  - {name: everything else is idle, given: {duration_us: 100, scalar_ratio: 0.67, vec_ratio: 0.09, mte2_ratio: 0.2}, fires: true, severity: medium, saving_us: 80}
  - {name: many short vector instructions, given: {duration_us: 151, scalar_ratio: 0.92, vec_ratio: 0.53, mte2_ratio: 0.15}, fires: true, severity: medium}
  - {name: hidden under vector work, given: {duration_us: 100, scalar_ratio: 0.82, vec_ratio: 0.74}, fires: false}
  - {name: a cube core that waits, given: {duration_us: 1120, aic_scalar_ratio: 0.98, aic_mac_ratio: 0.05, aic_mte2_ratio: 0.35, aiv_scalar_ratio: 0.29, aiv_vec_ratio: 0.3}, fires: false}
  - {name: twenty times its floor, given: {duration_us: 400, scalar_ratio: 0.72, vec_ratio: 0.04, mte2_ratio: 0.25, cost_quality: unknown, memory_floor_us: 18, floor_us: 20}, fires: true, severity: high}
  - {name: saturated and without shapes, given: {duration_us: 5000, block_dim: 40, cores_available: 40, launch_us: 2, scalar_ratio: 0.96, vec_ratio: 0.13, mte2_ratio: 0.05}, fires: true, severity: high}
  - {name: no pipe ratios, given: {duration_us: 100}, fires: unknown}
