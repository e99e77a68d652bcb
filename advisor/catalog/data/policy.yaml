# The judgements that belong to no single rule. docs/severity.md explains them, and thresholds.yaml has their numbers.
grading:
  # A level is reached by the rows that could each lose `loss` of their own time, where together they would save
  # `share` of the profile's. Those of one rule and subject count together, or with `across_subjects` all of them.
  # A row counts only if its rule's grounds allow that severity (`max_severity`), and `where` holds.
  levels:
    - {severity: medium, loss: medium_min_loss, share: medium_min_share}
    - severity: high
      loss: high_min_loss
      loss_by_scope: {kernel: "high_min_loss_exact if surely(cost_quality == 'exact') else high_min_loss"}
      share: high_min_share
    # Many benchmarks share one capture, so a small share must not excuse a kernel that its reader wrote.
    # A suite can have as many operators as a model, and names like the vendor's, but it marks no steps.
    - severity: high
      scope: kernel
      where: &own (reader == 'author' or (reader_in_doubt and missing(steps))) and possibly(runs_on == 'ai_core')
      loss: high_min_loss
      share: high_min_share
      across_subjects: true
    - {severity: high, scope: kernel, where: *own, loss: grave_min_loss, share: grave_min_share}
    - {severity: high, scope: kernel, loss: high_min_loss, share: joint_min_share, across_subjects: true}
  ceilings:
    kernel: "'info' if surely(at_roof) else 'low' if duration_us < tiny_us else 'high'"
  ceilings_by_seen_in: {synthetic: medium}

# A kernel without pipe ratios could hide whatever grading would give if all of its time were lost.
completeness:
  # No capture gives ratios for the AI CPU or the DSA. Those of a kernel that polls say little.
  ceiling: "'info' if surely(runs_on != 'ai_core') else 'low' if waits_for_peers else 'high'"

timeline:
  chain_families: [elementwise, cast]
  kept_sequences: 200
  # Of each kernel or chain.
  kept_callers: 8

comparison:
  # These kernels only serve others, so a candidate that lacks them has not stopped early.
  overhead_families: [cast, copy, fill, transdata]
  # Words that many unrelated kernels have in their names, so they are no stem for guessing a pair.
  filler_words: [aclnn, aic, aiv, ascend, ascendc, atb, backward, base, bwd, custom, default, fast, forward, fp, fused, fwd,
                 half, impl, inplace, kernel, kern, main, mix, my, naive, new, npu, old, op, opt, slow, test, triton, v]
