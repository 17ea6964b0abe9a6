# This needs a Unix shell. On Windows, use WSL, or install with pip: see docs/installing.md.
BIN := $(CURDIR)/.venv/bin
OUTER_PATH := $(PATH)
export PATH := $(BIN):$(PATH)
export PIP_DISABLE_PIP_VERSION_CHECK := 1

# The versions of Python for which the pinned torch exists. By default, the first that is installed.
FITS := -c 'import sys; sys.exit(not (3, 11) <= sys.version_info[:2] <= (3, 14))' 2>/dev/null
PYTHON ?= $(shell PATH="$(OUTER_PATH)"; for name in python3 python3.11 python3.12 python3.13 \
	python3.14; do $$name $(FITS) && echo $$name && exit; done; echo python3)

# torch's build on Linux: `make TORCH=cpu` or `make TORCH=cuda`. By default, cuda with an NVIDIA GPU.
# With an empty TORCH_INDEX, only pip's own sources are asked.
TORCH_INDEX ?= https://download.pytorch.org/whl/cpu
TORCH_BUILD = $(or $(TORCH),$(shell nvidia-smi --list-gpus >/dev/null 2>&1 && echo cuda),cpu)
TORCH_VERSION = $(shell sed -n 's/^torch==//p' constraints.txt)
USUAL_TORCH := the torch that pip finds. Its default build for Linux brings about 3 GB of CUDA.
PIP := "$(BIN)/python" -m pip
ifneq ($(filter-out cpu cuda,$(TORCH)),)
$(error TORCH is $(TORCH). Choose cpu or cuda)
endif

.PHONY: all setup test test-quick lint sample bench bench-pipeline new-venv other-torch

# The whole pipeline, on the real data or, if that cannot be had, on the sample.
all: setup
	"$(BIN)/python" -m scripts.make

setup: .venv/installed

test: setup
	"$(BIN)/pytest" --numprocesses auto --maxprocesses 4 --dist loadfile --no-loadscope-reorder

# For the edit loop: all but the tests that are marked slow.
test-quick: setup
	"$(BIN)/pytest" --numprocesses auto --maxprocesses 4 --dist loadfile -m "not slow"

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
	"$(BIN)/python" -m benchmarks.general
	"$(BIN)/python" -m benchmarks.changes

bench-pipeline: setup
	"$(BIN)/python" -m benchmarks.pipeline

# A .venv that is absent, broken or of another Python is made anew. The file holds the last TORCH.
.venv/installed: pyproject.toml constraints.txt $(shell "$(BIN)/python" $(FITS) || echo new-venv) \
		$(if $(TORCH),$(shell grep -qsx $(TORCH) .venv/installed || echo other-torch))
	@test -e "$(BIN)/pip" || "$(BIN)/python" -m ensurepip --default-pip >/dev/null || { \
		echo "error: this Python cannot install pip. On Debian and Ubuntu, run" \
			"'apt install python3-venv', and then make again." >&2; exit 1; }
	@$(if $(filter other-torch,$^),rm -f $@; $(PIP) uninstall --quiet --quiet --yes torch)
	@if [ "$$(uname)" != Linux ] || ls -d .venv/lib/*/site-packages/torch-$(TORCH_VERSION)[.+]* \
		>/dev/null 2>&1; then :; \
	elif [ $(TORCH_BUILD) = cuda ]; then \
		echo "Taking torch with CUDA, about 3 GB. 'make TORCH=cpu' takes its CPU build instead."; \
	elif [ -z "$(TORCH_INDEX)" ]; then echo "TORCH_INDEX is empty. Taking $(USUAL_TORCH)"; \
	else echo "Taking torch's CPU build. For an NVIDIA GPU, run 'make TORCH=cuda'."; \
		$(PIP) install --quiet --no-deps --retries 1 --timeout 10 --index-url "$(TORCH_INDEX)" \
			"torch==$(TORCH_VERSION)+cpu" || \
		echo "The CPU build could not be had from $(TORCH_INDEX). Taking $(USUAL_TORCH)"; \
	fi
	$(PIP) install --quiet --constraint constraints.txt --editable ".[dev]"
	test -e .git || "$(BIN)/dvc" config --local core.no_scm true
	echo $(TORCH) > $@

new-venv: PATH := $(OUTER_PATH)
new-venv:
	@$(PYTHON) $(FITS) || { \
		echo "error: sentihop needs Python 3.11 to 3.14, and $(PYTHON) is" \
			"$$(command -v $(PYTHON) >/dev/null && $(PYTHON) --version 2>&1 || echo missing)." \
			"Install one of those, and run 'make PYTHON=/path/to/python3.11'." >&2; exit 1; }
	$(PYTHON) -m venv --clear --without-pip .venv
