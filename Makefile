# Each target makes the virtual environment, installs the tools that it needs, and rebuilds the engine if the C changed.

ABI_OF = $(shell $(1) -c 'import sysconfig; print(sysconfig.get_config_var("SOABI"))' 2>/dev/null)
# If .venv was made with another version than PYTHON= names, that one gets an environment of its own.
ifneq ($(and $(PYTHON),$(wildcard .venv/ready)),)
VENV ?= $(or $(addprefix build/venv-,$(filter-out $(call ABI_OF,.venv/bin/python),$(call ABI_OF,$(PYTHON)))),.venv)
endif
PYTHON ?= python3
VENV ?= .venv
VENV := $(VENV)
ABI := $(or $(call ABI_OF,$(VENV)/bin/python),$(call ABI_OF,$(PYTHON)))
export PDF ?= examples/sample.pdf
SETS ?= ../shared/corpus
export CORPUS ?= $(or $(wildcard $(SETS)/everyday),examples)
JOB ?= text
TAGGED ?= $(SETS)/tagged

BIN := $(VENV)/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check
# The tests of one file stay in one process, since they share servers and compiled programs. ARGS=-n0 uses no workers.
# Bytecode is always cached: the tests start many processes, and each would compile the package again.
PYTEST = PYTHONDONTWRITEBYTECODE= $(BIN)/python -m pytest --numprocesses=logical --maxprocesses=8 --dist=loadfile
# lxml, which only the tests use, would turn the GIL back on. A test checks that pdfcore leaves it off without this.
GIL_OFF := PYTHON_GIL=0
IS_FREE_THREADED := $(filter 3%t,$(subst -, ,$(ABI)))
FIT := $(BIN)/python -m bench.model --real build/tagged/tuning
ENGINE := pdfcore/_native/_engine.$(if $(IS_FREE_THREADED),$(ABI),abi3).so
# MSVC has no extensions of GNU C, which clang can name, nor arrays of variable length.
WARNINGS = -Werror -Wshadow -Wvla -Wpointer-arith -Woverlength-strings $(if $(findstring clang,$(CC)),-Wgnu)
C_FILES := $(shell find csrc -name '*.[ch]')
HANDWRITTEN_C := $(shell find csrc tests -name '*.[ch]' -not -path '*/generated/*')

.PHONY: run build test test-all lint warnings format generate model docs dist clean
.PHONY: bench bench-headline bench-formats bench-workers bench-batch bench-hard bench-compat
.DELETE_ON_ERROR:

# Only the JSON goes to stdout, so that `make run > out.json` works.
run: build
	@$(BIN)/python -m pdfcore dump -- "$$PDF"

build: $(VENV)/built

test: $(VENV)/has-test
	$(if $(IS_FREE_THREADED),$(GIL_OFF)) $(PYTEST) -m "not slow" $(ARGS)

test-all: $(VENV)/has-test-all
	$(if $(IS_FREE_THREADED),$(GIL_OFF)) $(PYTEST) --no-skips $(ARGS)

lint: $(VENV)/has-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	for system in linux darwin win32; do $(BIN)/mypy --platform $$system --cache-dir .mypy_cache/$$system || exit; done
	@$(BIN)/clang-format --dry-run --Werror $(HANDWRITTEN_C)

warnings: build
	CC="$(CC)" PDFCORE_CFLAGS="$(WARNINGS)" $(BIN)/python setup.py --quiet build_ext --force \
		--build-lib build/warnings --build-temp build/warnings

# With ARGS=--check it writes nothing, and fails if a table is out of date.
generate: $(VENV)/has-generate
	$(BIN)/python -m csrc.font.generate $(ARGS)
	$(BIN)/python csrc/text/generate/characters.py $(ARGS)

# Fits the layout's model on the tuning part of TAGGED and on generated documents. Each decision sees those before it.
model: $(VENV)/has-model build/typeset/complete
	rm -rf build/tagged
	$(BIN)/python -m bench.split "$(TAGGED)" build/tagged
	for decision in table_inside table_joined table_header table_row; do \
		$(FIT) $$decision --generated build/typeset/usual build/typeset/schedules && $(MAKE) build || exit; \
	done
	for decision in furniture join heading; do \
		$(FIT) $$decision --generated build/typeset/usual && $(MAKE) build || exit; \
	done

build/typeset/complete: $(wildcard bench/typeset/*.py bench/typeset/*/*.txt) | $(VENV)/has-model
	rm -rf build/typeset
	$(BIN)/python -m bench.typeset build/typeset/usual --count 1200 --seed 1
	$(BIN)/python -m bench.typeset build/typeset/schedules --count 700 --seed 3 --kinds schedules
	@touch $@

format: $(VENV)/has-lint
	$(BIN)/ruff format .
	$(BIN)/ruff check --fix .
	@$(BIN)/clang-format -i $(HANDWRITTEN_C)

docs: $(VENV)/has-docs
	$(BIN)/python -m sphinx --quiet --fresh-env --fail-on-warning docs docs/_build/html

bench: $(VENV)/has-bench
	$(BIN)/python -m pytest bench --corpus="$$CORPUS" --job=$(JOB) \
		$(if $(PEERS),--peers="$(PEERS)") $(if $(SAVE),--save="$(SAVE)") $(ARGS)

# The figures that docs/benchmarks.md leads with: everyday files, and books beside them.
bench-headline: $(VENV)/has-bench
	@mkdir -p build/bench
	for run in everyday/text books/text everyday/words everyday/chars everyday/markdown books/markdown; do \
		set=$${run%/*} job=$${run#*/}; peers=$$(test $$job != markdown || echo pdf-inspector); \
		$(MAKE) bench CORPUS="$(SETS)/$$set" JOB=$$job PEERS=$$peers SAVE=build/bench/$$set-$$job.json || exit; \
	done
	$(BIN)/python -m bench.workers "$(SETS)/everyday" --only start
	$(BIN)/python -m bench.workers "$(SETS)/books" --only threads

bench-formats: $(VENV)/has-bench
	$(BIN)/python -m bench.formats $(DOCX)

bench-workers bench-batch bench-compat: bench-%: $(VENV)/has-bench
	$(BIN)/python -m bench.$* "$$CORPUS" $(ARGS)

bench-hard: $(VENV)/has-bench
	$(BIN)/python -m bench.hard $(ARGS)

# The wheel is built from the sdist, which shows the sdist to be whole.
dist: $(VENV)/has-dist
	rm -rf dist build/dist
	$(BIN)/python -m build --quiet --outdir build/dist
	PATH="$(abspath $(BIN)):$$PATH" auditwheel repair --strip --wheel-dir dist build/dist/*.whl
	cp build/dist/*.tar.gz dist

clean:
	rm -rf build dist docs/_build pdfcore/_native/*.so

$(VENV)/ready:
	@echo "Making $(VENV)" >&2
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "pdfcore needs Python 3.11 or later: set PYTHON=")'
	@$(PYTHON) -m venv $(VENV) >&2
	@$(PIP) "pip>=25.1" >&2
	@touch $@

# One of the dependency groups of pyproject.toml. Some name pdfcore's extras, which pip must find in this checkout.
$(VENV)/has-%: pyproject.toml | build
	$(PIP) --group $*
	@touch $@

$(VENV)/built: $(ENGINE) $(C_FILES) setup.py pyproject.toml pdfcore/_native/build.py $(VENV)/ready
	@echo "Building pdfcore" >&2
	@$(PIP) --group build >&2
	@$(PIP) --no-build-isolation --editable . >&2
	@touch $@

# If it is missing, the rule above runs.
$(ENGINE):

include tests/cross/cross.mk
include tests/fuzz/checks.mk
include tests/pythons.mk
