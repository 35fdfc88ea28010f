PYTHON ?= python3
RUN := .venv/bin/python -m
INSTALLED := .venv/installed
# Many tests wait on a browser or a time limit, so three keep two cores busy.
PYTEST := $(RUN) pytest -q -n 3 --dist loadfile
# The tests start hundreds of processes, and each would compile rsq again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test test-slow test-all test-oldest lab site refresh benchmark

demo: $(INSTALLED)
	.venv/bin/rsq demo

test: $(INSTALLED)-dev
	$(RUN) ruff check .
	$(RUN) ruff format --check .
	$(RUN) mypy
	.venv/bin/lint-imports --no-cache
	$(PYTEST) -m "not slow" --nbval --nbval-current-env tests course source

test-slow: $(INSTALLED)-dev
	$(PYTEST) -m slow tests

test-all: test test-slow

test-oldest:
	$(PYTHON) -m venv --clear .venv-oldest
	.venv-oldest/bin/pip install --quiet uv 'pytest>=8.2' 'hypothesis>=6.100'
	.venv-oldest/bin/uv pip install --quiet --python .venv-oldest --resolution lowest-direct -e '.[science]'
	.venv-oldest/bin/rsq demo
	.venv-oldest/bin/pytest -q -m "not slow" tests/commands tests/lms tests/marking tests/stored --ignore tests/commands/test_installed.py

lab: $(INSTALLED)-science
	PATH="$$PWD/.venv/bin:$$PATH" $(RUN) jupyterlab course/00_start_here.ipynb --notebook-dir .

# PYODIDE=FOLDER serves that Pyodide from the site itself.
site: $(INSTALLED)-site
	.venv/bin/rsq site site --manual docs $(if $(PYODIDE),--pyodide "$(PYODIDE)")
	$(RUN) http.server --bind 127.0.0.1 --directory site $(or $(PORT),8000)

# After editing a notebook: run it again, and bring release/ into line with source/.
refresh: $(INSTALLED)-science
	.venv/bin/python tools/refresh_notebooks.py
	for folder in source/ps*/; do .venv/bin/rsq release "$$folder" || exit; done

benchmark: $(INSTALLED)-dev
	$(RUN) benchmarks $(ARGS)

$(INSTALLED): pyproject.toml
	$(PYTHON) -m venv .venv
	$(RUN) pip install --quiet --editable .
	touch $@

# With one of the extras in pyproject.toml.
$(INSTALLED)-%: pyproject.toml
	$(PYTHON) -m venv .venv
	$(RUN) pip install --quiet --editable '.[$*]'
	touch $(INSTALLED) $@
