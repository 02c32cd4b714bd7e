# Each target builds what it needs in .venv. Only Python 3.11 or later has to be there.

VENV ?= .venv
BIN := $(VENV)/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
PYTHON ?= $(shell for python in python3 python python3.14 python3.13 python3.12 python3.11; do \
	$$python -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null \
	&& echo $$python && break; done)
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check
# pip does this for an ordinary install. Python alone may not, under PYTHONDONTWRITEBYTECODE.
COMPILE := $(BIN)/python -m compileall -q tracker
BENCHMARKS ?= benchmarks $(subst /,.,$(basename $(shell grep -l __main__ benchmarks/[a-z]*.py)))

.PHONY: run test test-windows lint bench messages docs picture

run: $(VENV)/.to-play  ## Open the app. ARGS="resume" passes a command.
	@$(BIN)/passe $(ARGS)

test: $(VENV)/.to-develop  ## Run the tests. ARGS="tests/store" chooses some.
	$(BIN)/python -m pytest -n auto --maxprocesses 8 $(ARGS)

test-windows: $(VENV)/.to-develop  ## Run what depends on the system under Wine, and a fight by keys.
	BIN=$(BIN) tools/test_windows.sh $(ARGS)

lint: $(VENV)/.to-develop  ## Check style, types and the layers.
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(VENV)/.to-develop  ## Measure the speed goals, then run each other benchmark.
	@$(COMPILE)
	@status=0; for name in $(BENCHMARKS); do \
		echo "== $$name"; $(BIN)/python -m $$name || status=1; done; exit $$status

messages: $(VENV)/.to-develop  ## Update and compile the French catalogues.
	$(BIN)/python -m tools.messages

docs: $(VENV)/.to-develop  ## Write the rules reference from the games' own data.
	$(BIN)/python -m tools.rules_reference

picture: $(VENV)/.to-develop  ## Redraw the pictures of the README and of the French manual.
	$(BIN)/python -m tools.picture
	$(BIN)/python -m tools.manual_pictures

$(VENV)/.to-play: pyproject.toml | $(BIN)/pip
	@echo "Installing Passe d'armes in $(VENV)..."
	@$(PIP) --editable .
	@$(COMPILE)
	@touch $@

$(VENV)/.to-develop: pyproject.toml | $(BIN)/pip
	@echo "Installing Passe d'armes and its tools in $(VENV)..."
	@$(PIP) --editable '.[dev]'
	@$(COMPILE)
	@touch $@ $(VENV)/.to-play

$(BIN)/pip:
	$(if $(PYTHON),,$(error Python 3.11 or later is needed; name yours with PYTHON=/path/to/python))
	$(PYTHON) -m venv $(VENV)
