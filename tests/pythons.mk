# `make test-pythons`: the quick tests of the installed package, on the oldest, the newest and a free-threaded Python.
# The abi3 wheel is built on the newest. micromamba brings the interpreters, and all is kept in build/pythons.

OLDEST_PYTHON := 3.11
NEWEST_PYTHON := 3.15
FREE_PYTHON := 3.14t
PYTHONS := $(abspath build/pythons)
PIP_IN = $(PYTHONS)/$(1)/bin/python -m pip --quiet --disable-pip-version-check
INSTALL_IN = $(call PIP_IN,$(1)) install --root-user-action=ignore

.PHONY: test-pythons pythons-packages
.PRECIOUS: $(PYTHONS)/%/ready

test-pythons: test-python-$(OLDEST_PYTHON) test-python-$(NEWEST_PYTHON) test-python-$(FREE_PYTHON)

$(PYTHONS)/%/ready:
	rm -rf $(@D)
	micromamba create --quiet --yes --prefix $(@D) --override-channels --channel conda-forge \
		python=$(*:t=) $(if $(filter %t,$*),python-freethreading,"python_abi=*=*_cp$(subst .,,$*)") "pip>=25.1"
	@touch $@

# The wheel is built from the sdist, so nothing of the checkout's own build can get into it.
pythons-packages: $(PYTHONS)/$(NEWEST_PYTHON)/ready
	rm -rf $(PYTHONS)/dist
	$(call INSTALL_IN,$(NEWEST_PYTHON)) --group abi
	$(PYTHONS)/$(NEWEST_PYTHON)/bin/python -m build --quiet --outdir $(PYTHONS)/dist
	$(PYTHONS)/$(NEWEST_PYTHON)/bin/abi3audit --strict --summary $(PYTHONS)/dist/*-abi3-*.whl

# The tests run in the unpacked sdist. Its package is replaced by a link to the installed one, so that the tests and the
# processes that they start can import no other.
test-python-%: TREE = $(PYTHONS)/tree-$*
test-python-%: BIN = $(PYTHONS)/$*/bin
test-python-%: $(PYTHONS)/%/ready pythons-packages
	rm -rf $(TREE) && mkdir $(TREE)
	tar -xzf $(PYTHONS)/dist/*.tar.gz --strip-components=1 -C $(TREE)
	cd $(TREE) && $(call INSTALL_IN,$*) --force-reinstall --no-deps $(if $(filter %t,$*),.,$(PYTHONS)/dist/*.whl)
	cd $(TREE) && rm -rf pdfcore pdfcore.egg-info build && $(call INSTALL_IN,$*) --group test
	ln -s "$$($(BIN)/python -I -c 'import pdfcore; print(*pdfcore.__path__)')" $(TREE)/pdfcore
	cd $(TREE) && $(if $(filter %t,$*),$(GIL_OFF)) $(PYTEST) --quiet -m "not slow" $(ARGS)
