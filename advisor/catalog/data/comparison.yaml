# What a comparison takes for noise. All of it is ours; docs/baselines.md has the measurements.
# The thresholds that users set are the params of rules/gate/regression.yaml.

# How far identical workloads differ, as ratios, by the duration of a launch.
#   launch  one launch against one launch
#   run     the part of that which a whole run shares, so more launches do not shrink it
#   drift   the part which all kernels of a run share, so more kernels do not shrink it
bands:
  - {from_us: 0, launch: 0.45, run: 0.17, drift: 0.08}
  - {from_us: 10, launch: 0.37, run: 0.13, drift: 0.03}
  - {from_us: 20, launch: 0.37, run: 0.05, drift: 0.03}
  - {from_us: 100, launch: 0.12, run: 0.02, drift: 0.015}
  - {from_us: 1000, launch: 0.09, run: 0.02, drift: 0.015}
# What reading the counters can add to a launch, where only one side has them.
counter_overhead_us: 1.0
# Three standard errors of the difference of two medians, in spreads over sqrt(launches).
spread_errors: 4.0

# Launches scatter as on a shared card when their quartiles are this far apart, as a ratio and in us,
scatter_spread: 0.3
scatter_us: 2.0
# or when the slowest takes this many times the fastest
scatter_range: 1.5
# and this share had impossible counters, or this share was still warming up.
scatter_impossible: 0.1
scatter_warming: 0.4
# While such kernels take less than this share of the time, the card was not shared: the scatter is their own.
shared_card_share: 0.25
# A slowdown that misses the median is in doubt once it reaches this share of the launches, or this many.
tail_share: 0.05
tail_launches: 5

# Launches under one name do different work where the slowest or fastest is this far from the median
# on both sides, and the two sides have the same pattern within this ratio.
mixed_factor: 1.25
mixed_tolerance: 0.3

# The first or last step is partial if it has this share of its neighbour's launches and time, or less;
stray_share: 0.5
# or if it is shorter, and this share of its launches are those that the neighbour ends or starts with.
same_start_share: 0.9
# Without step marks, kernels with this share of the most frequent one's calls tell a capture's length.
loop_share: 0.1
# If this share of them kept their calls, the length is the same.
same_length_share: 0.25
# How far a kernel's calls may stray from a length that was inferred.
length_tolerance: 0.25
# The profiler can lose a row at the edge of its window: one call in this many or more is not a change.
lost_row_calls: 8

clock_tolerance: 0.02
# How far a GPU's rate may fall, as between the twins of the rule gpu-slow-peer.
gpu_medium_loss: 0.1
gpu_high_loss: 0.25
# A comparison cannot be trusted once this share of the time changed its shapes.
reshaped_share: 0.5
# Nor once this share of the time is gone with nothing in its place, leaving out kernels that only serve others.
gone_share: 0.5
overhead_families: [cast, copy, fill, transdata]
# New work stands in for this many times its own time,
fusion_gain: 20
# and a new kernel for this many times, of one kernel that had the same inputs.
rewrite_gain: 500

# A finding only wobbles while ratios move by less than this, and times grow by less than this.
wobble_ratio: 0.15
wobble_growth: 0.25
# Waiting depends on the host and on other ranks, so it must grow by more: idle time, leaving out this
# many one-off stalls, and communication that no compute hides.
wobble_idle: 0.5
stalls: 5
wobble_communication: 1.0
# The same for rows without a time: cores, CPUs and GPUs.
wobble_reading: 0.05
