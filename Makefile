PYTHON ?= python3
BIN := .venv/bin
READY := .java/bin/java .venv/installed
WITH_JAVA := JAVA_HOME="$(CURDIR)/.java"

.PHONY: setup demo test test-all matrix lint bench serve

setup: $(READY)

demo: $(READY)
	@$(WITH_JAVA) $(BIN)/basketry run seeds/sample_shop.csv --level category --period month

test: $(READY)
	$(WITH_JAVA) $(BIN)/pytest

test-all: matrix
	$(WITH_JAVA) $(BIN)/pytest -m '' --ignore tests/python/deployment

matrix: $(READY) .venv-spark3/installed
	$(WITH_JAVA) $(BIN)/pytest -m '' tests/python/deployment

lint: $(READY)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(WITH_JAVA) $(BIN)/sqlfluff lint models
	@# The dbt templater skips macro files. The SQL that they render is parsed with the models.
	$(BIN)/sqlfluff lint --templater jinja --ignore templating,parsing macros tests
	$(BIN)/sqlfluff lint --templater raw --dialect duckdb src

bench: $(READY)
	$(BIN)/python -m pip install --quiet --constraint requirements.txt --editable '.[dev,bench]'
	$(WITH_JAVA) $(BIN)/python -m benchmarks $(ARGS)

serve: $(READY)
	@$(WITH_JAVA) PATH="$(CURDIR)/$(BIN):$$PATH" scripts/serve.sh

.java/bin/java:
	@scripts/find_java.sh

.venv/installed: requirements.txt pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --constraint requirements.txt --editable '.[dev]'
	@touch $@

.venv-spark3/installed:
	$(PYTHON) -m venv .venv-spark3
	.venv-spark3/bin/python -m pip install --quiet pyspark==3.5.10
	@touch $@
