"""The rules of `support/selection.py`, each shown on a small test file in a pytest of its own."""

import pytest
from commands import ROOT

SKIPS = {
    "a need": "@pytest.mark.needs('qpdf')\ndef test_a(): pass",
    "a mark": "@pytest.mark.skipif(True, reason='no')\ndef test_a(): pass",
    "a call": "def test_a(): pytest.skip('no')",
    "no parameters": "@pytest.mark.parametrize('a', [])\ndef test_a(a): pass",
    "collection": "pytest.importorskip('an_absent_package')",
}


@pytest.fixture
def run(pytester, monkeypatch):
    """Runs the source beside one test that passes, with no program on the PATH."""
    monkeypatch.setenv("PATH", "")
    monkeypatch.setenv("PYTHONPATH", str(ROOT / "tests" / "support"))
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")

    def run(source, *options):
        pytester.makepyfile(test_it=f"import pytest\n{source}", test_other="def test_other(): pass")
        return pytester.runpytest_subprocess("-p", "selection", "-rs", *options)

    return run


@pytest.mark.parametrize("way", SKIPS)
def test_with_no_skips_a_skip_fails_the_run(run, way):
    assert run(SKIPS[way]).ret == pytest.ExitCode.OK
    result = run(SKIPS[way], "--no-skips")
    assert result.ret != pytest.ExitCode.OK
    result.stdout.fnmatch_lines(["Skipped: * (a failure, with --no-skips)"])


@pytest.mark.parametrize("way", ["a need", "collection"])
def test_a_skip_in_a_worker_fails_the_run(run, way):
    result = run(SKIPS[way], "--no-skips", "-p", "xdist", "-n1")
    assert result.ret == pytest.ExitCode.TESTS_FAILED
    result.stdout.fnmatch_lines(["Skipped: * (a failure, with --no-skips)"])


def test_a_skip_names_what_is_missing_and_comes_before_the_fixtures(run):
    fixture = "@pytest.fixture(scope='module')\ndef broken(): 1 / 0\n"
    result = run(fixture + "@pytest.mark.needs('qpdf', 'zip')\ndef test_a(broken): pass")
    result.assert_outcomes(passed=1, skipped=1)
    result.stdout.fnmatch_lines(["*needs the program qpdf and the program zip"])


def test_a_test_for_another_system_is_deselected_and_no_skip(run):
    tests = (f"@pytest.mark.only_on('{name}')\ndef test_{name}(): pass\n" for name in ("posix", "windows"))
    run("".join(tests), "--no-skips").assert_outcomes(passed=2, deselected=1)


def test_a_misspelt_need_is_an_error(run):
    run("@pytest.mark.needs('qdpf')\ndef test_a(): pass").assert_outcomes(passed=1, errors=1)


def test_heavy_needs_and_the_corpus_are_slow(run, tmp_path):
    source = "@pytest.mark.needs('pandas')\ndef test_a(): pass\ndef test_b(corpus): pass"
    run(source, "-m", "not slow", f"--corpus={tmp_path}").assert_outcomes(passed=1, deselected=2)


def test_corpus_tests_run_with_the_corpus_and_are_left_out_aloud_without_it(run, tmp_path):
    source = "def test_a(corpus): assert corpus.is_dir()"
    run(source, "--no-skips", f"--corpus={tmp_path}").assert_outcomes(passed=2)
    result = run(source, "--no-skips", f"--corpus={tmp_path / 'absent'}")
    result.assert_outcomes(passed=1, deselected=1)
    result.stdout.fnmatch_lines(["The corpus tests were left out: there is no *absent."])
