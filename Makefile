PYTHON ?= python$(shell cat .python-version)
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint requirements.txt --editable
JAVA := .java/bin/java
READY := $(JAVA) .venv/installed
WITH_JAVA := JAVA_HOME="$(CURDIR)/.java"
TESTS := $(WITH_JAVA) $(BIN)/pytest --numprocesses 2 --dist loadfile --no-loadscope-reorder
# These run dbt many times over, or a browser.
LEFT_TO_CI := analysis/test_builds.py deployment report test_report_command.py
DEPLOYMENT_TESTS := $(WITH_JAVA) $(BIN)/pytest --whole-spark -m '' tests/python/deployment

define BEST_RULES
select antecedent_label as baskets_with, consequent_label as also_hold, basket_count, \
round(confidence, 2) as confidence, round(adjusted_lift, 1) as adjusted_lift \
from {{ ref('basketry__rules') }} \
where segment = '(all)' and level = 'item' and is_significant and not is_redundant \
order by adjusted_lift_lower desc, rule_id
endef

.PHONY: setup demo spark test test-ci test-all matrix matrix-kills matrix-catalogs lint bench serve

setup: $(READY)

demo: .venv/installed-command
	@$(BIN)/basketry run seeds/sample_shop.csv --level category --period month

spark: $(JAVA) .venv/installed-spark
	$(WITH_JAVA) $(BIN)/dbt build --profiles-dir profiles
	@$(WITH_JAVA) $(BIN)/dbt show --profiles-dir profiles --quiet --limit 10 --inline "$(BEST_RULES)"

test: $(READY)
	$(TESTS) $(addprefix --ignore tests/python/,$(LEFT_TO_CI))

test-ci: $(READY)
	$(TESTS) --whole-spark

test-all: matrix
	$(TESTS) --whole-spark -m '' --ignore tests/python/deployment

# The kills spend their time starting one JVM after another, so they run beside the rest.
matrix: $(READY) .venv-spark-4.1/installed .venv-spark-3.5/installed .venv-databricks/installed
	@$(MAKE) --no-print-directory --jobs=2 --keep-going matrix-kills matrix-catalogs

matrix-kills:
	$(DEPLOYMENT_TESTS) -k test_killed_runs

matrix-catalogs:
	$(DEPLOYMENT_TESTS) -k 'not test_killed_runs'

lint: $(READY)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	npx --yes @biomejs/biome@2.6.13 check --error-on-warnings
	$(WITH_JAVA) $(BIN)/sqlfluff lint models
	@# The dbt templater skips macro files. The SQL that they render is parsed with the models.
	$(BIN)/sqlfluff lint --templater jinja --ignore templating,parsing macros tests
	$(BIN)/sqlfluff lint --templater raw --dialect duckdb src

bench: $(READY)
	$(INSTALL) '.[dev,spark,bench]'
	$(WITH_JAVA) $(BIN)/python -m benchmarks $(ARGS)

serve: $(JAVA) .venv/installed-spark
	@$(WITH_JAVA) PATH="$(CURDIR)/$(BIN):$$PATH" scripts/serve.sh

$(JAVA):
	@scripts/find_java.sh 25 .java

# For Spark before 4.2.
.java17/bin/java:
	@scripts/find_java.sh 17 .java17

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed-command: requirements.txt pyproject.toml | $(BIN)/python
	$(INSTALL) .
	@touch $@

.venv/installed-spark: requirements.txt pyproject.toml | $(BIN)/python
	$(INSTALL) '.[spark]'
	@touch $@ .venv/installed-command

.venv/installed: requirements.txt pyproject.toml | $(BIN)/python
	$(INSTALL) '.[dev,spark]'
	@touch $@ .venv/installed-command .venv/installed-spark

.venv-spark-%/installed: | .java17/bin/java
	$(PYTHON) -m venv $(@D)
	$(@D)/bin/python -m pip install --quiet 'pyspark==$*.*'
	@touch $@

# dbt-databricks pins other versions of dbt-spark and dbt-adapters.
.venv-databricks/installed:
	$(PYTHON) -m venv .venv-databricks
	.venv-databricks/bin/python -m pip install --quiet dbt-databricks==1.12.7 dbt-core==1.12.0 \
		dbt-core-experimental-parser==2.0.0a4 pyhive==0.7.0 thrift-sasl==0.4.3
	@touch $@
