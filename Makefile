# Needs only Python 3.11+ and make. If uv is missing, it is installed into .tools.
PYTHON ?= python3
UV := $(or $(shell command -v uv 2>/dev/null),.tools/bin/uv)
RUN := $(UV) run --frozen --group dev
# Without stored bytecode every start would be seconds slower.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run compile-checked test lint check-slow check-deploy bench docs

run: $(UV)
	$(UV) run --frozen playbench $(ARGS)

compile-checked: $(UV)
	NUMBA_BOUNDSCHECK=1 $(RUN) playbench compile

# A third worker uses the time that the browser tests spend waiting.
test: compile-checked
	$(RUN) pytest -n 3 --dist worksteal $(ARGS)

lint: $(UV)
	$(RUN) ruff check .
	$(RUN) ruff format --check .
	$(RUN) mypy
	$(RUN) lint-imports --no-logo

check-deploy: compile-checked
	UV=$(abspath $(UV)) $(RUN) pytest -n 2 --dist worksteal -m deploy

check-slow: compile-checked
	$(RUN) pytest -m slow $(ARGS)
	$(RUN) playbench compile
	$(RUN) python -m benchmarks.crowd ordinary
	$(RUN) python -m benchmarks.live
	$(RUN) python -m benchmarks.crowd heavy

bench: $(UV)
	$(RUN) playbench compile
	$(RUN) --group bench python -m benchmarks.engine
	$(RUN) --group bench python -m benchmarks.language
	$(RUN) --group bench python -m benchmarks.app

docs: $(UV)
	$(RUN) python -m docs.generate

.tools/bin/uv:
	$(PYTHON) -m venv .tools
	.tools/bin/python -m pip install --quiet uv
