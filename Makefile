PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: run test install lint bench ui

run: install
	$(BIN)/idsbench run $(ARGS)

test: $(VENV)/.dev,optuna,ray,slurm
	$(BIN)/pytest -n 2 --dist loadfile $(ARGS)

install: $(VENV)/.base

lint: $(VENV)/.dev,optuna,ray,slurm
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

# Needs the real datasets; docs/performance.md says where.
bench: $(VENV)/.bench
	set -e; for name in trees smote neural feature_search ingest runs own_code quality unseen scale; do \
	  $(BIN)/python scripts/bench_$$name.py; done

ui: install
	$(BIN)/idsbench ui $(ARGS)

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(not (3, 11) <= sys.version_info[:2] <= (3, 13))' || \
	  { echo "idsbench needs Python 3.11 to 3.13. Name one: make PYTHON=python3.12"; exit 1; }
	$(PYTHON) -m venv $(VENV)

$(VENV)/.base: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet -c constraints.txt -e .
	@touch $@

# Each of these files marks that the extras in its name are installed.
$(VENV)/.dev,optuna,ray,slurm $(VENV)/.bench: $(VENV)/.%: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet -c constraints.txt -e '.[$*]'
	@touch $@ $(VENV)/.base
