# Needs only Python 3.11+ and make. If uv is missing, it is installed into .tools.
PYTHON ?= python3
UV := $(or $(shell command -v uv 2>/dev/null),.tools/bin/uv)
RUN := $(UV) run --frozen
# Without stored bytecode every start would be seconds slower.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test lint check-slow check-install bench docs

run: $(UV)
	$(RUN) --no-dev playbench $(ARGS)

test: $(UV)
	NUMBA_BOUNDSCHECK=1 $(RUN) playbench compile
	$(RUN) pytest -n 2 $(ARGS)

lint: $(UV)
	$(RUN) ruff check .
	$(RUN) ruff format --check .
	$(RUN) mypy

check-install: $(UV)
	UV=$(abspath $(UV)) $(RUN) pytest -m install

check-slow: $(UV)
	$(RUN) pytest -m slow $(ARGS)
	$(RUN) python -m benchmarks.crowd

bench: $(UV)
	$(RUN) --group bench python -m benchmarks.engine
	$(RUN) --group bench python -m benchmarks.app

docs: $(UV)
	$(RUN) python -m docs.generate

.tools/bin/uv:
	$(PYTHON) -m venv .tools
	.tools/bin/python -m pip install --quiet uv
