"""The arithmetic of the harness's report. The harness itself needs the peers, and runs in `make bench`."""

import pytest

from bench.results import FileResult, Reading, Run


def test_means_leave_out_a_failure_and_the_report_names_it():
    readings = {"a": (1, Reading(4)), "b": (10, Reading(160)), "c": (1, Reading(failure="crashed"))}
    files = {
        name: FileResult(name, readers={"pdfcore": Reading(ours), "peer": theirs})
        for name, (ours, theirs) in readings.items()
    }
    run = Run("text", "corpus", ["pdfcore", "peer"], files)
    assert run.summary("peer") == pytest.approx({"files": 2, "geometric_mean": 8, "total_time": 164 / 11, "lowest": 4})
    assert "peer failed on c: 'crashed'" in list(run.printed())
