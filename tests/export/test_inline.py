"""Inline Markdown has no more marks and escapes than it needs, and still reads back as it was meant."""

import random
import re

import pytest
from typeset import parsed

from pdfcore.blocks import Block, Figure, Run, styled_block, table_block
from pdfcore.export import Options
from pdfcore.export.markdown import markdown_of, write_block
from pdfcore.table import Cell, Table

SITE = "https://example.org/"
ROUNDS = 600
TAGS = {"strong": "b", "em": "i", "s": "del"}


@pytest.mark.parametrize(
    "text",
    [
        "[16] shows it, as do [3][4] and [5]: twice.",
        "Price* excludes tax, and cost* does too",
        "5 * 3 * 2",
        "about ~5 km",
        "Name: ______ Date:______",
        "snake_case and _private",
        "a | b",
        r"C:\Users\me",
        "if a<b then",
        "R&D at AT&T",
        "the `quote' of TeX",
    ],
)
def test_what_is_no_markup_is_not_escaped(text):
    assert write_block(Block("paragraph", text)) == text


@pytest.mark.parametrize(
    ("runs", "expected"),
    [
        ([Run("Abstract", True, True), Run("—Modern ships", True)], "***Abstract*—Modern ships**"),
        ([Run("one", True), Run(" "), Run("two", True)], "**one two**"),
        ([Run("a ", True), Run("b", True, True), Run(" c", True)], "**a *b* c**"),
        ([Run("bold", True), Run("italic", italic=True)], "**bold***italic*"),
        ([Run("m", True), Run("3", True, superscript=True), Run(" of it", True)], "**m<sup>3</sup> of it**"),
        ([Run("see ", True), Run("this", True, link=SITE), Run(" now", True)], f"**see [this]({SITE}) now**"),
        ([Run("a ", True), Run("b", True, link=SITE), Run(" c", link=SITE)], f"**a** [**b** c]({SITE})"),
        ([Run("old", True, strikeout=True)], "~~**old**~~"),
        ([Run("call ", italic=True), Run("f()", italic=True, code=True)], "*call `f()`*"),
        ([Run("["), Run("note", italic=True), Run("]")], "[*note*]"),
        ([Run("Note:", True), Run("text")], "<b>Note:</b>text"),
    ],
)
def test_neighbours_share_their_marks(runs, expected):
    assert write_block(styled_block("paragraph", runs)) == expected


def test_no_dollar_sign_is_bare():
    spanning = Table.from_cells([Cell("$5 or $6", 0, 0, colspan=2), Cell("$", 1, 0), Cell("7", 1, 1)])
    blocks = [
        Block("heading", "$5 and $6", level=1),
        Block("paragraph", f"From $5 to US$ 6, see {SITE}?$top=1&$skip=2"),
        styled_block("paragraph", [Run("$5", True), Run("$6", link=f"{SITE}$7")]),
        Block("figure", "", figure=Figure("$5 and $6")),
        Block("figure", "", figure=Figure("$5", "$6.png")),
        table_block(Table.from_rows([["$5", "$6"]])),
        table_block(spanning),
    ]
    markdown = markdown_of([blocks], Options())
    assert not re.search(r"(?<!\\)\$", markdown)
    tree = parsed(markdown)
    assert [link.get("href") for link in tree.iter("a")] == [f"{SITE}?$top=1&$skip=2", f"{SITE}$7"]
    assert [cell.text for cell in tree.iter("th", "td")] == ["$5", "$6", "$5 or $6", "$", "7"]


def styles_in(node, above=frozenset()):
    """Each character that is no space, with the elements around it."""
    if not isinstance(node.tag, str):
        return []
    inside = above | {TAGS.get(node.tag, node.tag)} - {"div", "p", "td"}
    found = [(letter, inside) for letter in "".join((node.text or "").split())]
    for child in node:
        found += styles_in(child, inside) + [(letter, inside) for letter in "".join((child.tail or "").split())]
    return found


def random_runs(chance, share):
    pieces = [*"aaab1   .,(“€*_~`[]()<>!\\|$:-\n", "](", "]:", "**", "~~", "__", "<b>", "a@b.c"]
    return [
        Run(
            "".join(chance.choices(pieces, k=chance.randint(1, 9 if not share else 3))),
            *(chance.random() < share * weight for weight in (1, 1, 0.3, 0.4, 0.3)),
            link=SITE if chance.random() < share / 3 else None,
        )
        for _ in range(chance.randint(1, 6))
    ]


def expected_styles(runs, names=("b", "i", "code", "del", "sup", "sub", "a")):
    return [
        (letter, {name for name, is_set in zip(names, run[1:], strict=True) if is_set})
        for run in runs
        for letter in "".join(run.text.split())
    ]


def without_code(styles):
    return [(letter, names - {"code"}) for letter, names in styles]


@pytest.mark.parametrize("share", [0, 0.2, 0.5])
def test_random_runs_read_back_in_paragraphs_parts_and_cells(share):
    chance = random.Random(7)
    for _ in range(ROUNDS):
        runs, more = random_runs(chance, share), random_runs(chance, share)
        block = styled_block("paragraph", runs)
        if not block.text.strip() or not "".join(run.text for run in more).strip():
            continue
        expected = without_code(expected_styles(runs))
        assert without_code(styles_in(parsed(write_block(block)))) == expected, write_block(block)
        rest = styled_block("paragraph", more)._replace(continuation=chance.choice(["space", "tight"]))
        markdown = markdown_of([[block, rest]], Options())
        assert without_code(styles_in(parsed(markdown))) == without_code(expected_styles(runs + more)), markdown
        markdown = Table.from_cells([Cell("h", 0, 0), Cell(block.text, 1, 0, runs=block.runs)], 1).to_markdown()
        assert without_code(styles_in(next(parsed(markdown).iter("td")))) == expected, markdown


def test_random_styles_on_plain_words_read_back():
    chance = random.Random(11)
    pieces = ["a", "b", "1", " ", " ", " ", ".", ",", "(", ")", "“"]
    for _ in range(ROUNDS):
        runs = [
            Run(
                "".join(chance.choices(pieces, k=chance.randint(1, 3))),
                bold=chance.random() < 0.3,
                italic=chance.random() < 0.2,
                superscript=chance.random() < 0.2,
            )
            for _ in range(chance.randint(1, 4))
        ]
        markdown = write_block(styled_block("paragraph", [Run("x"), *runs]))
        assert styles_in(parsed(markdown)) == expected_styles([Run("x"), *runs]), markdown
