PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test test-all test-oldest lint bench

run: .venv/has-base
	$(BIN)/nomicbot demo

test: .venv/has-test
	$(BIN)/pytest -n auto -m "not slow"

# The tests that need real servers, then the engine's tests on PostgreSQL, then the rules' tests in the sandbox.
test-all: .venv/has-dev
	$(BIN)/pytest -m slow
	$(BIN)/pytest -n auto -m "not slow" --postgresql tests/blitz tests/engine tests/speaker
	$(BIN)/pytest -n auto -m "not slow" --sandboxed tests/blitz tests/words

# The quick tests, with every direct dependency at its declared minimum. Old Starlette's test client needs httpx.
test-oldest: .venv/has-dev
	$(BIN)/uv venv --quiet --clear --python $(BIN)/python .venv/oldest
	$(BIN)/uv pip compile --quiet --python .venv/oldest --resolution lowest-direct --no-deps --no-header --no-annotate \
		--extra drafter --extra oauth --extra postgresql pyproject.toml > .venv/oldest/pins.txt
	$(BIN)/uv pip install --quiet --python .venv/oldest --constraints .venv/oldest/pins.txt --editable '.[postgresql,test]' httpx
	.venv/oldest/bin/pytest -n auto -m "not slow"

lint: .venv/has-dev .venv/has-bench
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/has-dev .venv/has-bench
	$(BIN)/python -m compileall -q nomicbot
	export BENCH_CACHE="$$(mktemp -d)"; trap 'rm -rf "$$BENCH_CACHE"' EXIT; \
	for name in reading amending compiling language words sandbox games replay large live web; do $(BIN)/python -m benchmarks.$$name || exit; done

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/has-%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.$(if $(filter base,$*),,[$*])'
	@touch $@
