# Each target does all its own set-up, in .venv. PYTHON must be 3.11 or later.
PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt

.PHONY: site serve test lint docs manual pins

site: .venv/has-product
	$(BIN)/proofboard build

serve: .venv/has-product
	$(BIN)/proofboard serve

# The slow tests too in CI, or as `make test ALL=1`.
test: .venv/has-tools
	$(BIN)/python -m pytest -n auto --dist worksteal $(if $(CI)$(ALL),,-m "not slow")

lint: .venv/has-tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

# Run it after changing a command, a setting or a metric.
docs: .venv/has-tools
	$(BIN)/python -m manual

# Builds docs/ as a site, into _manual/.
manual: .venv/has-product
	$(BIN)/mkdocs build --strict --config-file manual/mkdocs.yml

# Needs uv. Run it after changing the dependencies in pyproject.toml.
pins:
	uv pip compile pyproject.toml --extra dev --universal --python-version 3.11 --fork-strategy fewest \
		--no-header --no-annotate --quiet --output-file constraints.txt

.venv/has-product: pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv
	$(INSTALL) --editable .
	@touch $@

.venv/has-tools: .venv/has-product
	$(INSTALL) --editable '.[dev]'
	@touch $@
