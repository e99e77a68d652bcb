# The code that decides verdicts, as globs. One that matches nothing is an error.
modules:
  - advisor/gate/*.py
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
  - test_limits.py
  - test_noise.py
  - test_recipes.py
  - test_parallel.py
