PYTHON ?= python3
RUN := .venv/bin/python -m
INSTALLED := .venv/installed

.PHONY: demo test lab refresh benchmark

demo: $(INSTALLED)
	.venv/bin/rsq demo

test: $(INSTALLED)-dev
	$(RUN) ruff check .
	$(RUN) ruff format --check .
	$(RUN) mypy
	$(RUN) pytest -q -n auto --maxprocesses 4 --dist loadfile --nbval --nbval-current-env tests course source

lab: $(INSTALLED)
	PATH="$$PWD/.venv/bin:$$PATH" $(RUN) jupyterlab course/00_start_here.ipynb --notebook-dir .

# After editing a notebook: run it again, and bring release/ into line with source/.
refresh: $(INSTALLED)
	.venv/bin/python tools/refresh_notebooks.py
	for folder in source/ps*/; do .venv/bin/rsq release "$$folder" || exit; done

benchmark: $(INSTALLED)-dev
	$(RUN) benchmarks $(ARGS)

$(INSTALLED): pyproject.toml
	$(PYTHON) -m venv .venv
	$(RUN) pip install --quiet --editable .
	touch $@

$(INSTALLED)-dev: pyproject.toml
	$(PYTHON) -m venv .venv
	$(RUN) pip install --quiet --editable '.[dev]'
	touch $(INSTALLED) $@
