PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt

.PHONY: demo test lint docs bench mutants

# The sample is built to fail the gate, so exit code 1 is the expected one.
demo: $(VENV)/.base
	$(BIN)/advisor check sample_data/traced --fail-on high -o advisor-report.html || [ $$? -eq 1 ]
	@echo; echo "This sample is flawed on purpose. Its report is advisor-report.html."

test: $(VENV)/.test
	$(BIN)/python -m pytest -q -n auto --maxprocesses 8

lint: $(VENV)/.lint
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python docs/generate.py --check

docs: $(VENV)/.base
	$(BIN)/python docs/generate.py

bench: $(VENV)/.base
	$(BIN)/python benchmarks/speed.py

mutants: $(VENV)/.test
	nice $(BIN)/python -m benchmarks.mutation $(ARGS)

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.base: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) -e .
	@touch $@

$(VENV)/.test $(VENV)/.lint: $(VENV)/.%: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) -e ".[$*]"
	@touch $@ $(VENV)/.base
