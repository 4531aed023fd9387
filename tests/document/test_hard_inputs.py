"""Each hard input gives a result or a clear refusal, in a process whose time and memory are capped.

The caps are wide, so that only unbounded work fails here; `python -m bench.hard` shows the times.
"""

import pytest
from hard_inputs import BUILDERS, EXPECTED, FLOODS, JOBS, MB, WAYS, flood, read_in_child

import pdfcore

CPU_SECONDS_FOR_EACH_WAY = 10
SMALL = pdfcore.Limits(max_decoded_bytes=4 * MB, max_memory=16 * MB, max_glyphs=30_000)
# These are read to the end in every way, which takes several seconds for each.
SLOW = {"as_many_scattered_glyphs_as_are_allowed", "forms_that_fan_out_to_lines"}


def outcomes_of(data, ways, **options):
    read = read_in_child(data, ways, CPU_SECONDS_FOR_EACH_WAY * len(ways), **options)
    return {way: outcome for way, (_, outcome) in read.items()}


@pytest.mark.parametrize("name", [pytest.param(n, marks=pytest.mark.slow) if n in SLOW else n for n in BUILDERS])
def test_with_the_default_limits(name):
    # What the engine refuses, it refuses before the ways part, and saying so again would only slow the tests.
    is_refused = EXPECTED[name] in pdfcore.Limits._fields
    outcomes = outcomes_of(BUILDERS[name](), ["text"] if is_refused else [*WAYS, *JOBS])
    assert outcomes["text"].startswith(EXPECTED[name]) if EXPECTED[name] else outcomes["text"] == ""
    assert not [outcome for outcome in outcomes.values() if outcome.endswith("Error")]


@pytest.mark.parametrize("name", FLOODS)
def test_floods(name):
    outcomes = outcomes_of(flood(name, SMALL), ["text", "spans", "shapes", "images"], limits=SMALL)
    assert outcomes["text"].startswith(("Hello", "max_"))
    assert not [outcome for outcome in outcomes.values() if outcome.endswith("Error")]
