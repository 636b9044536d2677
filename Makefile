ifeq ($(OS),Windows_NT)
PYTHON ?= python
BIN := .venv/Scripts
else
PYTHON ?= python3
BIN := .venv/bin
endif

# Compiling every library takes longer than installing it, so the demo compiles just what it imports.
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --no-compile
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test lint

demo: .venv/installed
	$(BIN)/workings demo --term

test: .venv/installed-dev
	$(BIN)/pytest -q -n auto --dist loadfile --no-loadscope-reorder

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

.venv/installed: pyproject.toml
	@echo "Installing into .venv. The first time, this takes up to a minute."
	$(PYTHON) -m venv .venv
	$(INSTALL) -e .
	echo done > $@

# The sandbox cannot save what it compiles, so the tests need it all compiled beforehand, on every core.
# JupyterLab brings rfc3987-syntax, which jsonschema can do without, and which adds seconds to each otter run.
.venv/installed-dev: pyproject.toml
	$(PYTHON) -m venv .venv
	$(INSTALL) -e ".[dev]"
	$(BIN)/python -m pip uninstall --quiet --yes rfc3987-syntax
	$(BIN)/python -W ignore -c "import compileall, re; compileall.compile_dir('.venv', rx=re.compile(r'[^a-z_]tests[^a-z_.]'), quiet=2, workers=0)"
	echo done > .venv/installed
	echo done > $@
