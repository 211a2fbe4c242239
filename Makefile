PYTHON ?= python3
BIN := .venv/bin
OPTIONAL_PLUGINS := canvas-driver engine-motion-canvas engine-revideo engine-remotion dask mcp assistant telemetry
NPM_BIN := node_modules/.bin

# An installed wheel has bytecode. Without it, every command would be timed compiling itself.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test lint format bench bench-length bench-workflows bench-preview bench-cuts gallery setup wheels

demo: setup
	$(BIN)/html-video render --template data-bar-chart-race \
		--vars-file examples/bar-chart-race.json --output out/bar-chart-race.mp4

test: setup node_modules/installed
	$(BIN)/pytest --numprocesses auto --dist worksteal $(ARGS)

lint: .venv/installed node_modules/installed
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	$(NPM_BIN)/biome ci --error-on-warnings
	$(NPM_BIN)/tsc

format: .venv/installed node_modules/installed
	$(BIN)/ruff format
	$(BIN)/ruff check --fix
	$(NPM_BIN)/biome check --write

bench: setup
	$(BIN)/python tests/benchmarks/bench.py $(ARGS)

bench-length: setup
	$(BIN)/python tests/benchmarks/length.py

bench-workflows: setup
	$(BIN)/python tests/benchmarks/workflows.py $(ARGS)

bench-preview: setup
	$(BIN)/python tests/benchmarks/preview.py $(ARGS)

bench-cuts: setup
	$(BIN)/python tests/benchmarks/rough_cut.py $(ARGS)

gallery: setup
	$(BIN)/html-video lint-pack plugins/templates-starter --posters --measure
	$(BIN)/python scripts/make_gallery.py --sample

setup: .venv/installed
	$(BIN)/html-video setup

wheels: .venv/installed
	for project in . $(dir $(wildcard plugins/*/pyproject.toml)); do \
		$(BIN)/python -m build --wheel --outdir dist $$project || exit; done

.venv/installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv || scripts/install-system-packages python3-venv
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable '.[dev]' \
		$(addprefix --editable plugins/,$(OPTIONAL_PLUGINS))
	touch $@

node_modules/installed: package.json
	command -v npm || scripts/install-system-packages npm
	npm install --silent --ignore-scripts --no-package-lock
	touch $@
