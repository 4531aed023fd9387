# `make cross` builds for other systems under build/cross, and runs what Wine and QEMU can.

CROSS_PDFS ?= examples/sample.pdf $(wildcard $(SETS)/../cases/*.pdf)
CROSS := PYTHONPATH=tests $(BIN)/python -m cross

.PHONY: cross cross-build lint-workflow

cross: cross-build
	@$(CROSS).run $(ARGS) $(CROSS_PDFS)

cross-build: $(VENV)/has-cross
	$(CROSS).build

# cibuildwheel builds nothing here, but it reads its settings and refuses any that it does not know.
lint-workflow: $(VENV)/has-cross build/actionlint/bin/actionlint
	build/actionlint/bin/actionlint .github/workflows/*.yml
	for system in linux macos windows; do \
		$(BIN)/python -m cibuildwheel --config-file .github/cibuildwheel.toml --platform $$system \
			--print-build-identifiers || exit; \
	done

build/actionlint/bin/actionlint:
	micromamba create --quiet --yes --prefix $(abspath build/actionlint) --channel conda-forge actionlint
