PYTHON ?= python3
PROFILE ?= sample
export PATH := $(CURDIR)/.venv/bin:$(PATH)

.PHONY: setup repro test lint bench

setup: .venv/installed

.venv/installed: requirements.txt pyproject.toml
	$(PYTHON) -m venv .venv
	.venv/bin/pip install --quiet --requirement requirements.txt
	.venv/bin/pip install --quiet --no-deps --no-build-isolation --editable .
	touch $@

repro: setup
	.venv/bin/dvc repro

test: setup
	.venv/bin/pytest

lint: setup
	.venv/bin/ruff check .
	.venv/bin/ruff format --check .
	.venv/bin/mypy

bench: setup
	.venv/bin/pip install --quiet --constraint requirements.txt --no-build-isolation --editable '.[bench]'
	for name in encoder inputs scale commands library; do .venv/bin/python -m benchmarks.$$name $(PROFILE) || exit; done
