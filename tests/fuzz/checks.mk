# `make sanitize` and `make fuzz`. Each builds in a folder of its own, and leaves the ordinary build alone.

SANITIZERS := -g -O1 -fno-omit-frame-pointer -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all

.PHONY: sanitize fuzz fuzz-jobs

# Python itself is not built with ASan, so the runtime is preloaded, and leaks are left to test_allocation.py.
# Tests that spend their time in other programs, or cap the address space, are left out. Each word is a path in tests/.
SANITIZED := $(abspath build/sanitize/lib)
NOT_SANITIZED := batch cli integrations project release document/test_hard_inputs.py ocr/test_ocr_engines.py \
	engine/test_allocation.py engine/test_crypto.py formats/test_extract.py formats/test_extract_limits.py \
	formats/test_libreoffice.py formats/test_office.py

# With ASan's runtime preloaded, LibreOffice and Chromium can hang and pdfTeX can abort, so they start without.
UNSANITIZED_PROGRAMS := $(foreach name,soffice chromium pdflatex,$(if $(shell command -v $(name)),build/sanitize/bin/$(name)))
build/sanitize/bin/%:
	@mkdir -p $(@D)
	printf '#!/bin/sh\nunset LD_PRELOAD\nexec "%s" "$$@"\n' "$$(command -v $*)" >$@
	chmod +x $@

sanitize: $(VENV)/has-test-all $(UNSANITIZED_PROGRAMS)
	CC=gcc PDFCORE_CFLAGS="$(SANITIZERS) -fno-wrapv" LDFLAGS="$(SANITIZERS)" \
		$(BIN)/python setup.py --quiet build --build-base=build/sanitize --build-lib=$(SANITIZED)
	LD_PRELOAD="$$(gcc -print-file-name=libasan.so) $$(gcc -print-file-name=libstdc++.so.6)" \
		ASAN_OPTIONS=detect_leaks=0 UBSAN_OPTIONS=print_stacktrace=1 \
		PYTHONMALLOC=malloc PYTHONSAFEPATH=1 PYTHONPATH=$(SANITIZED) PATH="$(abspath build/sanitize/bin):$$PATH" \
		$(PYTEST) --override-ini="pythonpath=tests tests/support" --capture=sys \
		$(NOT_SANITIZED:%=--ignore=tests/%) $(ARGS)

# FUZZ_SECONDS is for each target. FUZZ_DIR keeps the inputs from run to run, and the findings. FUZZ_SEEDS names a
# folder of PDFs that add to the first inputs.
FUZZ_TARGETS ?= $(basename $(notdir $(wildcard tests/fuzz/targets/*.c)))
FUZZ_SECONDS ?= 60
FUZZ_DIR ?= build/fuzz/work
FUZZ_FLAGS = -max_total_time=$(FUZZ_SECONDS) -timeout=20 -max_len=8192 -dict=tests/fuzz/pdf.dict -verbosity=0 \
	-print_final_stats=1
FUZZ_CC := clang -std=gnu11 -Icsrc -Icsrc/include -Itests/fuzz -Wall -Wextra -Wshadow -Werror $(SANITIZERS)
FUZZ_SOURCES := $(filter-out csrc/python/%,$(filter %.c,$(C_FILES))) $(wildcard tests/fuzz/*.c)
FUZZ_OBJECTS := $(FUZZ_SOURCES:%.c=build/fuzz/%.o)

fuzz: $(FUZZ_TARGETS:%=build/fuzz/%-fuzzer) | $(FUZZ_DIR)/inputs
	for target in $(FUZZ_TARGETS); do \
		build/fuzz/$$target-fuzzer $(FUZZ_FLAGS) -artifact_prefix=$(FUZZ_DIR)/$$target- $(FUZZ_DIR)/inputs/$$target || exit; \
	done

# The whole package, built for libFuzzer. Atheris brings that and the sanitizers' runtime.
fuzz-jobs: $(VENV)/has-fuzz | $(FUZZ_DIR)/inputs
	CC=clang LDSHARED="clang -shared" PDFCORE_CFLAGS="$(SANITIZERS) -fsanitize=fuzzer-no-link" \
		$(BIN)/python setup.py --quiet build --build-base=build/fuzz-jobs --build-lib=build/fuzz-jobs/lib
	LD_PRELOAD="$$($(BIN)/python -c 'import atheris; print(atheris.path())')/asan_with_fuzzer.so" \
		ASAN_OPTIONS=detect_leaks=0 PYTHONMALLOC=malloc PYTHONPATH=build/fuzz-jobs/lib \
		$(BIN)/python tests/fuzz/jobs.py $(FUZZ_FLAGS) -artifact_prefix=$(FUZZ_DIR)/jobs- $(FUZZ_DIR)/inputs/jobs

$(FUZZ_DIR)/inputs: | $(VENV)/has-test
	$(BIN)/python tests/fuzz/seed.py $@ $(FUZZ_SEEDS)

build/fuzz/%-fuzzer: build/fuzz/tests/fuzz/targets/%.o $(FUZZ_OBJECTS)
	@$(FUZZ_CC) -fsanitize=fuzzer $^ -lz -lm -o $@

.PRECIOUS: build/fuzz/%.o
build/fuzz/%.o: %.c
	@mkdir -p $(@D)
	@$(FUZZ_CC) $(if $(filter csrc/%,$<),-fsanitize=fuzzer-no-link) -MMD -MP -c $< -o $@

-include $(FUZZ_OBJECTS:.o=.d) $(wildcard build/fuzz/tests/fuzz/targets/*.d)
