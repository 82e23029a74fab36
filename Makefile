PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --editable
WEB := cli/vp_web
NPX := cd $(WEB) && npx --no-install

.PHONY: play serve test test-slow test-browser test-windows lint format bench screenshots

play: $(VENV)/.installed
	@$(BIN)/vp play $(ARGS)

serve: $(VENV)/.installed
	@$(BIN)/vp serve $(ARGS)

test: $(VENV)/.installed-dev
	$(BIN)/python -m pytest -n auto

test-slow: $(VENV)/.installed-dev
	$(BIN)/python -m pytest -n auto -m slow

# Needs Node.js, and Chromium on the PATH or in CHROMIUM.
test-browser: $(VENV)/.installed-dev $(WEB)/node_modules/.installed
	$(BIN)/python -m pytest -m browser tests/web $(ARGS)

test-windows:
	PYTHON=$(PYTHON) tests/wine.sh -m pytest -n auto -p no:cacheprovider $(ARGS)

lint: $(VENV)/.installed-dev $(WEB)/node_modules/.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(NPX) tsc
	$(NPX) biome ci --error-on-warnings

format: $(VENV)/.installed-dev $(WEB)/node_modules/.installed
	$(BIN)/ruff check --fix .
	$(BIN)/ruff format .
	$(NPX) biome check --write

bench: $(VENV)/.installed-dev
	$(BIN)/python -m tests.bench $(ARGS)

screenshots: $(VENV)/.installed-dev
	$(BIN)/python -m tests.screenshots
	$(BIN)/python -m tests.web.pictures

$(VENV)/pyvenv.cfg:
	@$(PYTHON) -c "import sys; sys.exit(sys.version_info < (3, 11) and 'vp needs Python 3.11 or later: make PYTHON=python3.11')"
	$(PYTHON) -m venv $(VENV)

$(VENV)/.installed: pyproject.toml | $(VENV)/pyvenv.cfg
	$(INSTALL) .
	@touch $@

$(VENV)/.installed-dev: pyproject.toml | $(VENV)/pyvenv.cfg
	$(INSTALL) ".[dev]"
	@touch $@ $(VENV)/.installed

$(WEB)/node_modules/.installed: $(WEB)/package.json
	cd $(WEB) && npm install --loglevel=error
	@touch $@
