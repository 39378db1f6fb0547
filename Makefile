# `make help` lists the targets.
PYTHON ?= $(shell for name in python3 python3.14 python3.13 python3.12 python3.11; do \
	$$name -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && { echo $$name; break; }; done)
GAME ?= big-two
BIN := .venv/bin
PIP_INSTALL := -m pip install --quiet --disable-pip-version-check -c constraints.txt
INSTALL := $(BIN)/python $(PIP_INSTALL)
# `make bench BENCH_PYTHON=3.14`, or `soak`, measures with that version, in an environment of its own.
BENCH := $(if $(BENCH_PYTHON),.venv/python$(BENCH_PYTHON)/bin,$(BIN))/python
NPM := cd clients/web && npm run --silent
WEB_PACKAGES := clients/web/node_modules/.installed
WEB_CLIENT := services/web/cardhall_web/static/index.html
# Folders are listed too, so that removing a file counts as a change.
WEB_SOURCES = $(shell find protos clients/web/src/* clients/web/public -name generated -prune -o -print) \
	$(wildcard clients/web/*.html clients/web/*.json clients/web/*.ts clients/web/*.yaml)
# The tests start hundreds of processes, each of which would compile the source again.
unexport PYTHONDONTWRITEBYTECODE
export PATH := $(CURDIR)/.venv/node/bin:$(PATH)

QUICK_TESTS := tests/games tests/text tests/wire tests/referee tests/runtime \
	$(addprefix tests/engine/test_,clock.py extras.py log_format.py moves.py) \
	--deselect tests/games/test_properties.py

# These kill and restart real servers, need a gateway, or play whole matches at every size of table.
SLOW_TESTS := tests/alerts tests/chaos tests/cluster tests/local/test_lease.py tests/local/test_serve.py \
	tests/worker/test_pool.py tests/games/test_properties.py tests/bots/test_every_bot.py \
	tests/tui/test_playing.py tests/web/test_gateway.py

.DEFAULT_GOAL := help
.PHONY: help play web web-client test-quick test test-slow test-web test-browser test-outside test-compatibility \
	test-compose chaos capacity soak bench lint format generate baseline redis postgres node haproxy promtool

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "make %-19s %s\n", $$1, $$2 }' Makefile

play: .venv/.installed redis ## Play against bots; GAME=khanhoo picks another game
	@$(BIN)/cardhall play $(GAME) $(ARGS)

web: .venv/.installed redis web-client ## Play in a browser
	@$(BIN)/cardhall web $(ARGS)

web-client: $(WEB_CLIENT) ## Build the browser client

# Many tests wait for a server, so three at once keep two cores busy.
test: .venv/.developing redis postgres ## Run the tests
	$(BIN)/pytest -q -n 3 --dist loadfile $(addprefix --ignore=,$(SLOW_TESTS)) $(ARGS)

test-slow: .venv/.developing redis postgres haproxy promtool ## Kill servers, and play whole matches at every size of table
	$(BIN)/pytest -q -n 3 --dist loadfile $(SLOW_TESTS) $(ARGS)

test-quick: .venv/.developing redis ## Test the rules, the texts and the engine's core, in under a minute
	$(BIN)/pytest -q -n 2 --dist loadfile $(QUICK_TESTS) $(ARGS)

test-web: $(WEB_PACKAGES) | node ## Run the browser client's unit tests
	$(NPM) generate && npm test --silent -- $(ARGS)

test-browser: .venv/.installed redis web-client | node ## Play in real Chromium
	@scripts/install_program.sh chromium
	$(NPM) test:browser -- $(ARGS)

test-outside: .venv/.developing redis node ## Test the docs, the Node client and the wheel; needs grpcurl and jq
	$(BIN)/pytest -q -m outside $(ARGS)

test-compatibility: .venv/.developing redis postgres node ## Test against every release; needs git history
	$(BIN)/pytest -q -n 2 --dist loadfile -m compatibility tests/compatibility $(ARGS)

test-compose: .venv/.developing ## Test the compose deployment; needs Docker
	$(BIN)/pytest -q -m compose tests/compose $(ARGS)

chaos: .venv/.developing redis postgres haproxy ## Hurt a real platform 1,000 times, and check that nothing is lost
	$(BIN)/python -m tests.chaos $(ARGS)

capacity: .venv/.developing ## Find how many people the compose stack holds; needs Linux, Docker and an idle machine
	$(BIN)/python -m benchmarks capacity

soak: .venv/.developing redis postgres haproxy | $(BENCH) ## Play for 30 minutes, and check that memory levels off; needs Linux
	$(BENCH) $(PIP_INSTALL) --editable '.[dev]'
	$(BENCH) -m benchmarks soak

bench: .venv/.developing redis postgres haproxy web-client | node $(BENCH) ## Run the benchmarks; needs Linux and an idle machine
	@scripts/install_program.sh chromium
	$(BENCH) $(PIP_INSTALL) --editable '.[dev,bench]'
	$(BENCH) -m benchmarks $(ARGS)

lint: .venv/.developing $(WEB_PACKAGES) | node ## Check style, types, imports and the protos
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/buf lint protos
	$(BIN)/buf format --diff --exit-code protos
	$(BIN)/buf breaking protos --against protos/baseline.binpb
	$(NPM) lint

format: .venv/.developing $(WEB_PACKAGES) | node ## Format the code and the protos
	$(BIN)/ruff check --fix --quiet .
	$(BIN)/ruff format .
	$(BIN)/buf format --write protos
	$(NPM) format

generate: .venv/.developing ## Write the stubs, the generated docs and the catalogues again
	$(BIN)/python scripts/generate_stubs.py
	$(BIN)/python scripts/generate_docs.py
	$(BIN)/python deploy/settings_table.py
	$(BIN)/python scripts/update_catalogues.py

baseline: .venv/.developing ## Hold later versions of the protos to today's
	$(BIN)/buf build protos --exclude-source-info -o protos/baseline.binpb

redis: .venv/.installed
	@$(BIN)/python -m cardhall_local.install_redis >/dev/null

postgres: | $(BIN)/python
	@scripts/install_program.sh postgres

promtool: | $(BIN)/python
	@scripts/install_program.sh promtool

haproxy:
	@scripts/install_program.sh haproxy

node: | $(BIN)/python
	@scripts/install_program.sh node

$(WEB_PACKAGES): clients/web/package-lock.json | node
	cd clients/web && npm ci --ignore-scripts --include=dev --loglevel error
	@touch $@

$(WEB_CLIENT): $(WEB_PACKAGES) $(WEB_SOURCES) | node
	$(NPM) build -- --logLevel warn

$(BIN)/python:
	@test -n "$(PYTHON)" || { echo "Cardhall needs Python 3.11 or later on PATH." >&2; exit 1; }
	$(PYTHON) -m venv .venv || { rm -rf .venv; exit 1; }

.venv/python%/bin/python: | $(BIN)/python
	@scripts/install_program.sh python $* .venv/python$*

.venv/.installed: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) --editable .
	@touch $@

.venv/.developing: pyproject.toml constraints.txt | .venv/.installed
	$(INSTALL) --editable '.[dev]'
	@touch $@
