"""On/off properties, inherited styles and numbering in DOCX."""

import pytest
from containers import word_package, word_paragraph, word_run

import pdfcore

ON = ["", ' w:val="1"', ' w:val="true"', ' w:val="on"', ' w:val="True"']
OFF = [' w:val="0"', ' w:val="false"', ' w:val="off"', ' w:val="False"']
each_value = pytest.mark.parametrize(("setting", "is_on"), [(setting, setting in ON) for setting in ON + OFF])


def style(name, properties, kind="paragraph", base="", default=0):
    inner = f'<w:name w:val="{name}"/><w:basedOn w:val="{base}"/><w:rPr>{properties}</w:rPr>'
    return f'<w:style w:type="{kind}" w:styleId="{name}" w:default="{default}">{inner}</w:style>'


def styled(name, *runs):
    return word_paragraph(*runs, properties=f'<w:pStyle w:val="{name}"/>')


def table(*rows, properties=""):
    cells = ((marks, "".join(f"<w:tc>{word_paragraph(text)}</w:tc>" for text in texts)) for marks, *texts in rows)
    inner = "".join(f"<w:tr><w:trPr>{marks}</w:trPr>{row}</w:tr>" for marks, row in cells)
    return f"<w:tbl><w:tblPr>{properties}</w:tblPr>{inner}</w:tbl>"


def level(depth, text, more="", start=1, form="decimal"):
    inner = f'<w:start w:val="{start}"/><w:numFmt w:val="{form}"/>{more}<w:lvlText w:val="{text}"/>'
    return f'<w:lvl w:ilvl="{depth}">{inner}</w:lvl>'


def numbering(*levels, override=""):
    """Two lists of one definition; the second has the override."""
    lists = (
        f'<w:num w:numId="{n}"><w:abstractNumId w:val="0"/>{own}</w:num>' for n, own in enumerate(["", override], 1)
    )
    return f'<w:abstractNum w:abstractNumId="0">{"".join(levels)}</w:abstractNum>{"".join(lists)}'


def markers(definition, depths, lists=None):
    properties = '<w:numPr><w:ilvl w:val="{}"/><w:numId w:val="{}"/></w:numPr>'.format
    items = zip(depths, lists or "1" * len(depths), strict=True)
    body = "".join(word_paragraph("x", properties=properties(*item)) for item in items)
    return " ".join(block.marker for block in pdfcore.convert(word_package(body, numbering=definition)).blocks)


@each_value
def test_header_rows(setting, is_on):
    mark = f"<w:tblHeader{setting}/>"
    data = word_package(table((mark, "Item", "Price"), (mark, "", "€"), ('<w:tblHeader w:val="0"/>', "Tea", "3")))
    assert pdfcore.convert(data).blocks[0].table.header_rows == 2 * is_on


def test_a_table_is_never_all_header():
    data = word_package(table(*[("<w:tblHeader/>", "a", "b")] * 3))
    assert pdfcore.convert(data).blocks[0].table.header_rows == 1


@each_value
def test_other_on_off_properties(setting, is_on):
    runs = [word_run(f"{tag} ", f"<w:{tag}{setting}/>") for tag in ("b", "i", "strike", "dstrike", "vanish")]
    box = f'<w:fldChar w:fldCharType="begin"><w:ffData><w:checkBox><w:default{setting}/></w:checkBox></w:ffData>'
    data = word_package("".join(map(word_paragraph, [*runs, f"<w:r>{box}</w:fldChar></w:r>"])))
    shown = "**b** *i* ~~strike~~ ~~dstrike~~ ☒" if is_on else "b i strike dstrike vanish ☐"
    assert pdfcore.to_markdown(data).split() == shown.split()
    legal = numbering(level(0, "%1", form="upperRoman"), level(1, "%1.%2", f"<w:isLgl{setting}/>"))
    assert markers(legal, "01") == ("I 1.1" if is_on else "I I.1")


def test_runs_inherit_from_their_paragraphs_style():
    styles = style("Gone", "<w:strike/>") + style("Child", "<w:i/>", base="Gone")
    styles += style("Back", '<w:strike w:val="0"/>', base="Gone") + style("Guide", "<w:vanish/>")
    body = styled("Child", "old") + styled("Back", "live") + styled("Gone", word_run("kept", '<w:strike w:val="0"/>'))
    body += styled("Guide", word_run("note "), word_run("seen", '<w:vanish w:val="0"/>'))
    blocks = pdfcore.convert(word_package(body, styles=styles)).blocks
    assert blocks[0].runs == (pdfcore.Run("old", italic=True, strikeout=True),)
    assert [(block.text, block.runs, block.hidden) for block in blocks[1:]] == [
        ("live", (), False),
        ("kept", (), False),
        ("seen", (), False),
        ("note", (), True),
    ]


def test_a_toggle_that_two_types_of_style_set_is_off():
    styles = style("Quote", "<w:i/>") + style("Stress", "<w:i/>", "character") + style("Grid", "<w:i/>", "table")
    stressed = word_run("b", '<w:rStyle w:val="Stress"/>')
    body = styled("Quote", word_run("a "), stressed)
    body += table(("", "c", stressed), properties='<w:tblStyle w:val="Grid"/>') + word_paragraph("d")
    quote, grid, after = pdfcore.convert(word_package(body, styles=styles)).blocks
    assert [run.italic for run in quote.runs] == [True, False]
    assert [cell.runs for cell in grid.table.cells] == [(pdfcore.Run("c", italic=True),), ()]
    assert after.runs == ()


@pytest.mark.parametrize(
    "styles",
    [
        "<w:docDefaults><w:rPrDefault><w:rPr><w:strike/></w:rPr></w:rPrDefault></w:docDefaults>",
        style("Normal", "<w:strike/>", default=1),
    ],
)
def test_defaults(styles):
    body = word_paragraph("old") + word_paragraph(word_run("new", '<w:strike w:val="0"/>'))
    assert pdfcore.to_markdown(word_package(body, styles=styles)) == "~~old~~\n\nnew\n"


def test_the_look_of_headings_and_typescripts_is_no_emphasis():
    styles = style("heading 1", "<w:b/><w:i/>") + style("Normal", '<w:rFonts w:ascii="Courier"/>', default=1)
    data = word_package(styled("heading 1", "Aims") + word_paragraph("Words"), styles=styles)
    assert pdfcore.to_markdown(data) == "# Aims\n\nWords\n"


@pytest.mark.parametrize(
    ("restart", "expected"),
    [
        (None, "1 a i b i 2 i"),
        (2, "1 a i b i 2 i"),
        (1, "1 a i b ii 2 i"),
        (0, "1 a i b ii 2 iii"),
        (5, "1 a i b i 2 i"),
    ],
)
def test_levels_restart(restart, expected):
    more = "" if restart is None else f'<w:lvlRestart w:val="{restart}"/>'
    levels = level(0, "%1"), level(1, "%2", form="lowerLetter"), level(2, "%3", more, form="lowerRoman")
    assert markers(numbering(*levels), "0121202") == expected


def test_a_bullet_restarts_the_numbers_below_it():
    assert markers(numbering(level(0, "o", form="bullet"), level(1, "%2", start=4)), "01101") == "• 4 5 • 4"


@pytest.mark.parametrize(
    ("override", "expected"),
    [
        ("", "3 4 5 6"),
        ('<w:startOverride w:val="0"/>', "3 4 0 1"),
        ('<w:startOverride w:val="2"/>' + level(0, "(%1)", form="upperLetter"), "3 4 (B) (C)"),
    ],
)
def test_overrides(override, expected):
    definition = numbering(level(0, "%1", start=3), override=f'<w:lvlOverride w:ilvl="0">{override}</w:lvlOverride>')
    assert markers(definition, "0000", "1122") == expected


def test_a_level_that_names_its_style():
    styles = '<w:style w:styleId="Sub"><w:pPr><w:numPr><w:numId w:val="1"/></w:numPr></w:pPr></w:style>'
    definition = numbering(level(0, "%1"), level(1, "%1.%2", '<w:pStyle w:val="Sub"/>'))
    assert pdfcore.to_text(word_package(styled("Sub", "x"), styles=styles, numbering=definition)) == "1.1 x"


@pytest.mark.parametrize("kind", ["footnote", "endnote"])
@pytest.mark.parametrize(
    ("settings", "first", "second", "expected"),
    [
        ({"numStart": 14, "numFmt": "decimal"}, {}, {}, "14 15 16"),
        ({"numStart": 14}, *[{"numStart": 3, "numFmt": "upperLetter"}] * 2, "C D E"),
        ({"numFmt": "decimal"}, {}, {"numRestart": "eachSect", "numStart": 7}, "1 2 7"),
        ({"numFmt": "chicago"}, {}, {}, "* † ‡"),
    ],
)
def test_the_marks_of_notes(kind, settings, first, second, expected):
    def properties(values):
        return f"<w:{kind}Pr>{''.join(f'<w:{tag} w:val={str(v)!r}/>' for tag, v in values.items())}</w:{kind}Pr>"

    a, b, c = (f'<w:r><w:{kind}Reference w:id="{n}"/></w:r>' for n in range(3))
    body = word_paragraph(a) + word_paragraph(b, properties=f"<w:sectPr>{properties(first)}</w:sectPr>")
    body += f"{word_paragraph(c)}<w:sectPr>{properties(second)}</w:sectPr>"
    notes = "".join(f'<w:{kind} w:id="{n}"><w:p/></w:{kind}>' for n in range(3))
    data = word_package(body, settings=properties(settings), **{f"{kind}s": notes})
    assert pdfcore.to_text(data).split() == expected.split() * 2
