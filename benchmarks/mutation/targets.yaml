# The code that decides verdicts, as globs. One that matches nothing is an error.
modules:
  - advisor/gate/*.py
  - advisor/engine/evaluation.py
  - advisor/engine/grading.py
  - advisor/comparison/*.py
  - advisor/readers/account.py
  - advisor/readers/suspects.py
  - advisor/readers/tallies.py
  - advisor/readers/walk.py

# Test files to leave out: simulations, and those that run the product in another process.
slow_tests:
  - test_browser.py
  - test_limits.py
  - test_noise.py
  - test_recipes.py
  - test_scale.py
