"""The options have one definition, and reach every entry point."""

import copy
import inspect
import json
import pickle
from collections import Counter
from typing import get_type_hints

import pytest
from commands import SAMPLE
from commands import pdfcore as run
from containers import zipped
from grids import FRUIT, cells, prose
from pdfs import one_page, show

import pdfcore
from pdfcore import LayoutParams, TableSettings
from pdfcore.batch import convert_folder
from pdfcore.cli import build_parser
from pdfcore.export import Options
from pdfcore.pipeline.options import OPTION_NAMES, OptionArguments

RULES_ONLY = TableSettings("lines", "lines")
UNRULED_TABLE = one_page(cells(FRUIT))
SPACED_LETTERS = one_page("BT /F1 12 Tf 72 700 Td [(Ham) -200 (burg)] TJ ET")


def markdown_by_every_road(data, folder, **options):
    """The Markdown, which must be the same from each entry point."""
    (folder / "in").mkdir(parents=True)
    path = folder / "in" / "a.pdf"
    path.write_bytes(data)
    flags = [f"--{name.replace('_', '-')}={json.dumps(value._asdict())}" for name, value in options.items()]
    convert_folder(folder / "in", folder / "python", workers=1, **options)
    run("batch", folder / "in", folder / "command", "--workers=1", *flags)
    found = {
        "to_markdown": pdfcore.to_markdown(data, **options),
        "cached": pdfcore.convert(data, cache=folder.parent / "cache", **options).markdown,
        "chunk": pdfcore.chunk(data, **options)[0].text + "\n",
        "zip": pdfcore.to_markdown(zipped({"a": data}), **options).removeprefix("# a\n\n"),
        "convert_many": next(pdfcore.convert_many([data], workers=1, **options)).result.markdown,
        "convert_folder": (folder / "python" / "a.pdf.md").read_text(),
        "batch": (folder / "command" / "a.pdf.md").read_text(),
        "export": run("export", path, *flags)[1],
        "dump": run("dump", path, "--format=markdown", *flags)[1],
    }
    assert found == dict.fromkeys(found, found["to_markdown"])
    return found["to_markdown"]


def test_table_settings_reach_every_entry_point(tmp_path):
    assert "| --- |" in pdfcore.to_markdown(UNRULED_TABLE, cache=tmp_path / "cache")
    markdown = markdown_by_every_road(UNRULED_TABLE, tmp_path / "rules", table_settings=RULES_ONLY)
    assert "|" not in markdown and FRUIT[1][0] in markdown
    flag = '--table-settings={"vertical_strategy": "lines", "horizontal_strategy": "lines"}'
    assert run("tables", "-", flag, piped=UNRULED_TABLE)[1] == ""
    blocks = json.loads(run("dump", "-", flag, piped=UNRULED_TABLE)[1])["pages"][0]["blocks"]
    assert {block["kind"] for block in blocks} == {"paragraph"}


def test_layout_params_reach_every_entry_point(tmp_path):
    wide = LayoutParams(word_margin=0.3)
    assert pdfcore.to_markdown(SPACED_LETTERS, cache=tmp_path / "cache") == "Ham burg\n"
    assert markdown_by_every_road(SPACED_LETTERS, tmp_path / "wide", layout_params=wide) == "Hamburg\n"
    assert pdfcore.to_text(SPACED_LETTERS, layout_params=wide) == "Hamburg"
    assert pdfcore.to_text(SPACED_LETTERS, layout=True, layout_params=wide) == "Hamburg"
    flag = '--layout-params={"word_margin": 0.3}'
    assert run("text", "-", flag, piped=SPACED_LETTERS)[1] == "Hamburg\n"
    [word] = json.loads(run("dump", "-", flag, piped=SPACED_LETTERS)[1])["pages"][0]["words"]
    assert word["text"] == "Hamburg"


def test_boxes_flow_orders_the_blocks():
    sides = [
        show(f"{side} {row}", x, 700 - 12 * row, 10) for side, x in (("left", 72), ("right", 300)) for row in range(4)
    ]
    data = one_page("".join(sides))
    for flow, start in ((1, "left 0 left 1"), (0, "left 0 right 0")):
        markdown = pdfcore.to_markdown(data, tables=False, layout_params=LayoutParams(boxes_flow=flow))
        assert " ".join(markdown.split()).startswith(start)


@pytest.mark.parametrize(("line_margin", "paragraphs"), [(0, 8), (0.8, 2), (3, 1)])
def test_line_margin_parts_and_joins_paragraphs(line_margin, paragraphs):
    line = "the words of this line run on and on until they fill the column and"
    data = one_page("".join(show(line, y=y, size=10) for y in (700, 688, 676, 664, 634, 622, 610, 598)))
    result = pdfcore.convert(data, layout_params=LayoutParams(line_margin=line_margin))
    assert [block.kind for block in result.blocks] == ["paragraph"] * paragraphs


def test_settings_given_as_tables_are_used():
    assert pdfcore.to_markdown(UNRULED_TABLE, tables=RULES_ONLY) == pdfcore.to_markdown(UNRULED_TABLE, tables=False)
    assert "|" in pdfcore.to_markdown(UNRULED_TABLE, tables=TableSettings())


@pytest.mark.parametrize("entries", ["", "/Rotate 90"])
@pytest.mark.parametrize("columns", [(60, 180, 400), (90, 150, 215), (0, 300, 792)])
def test_the_users_own_lines_lose_no_text(columns, entries):
    data = one_page(cells(FRUIT) + prose(72, 300, 6), entries=entries)
    settings = TableSettings("explicit", "explicit", columns, (60, 115, 135, 320, 600))
    result = pdfcore.convert(data, table_settings=settings)
    assert Counter(result.text.split()) == Counter(pdfcore.to_text(data).split())
    assert result.stats.tables or entries


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"table_settings": {"snap_tolerance": 1}}, TypeError, r"TableSettings\(\*\*fields\)"),
        ({"tables": {"snap_tolerance": 1}}, TypeError, r"TableSettings\(\*\*fields\)"),
        ({"tables": RULES_ONLY, "table_settings": RULES_ONLY}, TypeError, "both"),
        ({"table_settings": TableSettings("rules")}, ValueError, "vertical_strategy"),
        ({"layout_params": {"boxes_flow": 0}}, TypeError, r"LayoutParams\(\*\*fields\)"),
        ({"layout_params": LayoutParams(boxes_flow=2)}, ValueError, "boxes_flow"),
        ({"on_page_error": "ignore"}, ValueError, "on_page_error"),
        ({"table_setting": RULES_ONLY}, TypeError, "did you mean 'table_settings'"),
    ],
)
def test_wrong_options_are_named(options, error, message):
    with pytest.raises(error, match=message):
        pdfcore.convert(SAMPLE, **options)


@pytest.mark.parametrize(
    ("flag", "message"),
    [
        ("--layout-params=0.3", "word_margin, line_margin, boxes_flow"),
        ('--layout-params={"margin": 1}', "word_margin, line_margin, boxes_flow"),
        ('--layout-params={"word_margin": "wide"}', "wrong type"),
        ('--table-settings={"vertical_strategy": "explicit"}', "two or more explicit_vertical_lines"),
    ],
)
def test_wrong_settings_are_wrong_usage(flag, message):
    code, _, errors = run("export", SAMPLE, flag)
    assert code == 2 and message in errors


def test_keywords_and_flags_follow_the_definition():
    names = {"OcrEngine": pdfcore.ocr.OcrEngine}
    assert get_type_hints(OptionArguments, localns=names) == get_type_hints(Options, localns=names)
    assert get_type_hints(pdfcore.to_text)["table_settings"] == TableSettings | None
    assert tuple(inspect.signature(Options).parameters) == OPTION_NAMES
    flags = vars(build_parser("export").parse_args(["export", "a.pdf"]))
    assert set(OPTION_NAMES) - flags.keys() == {"fallback"}
    assert Options(**{name: flags[name] for name in OPTION_NAMES if name in flags}) == Options()


def test_new_options_stand_outside_the_released_tuple():
    options = Options(0, on_page_error="skip", table_settings=RULES_ONLY)
    assert tuple(options) == tuple(Options(0)) == Options(0) and len(options) == 16
    assert options != Options(0) and tuple(Options()._asdict()) == Options._fields
    for same in (pickle.loads(pickle.dumps(options)), copy.copy(options), Options(**options._asdict())):
        assert same == options and same.on_page_error == "skip"
    assert options._replace(tables=False).table_settings == RULES_ONLY
    assert repr(options).endswith("on_page_error='skip')")
    with pytest.raises(AttributeError):
        options.on_page_error = "raise"
