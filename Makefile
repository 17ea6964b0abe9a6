PYTHON ?= python3
BIN := $(CURDIR)/.venv/bin
export PATH := $(BIN):$(PATH)

.PHONY: all setup test lint sample bench

# The whole pipeline, on the real data or, if that cannot be had, on the sample.
all: setup
	"$(BIN)/python" -m scripts.make

setup: .venv/installed

test: setup
	"$(BIN)/pytest" --numprocesses auto --maxprocesses 4 --dist loadfile --no-loadscope-reorder

lint: setup
	"$(BIN)/ruff" check
	"$(BIN)/ruff" format --check
	"$(BIN)/mypy"
	"$(BIN)/lint-imports"

# The pipeline on the sample, in a copy: no download, and no change to this checkout.
sample: setup
	rm -rf build/sample
	"$(BIN)/sentihop" init build/sample --sample
	cd build/sample && "$(BIN)/dvc" repro
	@echo "The sample's report is build/sample/reports/README.md"

bench: setup
	"$(BIN)/dvc" repro train_memnet@restaurant-memnet
	"$(BIN)/python" -m benchmarks.models
	"$(BIN)/python" -m benchmarks.scaling

.venv/installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	"$(BIN)/python" -m pip install --quiet --constraint constraints.txt --editable ".[dev]"
	test -e .git || "$(BIN)/dvc" config --local core.no_scm true
	touch $@
