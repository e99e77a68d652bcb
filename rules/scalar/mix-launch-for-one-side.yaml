id: mix-launch-for-one-side
title: {en: It starts both kinds of core and uses one, zh: 以 Mix 模式启动，却只用到一种核}
part: launch
part_us: max(launch_part_us, min(cost_us, running_us))
params:
  idle: {value: 0.001, en: A side with at most this ratio does no work., zh: 占比不超过该值的一侧视为没有工作。}
  working: {value: 0.01, en: The least ratio of the other side., zh: 另一侧占比的下限。}
  short_us: {value: 100, en: The kernel must be shorter than this., zh: 算子耗时须低于该值。}
  alone: {value: 0.9, en: "The least share of compute time, for a tiny kernel.", zh: 微小算子占计算总耗时比例的下限。}
  cost_us: {value: 7, en: "What launching the idle side costs, for the saving.", zh: 估算收益时，启动空闲一侧的开销。}
applies: runs_on == 'ai_core' and mixed and duration_us < short_us and (not tiny or share >= alone) and not waits_for_peers
when: min(aic_work_ratio, aiv_work_ratio) <= idle and work_ratio >= working
saving_us:
  - {grounds: published, us: "min(cost_us, running_us * (1 - work_ratio))"}
max_severity: low
explains: [kernel-prologue, tiny-kernel, launch-bound]
message:
  en: >-
    It is launched as a mixed kernel, but its {% if aic_work_ratio < aiv_work_ratio %}cube{% else %}vector{% endif %} cores neither
    compute nor move data; the busiest pipe is {{ limiting_pipe | pipe }}.
  zh: 算子以 Mix 模式启动，但 {% if aic_work_ratio < aiv_work_ratio %}Cube{% else %}Vector{% endif %} 核既不计算也不搬运；最忙的流水是 {{ limiting_pipe | pipe }}。
why:
  en: Both kinds of core have to start, and in mixed mode each call of a matrix product passes through a message queue. That costs a few microseconds a launch.
  zh: 两种核都需要启动；Mix 模式下每次调用矩阵乘还要经过消息队列。每次执行因此多花几微秒。
fix:
  - reader: author
    en: Declare the kernel's type, so that only the kind of core that works is started.
    zh: 声明算子类型，只启动实际参与计算的那种核。
  - reader: author
    needs: [KERNEL_TYPE_AIV_ONLY]
    en: |
      Use `KERNEL_TASK_TYPE_DEFAULT(KERNEL_TYPE_AIV_ONLY)` or `KERNEL_TYPE_AIC_ONLY`. For the Matmul API, define `ASCENDC_CUBE_ONLY`
      before including its header.
    zh: 使用 `KERNEL_TASK_TYPE_DEFAULT(KERNEL_TYPE_AIV_ONLY)` 或 `KERNEL_TYPE_AIC_ONLY`。使用 Matmul API 时，在包含其头文件之前定义 `ASCENDC_CUBE_ONLY`。
  - reader: caller
    en: Make fewer and larger calls, since each launch pays for starting both kinds of core.
    zh: 减少调用次数、增大每次的规模，因为每次执行都要启动两种核。
source: The thresholds are ours. The cost is that of the cube-only case in the Ascend C guide, 6.6 us, rounded up.
seen_in: published
tests:
  - {name: idle vector cores, given: {duration_us: 18, share: 1, mixed: true, aic_scalar_ratio: 0.84, aic_mte2_ratio: 0.2, aiv_scalar_ratio: 0.5, aiv_vec_ratio: 0}, fires: true, severity: low, saving_us: 7, says: vector cores}
  - {name: both sides work, given: {duration_us: 50, aic_mac_ratio: 0.5, aiv_vec_ratio: 0.3}, fires: false}
  - {name: too long to matter, given: {duration_us: 269, mixed: true, aic_mac_ratio: 0, aic_scalar_ratio: 0.02, aiv_vec_ratio: 0.5}, fires: false}
  - {name: no pipe ratios, given: {duration_us: 50, mixed: true}, fires: unknown}
