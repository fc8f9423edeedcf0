# Each target does its own set-up, in .venv.

PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/pip --disable-pip-version-check --quiet
# Python compiles a module when it is first imported, and most of the tools' modules never are.
INSTALL := $(PIP) install -c constraints.txt --no-compile --no-build-isolation --editable
WHEEL := build/wheel
# Without npm the browser tests skip, and say so.
NODE_MODULES := $(if $(and $(wildcard package.json),$(shell command -v npm)),node_modules)

.PHONY: run test tools training lint format openapi surface catalogues picture fuzz loadtest bench wheel build clean
.PRECIOUS: .venv/extra-%

run: export CHESS_ROOMS ?= sqlite:///rooms.db
run: build  ## Serve on http://127.0.0.1:8000; ARGS go to `chess-service serve`
	@$(BIN)/chess-service serve $(ARGS)

test: build .venv/extra-test $(NODE_MODULES)  ## ARGS go to pytest; -n0 runs in one process
	$(BIN)/pytest --numprocesses 2 --dist loadfile $(ARGS)

lint: build .venv/extra-lint .venv/extra-bench .venv/extra-training node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	npm run --silent lint

format: .venv/extra-lint
	$(BIN)/ruff format .
	$(BIN)/ruff check --fix .

openapi: build  ## Regenerate openapi.yaml
	$(BIN)/python -c 'from chess_service.api.document import as_yaml; open("openapi.yaml", "w", encoding="utf-8").write(as_yaml())'

surface: build .venv/extra-test  ## Regenerate tests/public_surface.txt from the code and the manual
	PYTHONPATH=tests $(BIN)/python -m support.surface

catalogues: build  ## Bring the .po files up to date; ARGS names any language to add
	$(BIN)/python tests/support/catalogues.py $(ARGS)
	@$(MAKE) --no-print-directory build

picture: build .venv/extra-test  ## Take docs/play.png again; it needs Chromium
	PYTHONPATH=tests $(BIN)/python -m support.picture

fuzz: .venv/extra-fuzz  ## Fuzz the readers, the core and the search
	$(BIN)/python tests/fuzz/run.py $(ARGS)

loadtest: build .venv/extra-bench  ## Start a server and run a Locust scenario against it
	@$(BIN)/python -m loadtests.run $(ARGS)

bench: build .venv/extra-bench  ## Speed as ratios to peers
	@$(BIN)/python -m loadtests.bench $(ARGS)

# In an environment of its own, since .venv would first compile everything for itself.
wheel:  ## Manylinux wheels of both distributions in dist/, which install without a compiler
	rm -rf $(WHEEL)
	$(PYTHON) -m venv $(WHEEL)
	$(WHEEL)/bin/pip --disable-pip-version-check --quiet install --no-compile -c constraints.txt \
		auditwheel babel build cython patchelf setuptools
	CHESS_PORTABLE_WHEEL=1 $(WHEEL)/bin/python -m build --no-isolation --outdir $(WHEEL)/dist
	$(WHEEL)/bin/python -m build --no-isolation --outdir $(WHEEL)/dist deploy/slim
	PATH="$(CURDIR)/$(WHEEL)/bin:$$PATH" auditwheel repair --wheel-dir dist $(WHEEL)/dist/*.whl

tools: .venv/installed  ## Install what lint, test and loadtest need, faster than one by one
	@echo "Installing the tools."
	@$(INSTALL) '.[bench,lint,test,training]' uwsgi
	@touch $(addprefix .venv/extra-,bench lint test training)

training: .venv/extra-training  ## Install and compile what training the networks needs
	@$(MAKE) --no-print-directory build

# A stale extension would silently override an edited source, so this always runs.
build: export CHESS_TRAINING = $(if $(wildcard .venv/extra-training),1)
build: .venv/installed
	@$(BIN)/python setup.py --quiet build_ext --inplace

clean:
	rm -rf .venv node_modules build dist *.egg-info
	find chess_rules ai service \( -name '*.so' -o -path '*/locales/*' ! -name '*.po' \) -delete

.venv/installed: pyproject.toml setup.py constraints.txt
	@test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	@$(PIP) install -c constraints.txt babel cython setuptools
	@test "$(CHESS_PURE_PYTHON)" = 1 || echo "Compiling the rules and the engine; the first time takes about a minute."
	@$(BIN)/python setup.py --quiet build_ext --inplace
	@$(INSTALL) .
	@touch $@

.venv/extra-%: .venv/installed
	@echo "Installing the $* tools."
	@$(INSTALL) '.[$*]'
	@touch $@

node_modules: package.json package-lock.json $(wildcard docs/examples/package.json)
	npm ci --no-audit --no-fund --loglevel=error
	@touch $@
