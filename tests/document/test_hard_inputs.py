"""Each hard input gives a result or a clear refusal, in a process whose time and memory are capped.

The caps are wide, so that only unbounded work fails here; `python -m bench.hard` shows the times.
"""

import time

import pytest
from hard_inputs import BUILDERS, EXPECTED, FLOODS, MB, build, flood
from hard_layouts import LAYOUTS
from hard_reading import JOBS, WAYS, every_way, read_in_child

import pdfcore
from pdfcore.json_values import to_json

CPU_SECONDS_FOR_EACH_WAY = 10
SMALL = pdfcore.Limits(max_decoded_bytes=4 * MB, max_memory=16 * MB, max_glyphs=30_000)
# These are read to the end in every way, which takes several seconds for each.
SLOW = {"as_many_scattered_glyphs_as_are_allowed", "forms_that_fan_out_to_lines"}


def outcomes_of(data, ways, **options):
    read = read_in_child(data, ways, CPU_SECONDS_FOR_EACH_WAY, **options)
    return {way: reading.outcome for way, reading in read.items()}


@pytest.mark.parametrize(
    "name", [pytest.param(n, marks=pytest.mark.slow) if n in SLOW else n for n in BUILDERS if n not in LAYOUTS]
)
@pytest.mark.only_on("linux")
def test_with_the_default_limits(name):
    # What the engine refuses, it refuses before the ways part, and saying so again would only slow the tests.
    is_refused = EXPECTED[name] in pdfcore.Limits._fields
    outcomes = outcomes_of(build(name), ["text"] if is_refused else [*WAYS, *JOBS])
    assert outcomes["text"].startswith(EXPECTED[name]) if EXPECTED[name] else outcomes["text"] == ""
    assert not [outcome for outcome in outcomes.values() if outcome.endswith("Error")]


@pytest.mark.parametrize("name", FLOODS)
@pytest.mark.only_on("linux")
def test_floods(name):
    outcomes = outcomes_of(flood(name, SMALL), ["text", "spans", "shapes", "images"], limits=SMALL)
    assert outcomes["text"].startswith(("Hello", "max_"))
    assert not [outcome for outcome in outcomes.values() if outcome.endswith("Error")]


@pytest.mark.slow
@pytest.mark.parametrize("name", LAYOUTS)
@pytest.mark.only_on("linux")
def test_hard_layouts_are_read_in_every_way(name):
    data = build(name, 0.1)
    outcomes = outcomes_of(data, every_way(data))
    assert outcomes["to_text"].startswith(EXPECTED[name])
    assert not [outcome for outcome in outcomes.values() if outcome.endswith("Error")]


def test_an_endless_address_is_not_linked():
    result = pdfcore.convert(build("one_endless_address_on_many_pages", 0.001))
    assert result.markdown.startswith("Line 0 of the page.")
    assert [warning.code for warning in result.warnings] == ["long_link"]
    assert "http" not in pdfcore.to_markdown(build("html_with_one_address_on_many_runs", 0.001))


@pytest.mark.parametrize("job", [pdfcore.to_markdown, pdfcore.convert, pdfcore.chunk])
def test_the_size_of_the_output_is_limited(job):
    with pytest.raises(pdfcore.LimitError, match="more than 2097152 characters") as raised:
        job(build("the_longest_address_on_many_pages", 0.1), limits=pdfcore.Limits(max_memory=16 * MB))
    assert raised.value.limit == "max_memory"


def test_a_long_description_is_written_once():
    markdown = pdfcore.convert(build("one_long_description_of_many_figures", 0.005)).markdown
    assert (markdown.count("<!-- figure: word"), markdown.count("<!-- figure -->")) == (1, 23)


def test_the_size_of_json_is_limited():
    with pytest.raises(pdfcore.LimitError, match="JSON"):
        to_json(["x" * 1000] * 1000, pdfcore.Limits(max_memory=MB))


def test_the_timeout_covers_chunking():
    def slow_count(text):
        time.sleep(0.02)
        return len(text)

    with pytest.raises(pdfcore.LimitError, match="timeout"):
        pdfcore.chunk(
            build("one_long_word", 0.02), max_tokens=20, count_tokens=slow_count, limits=pdfcore.Limits(timeout=0.5)
        )
