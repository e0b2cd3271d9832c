PYTHON ?= python3
# .python-version is for hosts. Here it would hold pyenv to that version, so look Python up outside.
BASE_PYTHON := $(if $(findstring /,$(PYTHON)),,cd .. && )$(PYTHON)
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c requirements.txt

.PHONY: run test lint messages

run: .venv/product
	@$(BIN)/noonshot $(ARGS)

test: .venv/tools
	$(BIN)/pytest -n auto --maxprocesses 4 $(ARGS)

lint: .venv/tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Brings every catalogue in step with the code. NEW=de starts another language.
messages: .venv/product
	$(BIN)/pybabel -q extract -c Translators: --no-location --project Noonshot -o .venv/messages.pot bot
	$(if $(NEW),cp -r bot/locales/en bot/locales/$(NEW) && $(BIN)/pybabel -q init -i .venv/messages.pot -l $(NEW) -o bot/locales/$(NEW)/messages.po)
	for po in bot/locales/*/messages.po; do \
	  $(BIN)/pybabel -q update -i .venv/messages.pot -l $$(basename $$(dirname $$po)) -o $$po --ignore-obsolete --ignore-pot-creation-date -N; \
	done

.venv/product: pyproject.toml requirements.txt
	@$(BASE_PYTHON) -c 'import sys; sys.exit(0 if sys.version_info >= (3, 11) else "Noonshot needs Python 3.11 or later: make PYTHON=python3.11")'
	@echo "Installing Noonshot in .venv" >&2
	@$(BASE_PYTHON) -m venv "$(CURDIR)/.venv"
	@$(INSTALL) -r requirements.txt -e . >&2
	@touch $@

.venv/tools: .venv/product
	$(INSTALL) -e '.[dev]'
	@touch $@
