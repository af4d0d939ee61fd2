PYTHON ?= python3
BIN := .venv/bin
# The tests start the game hundreds of times, and without cached bytecode each start compiles it.
unexport PYTHONDONTWRITEBYTECODE
# Ctrl-C is a proper way out of the game, so make is not to call it an error.
run = trap : INT; $(BIN)/snakeduel $(1) $(ARGS) || test $$? = 130

.PHONY: play play-window test test-long test-terminals test-framebuffer test-install test-oldest soak mutate prove solve sheet bench lint clean

play: .venv/has-game
	@$(call run)

play-window: .venv/has-window
	@$(call run,--display window)

test: .venv/has-test
	$(BIN)/pytest -q -n auto --dist worksteal $(ARGS)

test-long: .venv/has-test
	LONG_TESTS=1 $(BIN)/pytest -q -n auto --dist worksteal -m "hypothesis or long" $(ARGS)

# TERMINALS="kitty tmux" plays in only those.
test-terminals: .venv/has-test
	tools/install_terminals.sh $(TERMINALS)
	$(BIN)/pytest -q -n 2 -m terminals -k "$(subst $() , or ,$(TERMINALS))" $(ARGS)

test-framebuffer: .venv/has-test
	$(BIN)/pytest -q -m kernel $(ARGS)

test-install:
	PYTHON=$(PYTHON) tools/check_install.sh

test-oldest:
	PYTHON=$(PYTHON) tools/check_oldest.sh

soak: .venv/has-test
	LONG_TESTS=1 SOAK_SEEDS=100 $(BIN)/pytest -q -n auto --timeout 1200 -m "" tests/app/test_soak.py tests/net/test_stateful.py

mutate: .venv/has-test
	@$(BIN)/python tools/mutate.py

prove: .venv/has-test
	@$(BIN)/python -m tests.arena.proof

solve: .venv/has-test
	@PYTHONPATH=. $(BIN)/python tools/solve_stages.py $(ARGS)

sheet: .venv/has-game
	@$(BIN)/python tools/sheet.py $(ARGS)

bench: .venv/has-bench
	@$(BIN)/python -m benchmarks $(ARGS)

lint: .venv/has-test .venv/has-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict snakeduel
	$(BIN)/mypy --strict --platform darwin --cache-dir .mypy_cache/darwin snakeduel
	$(BIN)/lint-imports

clean:
	rm -rf .venv build *.egg-info

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and \
		"snakeduel needs Python 3.11 or later: try make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/has-game: setup.cfg | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	@touch $@

.venv/has-%: setup.cfg | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[$*]'
	@touch $@
