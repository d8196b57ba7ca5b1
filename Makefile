# `make run` and `make test` set up whatever they need.

BIN := .venv/bin
# The bot can use a SOCKS proxy, but a fresh pip fails on one.
SOCKS := $(strip $(foreach name,ALL_PROXY all_proxy HTTPS_PROXY https_proxy HTTP_PROXY http_proxy, \
	$(if $(filter socks% SOCKS%,$(value $(name))),$(name))))
PIP := $(if $(SOCKS),echo "pip cannot use a SOCKS proxy and goes without $(SOCKS)."; unset $(SOCKS);) \
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt
ART := $(wildcard art/*.*)
NEW_ENOUGH := import sys; sys.exit(sys.version_info < (3, 11))
PYTHON ?= $(shell for python in python3 python3.14 python3.13 python3.12 python3.11; do \
	$$python -c '$(NEW_ENOUGH)' 2>/dev/null && echo $$python && break; done)

# $(call install,what,apt package,dnf package,pacman package,apk package,brew arguments)
define install
{ echo "Installing $(1) with the system's package manager."; \
  sudo=$$([ "$$(id -u)" = 0 ] || echo sudo); \
  if command -v apt-get >/dev/null; then $$sudo apt-get update -qq; \
    $$sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq $(2) >/dev/null; \
  elif command -v dnf >/dev/null; then $$sudo dnf install -y -q $(3); \
  elif command -v pacman >/dev/null; then $$sudo pacman -S --noconfirm --needed $(4); \
  elif command -v apk >/dev/null; then $$sudo apk add $(5); \
  elif command -v brew >/dev/null; then brew install $(6); \
  else false; fi || { echo "Could not install $(1). Install it yourself, then try again."; false; }; }
endef

.PHONY: run test quick lint lint-js chaos bench train messages redis browser

run: .venv/.bot redis
	@exec $(BIN)/zombie-bot

test: .venv/.dev redis browser
	$(BIN)/pytest -n auto $(ARGS)

# Leaves out the slow tests. tests/conftest.py says which are slow without a mark.
quick: .venv/.dev redis
	$(BIN)/pytest -n auto -m 'not slow and not install' $(ARGS)

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# The only target that needs Node. What it installs also lets the tests that use axe-core and
# Telegram's script run.
lint-js: node_modules/.made .venv/.bot
	$(BIN)/python -m tests.support.frame_schema | node_modules/.bin/json2ts \
		--no-additionalProperties --output tg_bot/mini_app/static/frames.d.ts
	node_modules/.bin/eslint --max-warnings 0 .
	node_modules/.bin/tsc

chaos: .venv/.dev redis
	$(BIN)/python -m tests.chaos $(ARGS)

bench: .venv/.dev redis
	$(BIN)/python -m bench $(ARGS)

# The games take every core, so NumPy's own threads would only get in their way.
train: .venv/.dev
	OPENBLAS_NUM_THREADS=1 $(BIN)/python -m bench.training

# Brings every catalogue in line with the messages in the code.
messages: .venv/.dev
	$(BIN)/python -m tg_bot.locales.update $(NEW)

redis:
	@command -v redis-server >/dev/null || command -v valkey-server >/dev/null || \
	$(call install,Redis,redis-server,redis,valkey,redis,redis)

# Without a browser its tests are skipped, so a failure here stops nothing.
browser:
	@command -v chromium >/dev/null || command -v chromium-browser >/dev/null || \
	command -v google-chrome >/dev/null || \
	$(call install,Chromium,chromium,chromium,chromium,chromium,--cask chromium) || true

node_modules/.made: package.json
	@command -v npm >/dev/null || \
	{ echo "Node 20.19 or later is needed, with npm. Install it, then try again."; false; }
	npm install --loglevel error
	@touch $@

.venv/.made:
	@[ -n "$(PYTHON)" ] || { echo "Python 3.11 or later is needed. Install it, then try again."; false; }
	@$(PYTHON) -c 'import ensurepip' 2>/dev/null || \
	$(call install,Python's venv module,$(notdir $(PYTHON))-venv,python3,python,py3-pip,python)
	$(PYTHON) -m venv .venv
	@touch $@

.venv/.bot: .venv/.made pyproject.toml constraints.txt $(ART)
	@echo "Installing the bot into .venv."
	@$(PIP) --editable .
	@touch $@

.venv/.dev: .venv/.made pyproject.toml constraints.txt $(ART)
	@echo "Installing the bot and its test tools into .venv."
	@$(PIP) --editable '.[dev]'
	@touch $@ .venv/.bot
