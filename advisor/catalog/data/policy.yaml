# The judgements that belong to no single rule. docs/rules.md explains them.
grading:
  # A level is reached by the rows that could each lose `loss` of their own time, where together
  # they would save `share` of the profile's.
  levels:
    medium:
      loss: 0.2
      share: 0.01
    high:
      loss: 0.5
      loss_by_scope: {kernel: "0.3 if coalesce(cost_quality == 'exact', false) else 0.5"}
      share: 0.1
  ceilings:
    kernel: "'info' if coalesce(at_roof, false) else 'low' if duration_us < 20 else 'high'"

# A kernel without pipe ratios could hide whatever grading would give if all of its time were lost.
completeness:
  # No capture gives ratios for the AI CPU or the DSA. Those of a kernel that polls say little.
  ceiling: "'info' if coalesce(runs_on != 'ai_core', false) else 'low' if waits_for_peers else 'high'"

# Counters past these cannot belong to the launch. The exporter's model of core time overshoots by up
# to one wave, so only twice the duration is out of the question.
impossible:
  ratio: 1.05
  core_time_factor: 2
  core_time_slack_us: 2
  # For captures that record no chip: 72 cores at 2 GHz is beyond every known one.
  cycles_per_us: 144000

# Leading launches this much slower than the kernel's median are warm-up.
warmup_factor: 1.5

# Captures of different metric groups are merged if they share this much of their kernel time.
merge_overlap: 0.5

timeline:
  shortest_gap_us: 50
  long_gap_us: 1000
  startup_gap_us: 10000
  shortest_chain: 3
  chain_families: [elementwise, cast]
  kept_sequences: 200
