PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --editable
WEB := cli/vp_web
SITE ?= build/site
PORT ?= 8778
NPX := cd $(WEB) && npx --no-install

.PHONY: play serve site serve-site lint format bench screenshots
.PHONY: test test-slow test-browser test-offline test-other-browsers test-windows

play: $(VENV)/.installed
	@$(BIN)/vp play $(ARGS)

serve: $(VENV)/.installed
	@$(BIN)/vp serve $(ARGS)

# The offline app. Needs Node.js. PLUGINS is whatever pip can install: folders, wheels or names.
site: $(VENV)/.installed $(WEB)/node_modules/.installed
	$(BIN)/python -m vp_web.site $(SITE) $(PLUGINS)

serve-site: | $(SITE)/index.html
	$(PYTHON) -m http.server --bind 127.0.0.1 --directory $(SITE) $(PORT)

$(SITE)/index.html:
	$(MAKE) site

test: $(VENV)/.installed-dev
	$(BIN)/python -m pytest -n auto

test-slow: $(VENV)/.installed-dev
	$(BIN)/python -m pytest -n auto -m slow

# Needs Node.js, and Chromium on the PATH or in CHROMIUM.
test-browser: $(VENV)/.installed-dev $(WEB)/node_modules/.installed
	$(BIN)/python -m pytest -m browser tests/web $(ARGS)

# Every test of the page in the offline app, and every answer under Pyodide.
test-offline: $(VENV)/.installed-dev $(WEB)/node_modules/.installed
	$(BIN)/python -m pytest -m "browser and offline" --whole tests/web $(ARGS)

# Needs Debian's firefox-esr, webkit2gtk-driver, xvfb and xauth.
test-other-browsers: $(VENV)/.installed-dev $(WEB)/node_modules/.installed
	$(BIN)/python -m pytest -m other_browsers tests/web $(ARGS)

test-windows:
	PYTHON=$(PYTHON) tests/wine.sh -m pytest -n auto -p no:cacheprovider $(ARGS)

lint: $(VENV)/.installed-dev $(WEB)/node_modules/.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(NPX) tsc
	$(NPX) tsc --project offline
	$(NPX) tsc --project site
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
