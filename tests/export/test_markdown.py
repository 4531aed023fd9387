"""The Markdown, as a CommonMark parser reads it: styles and links arrive, and text stays text."""

import json

import pytest
from commands import pdfcore as run
from hypothesis import given, settings
from hypothesis import strategies as st
from pdfs import Pdf, literal, one_page, show
from typeset import PARAGRAPH, body, document, grid, parsed, styled

import pdfcore
from pdfcore.blocks import Block, Figure, Run, styled_block, table_block
from pdfcore.export import Options
from pdfcore.export.markdown import write_markdown
from pdfcore.table import Table

MARKUP = [*"\\`*_[]()<>|~#-+=!&:.1a é\n", "  ", "```", "---", "1. ", "&amp;", "&#35;", "<b>", "<!--", "-->", "[a]: "]
MARKUP += ["[a](b)", "http://a.b/", "a@b.c", "<?", "    "]
texts = st.lists(st.sampled_from(MARKUP), min_size=1, max_size=7).map("".join).filter(str.strip)
flags = st.sampled_from([False, False, True])
links = st.sampled_from([None, None, "https://a.b/(c) d", "javascript:a"])
runs = st.lists(st.builds(Run, texts, flags, flags, flags, flags, flags, st.just(False), links), min_size=1, max_size=4)
thorough = settings(max_examples=400, deadline=None, derandomize=True, database=None)


def tree_of(*blocks):
    return parsed(write_markdown([blocks], Options()).markdown)


def tags(tree):
    """But for line breaks, and the links that bare addresses become."""
    bare = [link for link in tree.iter("a") if link.text_content().startswith("http://")]
    return [
        node.tag
        for node in tree.iterdescendants()
        if isinstance(node.tag, str) and node.tag != "br" and node not in bare
    ]


def squeezed(text):
    return "".join(text.split())


@thorough
@given(texts, st.sampled_from([("paragraph", ["p"]), ("heading", ["h1"]), ("list_item", ["ul", "li"])]))
def test_text_stays_text(text, kind):
    tree = tree_of(Block(kind[0], text, level=1, marker="•" * (kind[0] == "list_item")))
    assert (tags(tree), tree.text_content().split()) == (kind[1], text.split())


@thorough
@given(texts)
def test_text_stays_text_in_code_cells_and_descriptions(text):
    assert tree_of(Block("code", text)).text_content() == text + "\n\n"
    tree = tree_of(table_block(Table.from_rows([["a", "b"], [text, "c"]])))
    assert [squeezed(cell.text_content()) for cell in tree.iter("td")] == [squeezed(text), "c"]
    assert set(tags(tree)) == {"table", "thead", "tbody", "tr", "th", "td"}
    assert tree_of(Block("figure", "", figure=Figure(text)), Block("paragraph", "a")).text_content().strip() == "a"


@thorough
@given(texts, texts, st.sampled_from(["space", "tight"]))
def test_two_parts_of_a_paragraph_make_no_markup_together(first, second, joint):
    tree = tree_of(Block("paragraph", first), Block("paragraph", second, continuation=joint))
    assert (tags(tree), squeezed(tree.text_content())) == (["p"], squeezed(first + second))


def styles_in(node, above=frozenset()):
    """Each character that is no space, with the elements around it."""
    if not isinstance(node.tag, str):
        return []
    inside = above | {{"strong": "b", "em": "i", "s": "del"}.get(node.tag, node.tag)} - {"div", "p", "a"}
    found = [(letter, inside) for letter in squeezed(node.text or "")]
    for child in node:
        found += styles_in(child, inside) + [(letter, inside) for letter in squeezed(child.tail or "")]
    return found


@thorough
@given(runs)
def test_every_character_keeps_its_style(runs):
    tree = tree_of(styled_block("paragraph", runs))
    names = ("b", "i", "code", "del", "sup")
    assert styles_in(tree) == [
        (letter, {name for name, is_set in zip(names, run[1:6], strict=True) if is_set})
        for run in runs
        for letter in squeezed(run.text)
    ]
    assert all(link.get("href").startswith("http") for link in tree.iter("a"))


@pytest.mark.parametrize(
    "text", ["# one", "<script>alert(1)</script>", "![a](http:b)", "*a* _b_ `c` ~~d~~", "> a", "&copy; a\\", "==="]
)
def test_markup_on_a_page(text):
    tree = parsed(pdfcore.to_markdown(one_page(body(700) + show(text, y=600, size=10))))
    assert [(node.tag, node.text) for node in tree.iterdescendants()] == [("p", PARAGRAPH), ("p", text)]


def test_inline_styles_of_a_page():
    line = styled(
        *("A ", ("/Bold 10 Tf", "bold"), " or ", ("/Italic 10 Tf", "slanted"), " call of ", ("/Mono 10 Tf", "f(*x)")),
        *(" on H", ("/F1 7 Tf -2 Ts", "2"), "O by the m", ("/F1 7 Tf 4 Ts", "3"), " here."),
        y=630,
    )
    struck = show("mmm", y=600, size=10) + show("stays", 100, 600, 10) + "0.5 w 72 603 m 97 603 l S"
    assert pdfcore.to_markdown(one_page(body(700) + line + struck)).split("\n\n")[1:] == [
        "A **bold** or *slanted* call of `f(*x)` on H<sub>2</sub>O by the m<sup>3</sup> here.",
        "~~mmm~~ stays\n",
    ]


def linked(address):
    pdf = Pdf()
    link = f"<< /Subtype /Link /Rect [92 695 131 712] /A << /S /URI /URI {literal(address)} >> >>"
    pdf.page(show("See the chart, then sail.", size=10), entries=f"/Annots [{link}]")
    return pdf.save()


@pytest.mark.parametrize(
    ("address", "target"),
    [
        ("http://example.org/a?b=1&c=2", "http://example.org/a?b=1&c=2"),
        ("HTTPS://example.org/", "HTTPS://example.org/"),
        ("mailto:pilot@example.org", "mailto:pilot@example.org"),
        ('https://example.org/a) <b>"c', "https://example.org/a%29%20%3Cb%3E%22c"),
        ("javascript:alert(1)", None),
        ("javascript://https://example.org", None),
        ("data:text/html,a", None),
        ("file:///chart.pdf", None),
        ("ftp://example.org/", None),
        ("//example.org/", None),
    ],
)
def test_only_web_and_mail_addresses_become_links(address, target):
    tree = parsed(pdfcore.to_markdown(linked(address)))
    assert tree.text_content() == "See the chart, then sail.\n"
    assert [(link.text, link.get("href")) for link in tree.iter("a")] == ([("the chart", target)] if target else [])


def test_bare_addresses():
    text = "See https://example.org/a_b_(c), (http://example.org/d). Not ftp://example.org or <javascript:a>."
    tree = parsed(pdfcore.to_markdown(one_page(show(text, size=10))))
    assert tree.text_content() == text + "\n"
    assert [link.get("href") for link in tree.iter("a")] == ["https://example.org/a_b_(c)", "http://example.org/d"]


REPORT = document(
    show("Harbour", y=740, size=20) + body(700) + grid([["Port", "Ships"], ["Hull", "12"]]) + show("1", 300, 40, 10),
    body(700) + show("2", 300, 40, 10) + "3 Tr " + show("unseen", y=500),
)


@pytest.mark.parametrize(
    ("flags", "options"),
    [
        (["--heading-ratio", "0"], {"heading_ratio": 0}),
        (["--no-tables"], {"tables": False}),
        (["--furniture"], {"furniture": True}),
        (["--hidden-text"], {"hidden_text": True}),
        (["--page-separators"], {"page_separators": True}),
        (["--page-marker", "<!-- {page} -->"], {"page_separators": "<!-- {page} -->"}),
        (["--pages", "2"], {"pages": [1]}),
    ],
)
def test_the_switches_of_the_command(flags, options):
    expected = pdfcore.to_markdown(REPORT, **options)
    assert expected != pdfcore.to_markdown(REPORT)
    code, out, errors = run("export", "-", *flags, piped=REPORT)
    assert (code, out) == (0, expected)
    assert errors.count("\n") == errors.count("[hidden_text]\n") == 1


def test_metrics_go_to_stderr():
    code, out, errors = run("export", "-", "--metrics", piped=REPORT)
    metrics = json.loads(errors.splitlines()[0])
    assert (code, out) == (0, pdfcore.to_markdown(REPORT))
    assert metrics.pop("read_seconds") > 0 <= metrics.pop("write_seconds")
    counts = {"pages": 2, "blocks": 7, "words": len(pdfcore.to_text(REPORT).split()), "characters": len(out)}
    assert [entry["text"] for entry in metrics.pop("left_out")] == ["1", "unseen", "2"]
    counts |= {"furniture_words": 2, "hidden_words": 1}
    assert metrics == {"schema_version": 1, "headings": 1, "tables": 1, "figures": 0, **counts}


@pytest.mark.parametrize("function", ["to_markdown", "convert", "chunk", "convert_many"])
def test_a_misspelt_option_is_named_with_its_function(function):
    with pytest.raises(TypeError, match=rf"^{function}\(\) got an .* 'tabels'; did you mean 'tables'\?$"):
        list(getattr(pdfcore, function)([], tabels=False))


def test_a_page_separator_may_carry_the_number():
    pdf = Pdf()
    for text in ("one", "", "three {page}"):
        pdf.page(show(text))
    result = pdfcore.convert(pdf.save(), page_separators="<!-- page {page} -->")
    assert result.markdown == "<!-- page 1 -->\n\none\n\n<!-- page 3 -->\n\nthree {page}\n"
    assert [result.markdown[start:end] for start, end, _ in result.placements] == ["one", "three {page}"]
    assert [page.markdown for page in result.pages] == ["one", "", "three {page}"]
    assert pdfcore.to_markdown(pdf.save(), pages=[2], page_separators="[{page}]") == "[3]\n\nthree {page}\n"
