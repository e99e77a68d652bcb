id: frequency-drop
title: {en: The chip ran below its rated clock, zh: 芯片运行频率低于额定频率}
params:
  drop: {value: 0.05, en: The share by which the clock must be under its rated value., zh: 频率至少低于额定值的比例。}
applies: runs_on == 'ai_core'
when: 1 - current_clock_mhz / rated_clock_mhz >= drop
# Main memory has a clock of its own, so only work on the core speeds up.
saving_us:
  - grounds: rate
    us: duration_us * coalesce(max(compute_ratio, issue_ratio), 1) * (1 - current_clock_mhz / rated_clock_mhz)
max_severity: low
message:
  en: The clock was {{ current_clock_mhz | number }} MHz against a rated {{ rated_clock_mhz | number }} MHz.
  zh: 实际频率为 {{ current_clock_mhz | number }} MHz，额定频率为 {{ rated_clock_mhz | number }} MHz。
why:
  en: The cause is the machine, not the kernel. The kernel's time is too long, and should not be compared with a run at full speed.
  zh: 问题出在环境而不是算子。测得的耗时偏长，不应与满频下的结果比较。
fix:
  - en: Check power and temperature with `npu-smi info`, then measure again after a warm-up.
    zh: 用 `npu-smi info` 检查功耗和温度，预热后重新测量。
  - needs: [msprof op]
    en: "`msprof op --warm-up=50` does the warm-up for you."
    zh: "`msprof op --warm-up=50` 可自动完成预热。"
source: msprof op and msprof-analyze both warn at 5%.
seen_in: synthetic
tests:
  - {name: a throttled chip, given: {duration_us: 100, current_clock_mhz: 900, rated_clock_mhz: 1800, vec_ratio: 0.8, scalar_ratio: 0.1}, fires: true, severity: low, saving_us: 40}
  - {name: full speed, given: {duration_us: 100, current_clock_mhz: 1800, rated_clock_mhz: 1800}, fires: false}
  - {name: no clocks, given: {duration_us: 100}, fires: unknown}
