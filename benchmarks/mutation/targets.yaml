# The code that decides verdicts, as globs. One that matches nothing is an error.
modules:
  - advisor/gate/*.py
  - advisor/model/stack.py
  - advisor/engine/batch.py
  - advisor/engine/evaluation.py
  - advisor/engine/grading.py
  - advisor/engine/worst_case.py
  - advisor/engine/probe.py
  - advisor/baseline/*.py
  - advisor/runs/*.py
  - advisor/pipeline/check.py
  - advisor/pipeline/cases.py
  - advisor/pipeline/suite.py
  - advisor/readers/discovery/account.py
  - advisor/readers/discovery/suspects.py
  - advisor/readers/msprof/tallies.py
  - advisor/readers/discovery/walk.py

# Test files to leave out: simulations, and those that run the product in another process.
slow_tests:
  - test_browser.py
  - test_firefox.py
  - test_limits.py
  - test_noise.py
  - test_recipes.py
  - test_parallel.py

# The test files that are tried first for each module. All other tests still follow them.
nearest_tests:
  baseline/batch.py: test_following test_series
  baseline/changes.py: test_lost_time test_chance_and_shares test_comparison_notes test_input_generation
  baseline/compare.py: test_chance_and_shares test_gone_work test_slow_groups test_small_shares test_input_generation test_library
  baseline/file.py: test_file_* baseline/test_baseline_file test_filters
  baseline/fused.py: test_fused test_waiting_figures
  baseline/gone.py: test_gone_work test_comparison_notes test_small_shares
  baseline/gpu_rates.py: test_gpu_rates test_pairing
  baseline/known.py: test_replaced_findings test_known_findings test_changed_rule baseline/test_waiting
  baseline/length.py: test_lengths test_loop_counts test_cut_captures
  baseline/match.py: test_pairing test_paired_calls test_renames test_file_refusals
  baseline/noise.py: test_detectable test_chance_and_shares test_slow_groups test_small_shares
  baseline/notes.py: test_comparison_notes test_chance_and_shares test_slow_groups test_small_shares
  baseline/records.py: test_change_records test_lost_time test_chance_and_shares
  baseline/renames.py: test_renames test_paired_calls test_comparison_notes test_pairing
  baseline/reshaped.py: test_new_shapes
  baseline/sides.py: test_slow_groups test_detectable test_lost_time test_known_findings test_pairing test_fused
  baseline/simulated.py: test_simulated_sides test_simulator
  baseline/sums.py: test_lost_time test_chance_and_shares test_change_records
  baseline/waiting.py: baseline/test_waiting* test_known_findings
  engine/batch.py: test_together
  engine/evaluation.py: test_grading test_outcomes test_grounds test_fair_shares test_next_captures test_worst_cases
  engine/grading.py: test_grading test_fair_shares
  engine/worst_case.py: test_unseen_time test_empty_gates test_next_captures test_grading test_worst_cases
  gate/callers.py: test_code test_step_figures
  gate/captures.py: test_missing_data test_next_captures test_grounds test_worst_cases test_unseen_time
  gate/causes.py: test_symptom_savings test_finding_details test_catch_all test_links test_step_figures
  gate/findings.py: test_symptom_savings test_finding_details test_findings test_step test_step_figures
  gate/gains.py: suite/test_baseline_file suite/test_refusals
  gate/hits.py: test_finding_details test_waivers test_known_findings
  gate/members.py: test_traced_figures
  gate/operators.py: test_findings test_charts
  gate/rounds.py: test_rounds test_deciding_run
  gate/steps.py: test_step test_step_figures test_waiting_figures
  gate/suite.py: test_idle_settings test_joined_result suite/test_refusals
  gate/total.py: test_traced_figures test_headline_figures
  gate/verdict.py: test_missing_data test_unseen_time test_next_captures test_empty_gates test_worst_cases test_simulated_sides
  model/stack.py: test_together
  pipeline/cases.py: test_folders suite/test_refusals suite/test_gate
  pipeline/check.py: test_joined_result test_filters test_renames suite/test_baseline_file
  pipeline/suite.py: test_together test_joined_result suite/test_refusals suite/test_gate
  readers/discovery/account.py: test_suspects readers/test_causes test_account
  readers/discovery/suspects.py: test_suspects readers/test_causes
  readers/discovery/walk.py: test_suspects readers/test_causes test_archives
  readers/msprof/tallies.py: test_launch_counts readers/test_causes
  runs/arrange.py: test_decisions test_order_and_overlap test_jobs communication/test_causes
  runs/cases.py: test_folders test_devices suite/test_refusals
  runs/pool.py: test_decisions test_order_and_overlap
  runs/waiting.py: test_start_up communication/test_figures communication/test_waiting communication/test_causes
