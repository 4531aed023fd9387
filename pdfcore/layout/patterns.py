"""The text patterns that blocks and tables share: numerals, captions, chapters, list markers, page numbers.

Each vocabulary is written once, as a private fragment, and every pattern that needs it is built from that fragment. A
word added here is then known to all the rules. Some patterns are tried only on the lines that have a trait, so a change
to their shape may call for one to csrc/kernel/line_traits.c.
"""

import re

from pdfcore._patterns import LazyPattern

FIRST_STAND_IN, LAST_STAND_IN = (
    "\U00010428",
    "\U0001044f",
)  # the letters that stand in for formulas; see math/folding.py
HYPHENS = "-‐\u00ad"  # the hyphen-minus, the hyphen and the soft hyphen

# Numerals.

DIGITS = LazyPattern(r"\d{1,9}")  # bounded, so that `int` of a match is cheap

# A well-formed Roman numeral from 1 to 99. The look-arounds keep it from matching the empty string.
_LOWER_ROMAN = r"(?=[ivxl])(?:x[lc]|l?x{0,3})(?:i[xv]|v?i{0,3})(?![ivxl])"
_UPPER_ROMAN = _LOWER_ROMAN.upper()

# Captions.

_TABLE_WORDS = ("tab(?:le|leau|elle|ella|la|ela|el)?", "exhibit", "cuadro", "таблица", "表")
_FIGURE_WORDS = (
    "fig(?:ure|ura)?",
    "abb(?:ildung)?",
    "chart",
    "diagram",
    "graph",
    "listing",
    "photo",
    "plate",
    "рис(?:унок)?",
    "図",
    "图",
)
_NOTE_WORDS = ("sources?", "notes?", "quelle", "fuente")
_CAPTION_DIGITS = r"\d+(?:[-.–]\d+)*(?:[a-z](?:[-–][a-z])?)?"  # "3", "3.1", "3b" or "3a-c"
_CAPTION_NUMBER = rf"\.? ?(?:[A-Z]?[-.]?(?:{_CAPTION_DIGITS}|{_UPPER_ROMAN}\b)|(?<= ){_LOWER_ROMAN}\b)"
_CAPTION_END = r"[.:：]\s|[.:：]?$| [^a-z]"  # what follows the label in a caption, and not in a sentence
CAPTION_INITIALS = frozenset(word[0].upper() for word in _TABLE_WORDS + _FIGURE_WORDS)
_TABLE, _FIGURE, _NOTE = (f"(?i:{'|'.join(words)})" for words in (_TABLE_WORDS, _FIGURE_WORDS, _NOTE_WORDS))

CAPTION_OR_NOTE = LazyPattern(
    rf"(?:(?P<table>{_TABLE})|{_FIGURE}){_CAPTION_NUMBER}(?P<end>{_CAPTION_END})?|{_NOTE} ?[:.]"
)
"""Matches "Table 2", "Fig. 3" or "Source:" at the start of a text, which is then no row of a table."""
NOTE_LABEL = LazyPattern(rf"{_NOTE} ?:")
"""Matches "Source:" or "Notes:" at the start of a text."""
NOTE_MARK = LazyPattern(r"\d{1,3}(?:[.)]? ?[^\W\d]|[.)]? [^\d\s])|[*†‡§¶]")
"""Matches the number or sign that starts a footnote."""
UNITS = LazyPattern(
    r"\b(?:in|en|em) (?:\S{1,8} )?(?:thousands|[mb]illions?|crores?|lakhs?|tausend|mio|mrd|tsd|milli[eaoó]\w+)\b"
    r"|\b(?:in|en) (?:percent|per cent|prozent|%|t?euro?s?|usd|gbp|chf|(?:us )?dollars|[€$£])(?!\w)(?! ?\d)"
    r"|(?:[$€£¥₹]|\b(?:usd|eur|gbp|chf|[sdn][eko]k|rmb|rs\.?)) ?(?:['’]?000s?|m|mn|bn|[mb]illions?|thousands?)\b"
    r"|^\W*(?:thousands|[mb]illions) of\b|\(000['’]?s?\)|\ben miles\b|[单単單]位|\b(?:тыс|млн)\b",
    re.IGNORECASE,
)
"""Finds a statement of a table's units, such as "in thousands" or "£m"."""


def has_table_label(text: str) -> bool:
    """Tells whether the text starts with the label of a table, such as "Table 2"."""
    label = CAPTION_OR_NOTE.match(text)
    return label is not None and label["table"] is not None


def has_caption_label(text: str) -> bool:
    """Tells whether a line starts a caption, as "Table 2: Costs" does and the sentence "Table 2 shows" does not."""
    if text[:1] not in CAPTION_INITIALS:
        return False
    label = CAPTION_OR_NOTE.match(text)
    return label["end"] is not None if label else text.startswith(("Table: ", "Figure: "))


# Chapters and sections.

_CHAPTER_WORDS = "chapter|appendix|annexe?|kapitel|anhang|chapitre|capítulo|capitolo"
_PART_WORDS = "part|teil|partie|parte"
_CHAPTER_NUMBER = rf"(?:\d+|[A-Z]|C{{0,3}}{_UPPER_ROMAN})"
_CJK_ORDINAL = r"第 ?\d+ ?"
_SECTION, _SUBSECTION = r"\d{1,2}", r"(?:\.\d{1,2})"
_SUBSECTION_NUMBER = rf"{_SECTION}{_SUBSECTION}+\.?"

CHAPTER_LABEL = LazyPattern(rf"(?:{_CHAPTER_WORDS}) +{_CHAPTER_NUMBER}\b|{_CJK_ORDINAL}章", re.IGNORECASE)
"""Matches "Chapter 3" or "Appendix B". It leaves out parts, which rank above chapters."""
CHAPTER_OR_PART_LABEL = LazyPattern(
    rf"(?:{_CHAPTER_WORDS}|{_PART_WORDS}) +{_CHAPTER_NUMBER}[.:]?|{_CJK_ORDINAL}[章部]", re.IGNORECASE
)
"""Matches "Chapter 3" or "Part II:"."""
DIVISION_RANKS = {
    word: rank
    for rank, words in enumerate(
        [
            "step|phase|lesson|module|unit|note|goal|question|appendix|annex|annexe|anhang|schedule|exhibit|attachment",
            "§|section|sec.|item",
            "article|artikel|artículo",
            "chapter|kapitel|chapitre|capítulo|capitolo",
            "subpart|subtitle|subchapter",
            _PART_WORDS,
            "title|book",
        ]
    )
    for word in words.split("|")
}
"""The labels of a document's divisions. One of a higher rank holds those of lower ranks, and rank 0 says nothing."""
DIVISION_LABEL = LazyPattern(
    rf"((?i:{'|'.join(DIVISION_RANKS).replace('.', '[.]')}))"
    rf"§? ?(?:\d[\d.]*[A-Z]?|{_CHAPTER_NUMBER})(?![\w(])(?<![a-z][A-Z])"
)
"""Matches "TITLE II", "Item 1A" or "§ 35.130" at the start of a heading."""
_DIVISION_STARTS = frozenset(word[:3] for word in DIVISION_RANKS)


def may_open_division(text: str) -> bool:
    """A quick test that every text passes which starts with the label of a chapter, a part or another division."""
    start = text[:3]
    return start.lower() in _DIVISION_STARTS or not start.isascii()


TITLE_PREFIX = LazyPattern(
    rf"\W*(?:[^\W\d]+ )?{_CHAPTER_NUMBER}(?:\.\d+)*[.:)]? +(?=\S)|{_CJK_ORDINAL}[章節部] ?"
    rf"|(?i:{_CHAPTER_WORDS}|{_PART_WORDS}) [\w-]+[.:] +(?=\S)"
)
"""Matches any label or number before a title, such as "Lesson 4. " or "Chapter Two: "."""
HEADING_NUMBER = LazyPattern(rf"(?:(?P<first>{_SECTION}|[A-Z])(?P<rest>{_SUBSECTION}*)\.?|{_UPPER_ROMAN}\.) +(?=\S)")
"""Matches "3 ", "A.1 " or "IV. " before a title."""

# List markers.

TICKED_BOXES, CROSSED_BOXES, EMPTY_BOXES = "☑✅🗹", "☒⌧⊠🗷🗵⮽", "☐"
PLAIN_SQUARES, SHADOWED_SQUARES = "□◻⬜▢🔲", "❏❐❑❒"  # either kind serves as an empty box and as a bullet
SQUARES = PLAIN_SQUARES + SHADOWED_SQUARES
TICKS, CROSSES = "✓✔🗸", "✗✘✕✖❌❎🗴🗶"
# Symbol fonts put their bullets in the Private Use Area, or map them to nothing.
_SYMBOLS = "\ue000-\uf8ff\U000f0000-\U0010fffd\ufffd"
_BOXES = TICKED_BOXES + CROSSED_BOXES + EMPTY_BOXES + SQUARES
_BULLETS = f"•◦▪▫■◼⬛●○‣⁃∙·►▸▶➢➤➔→❖◆◇♦★・»›▷▹⦁⚫⬤⬥⬧❯➜➡⇒⇨✦✱✳❱{_BOXES}{TICKS}{CROSSES}{_SYMBOLS}"
_TYPED_BOX = rf"\[(?: ?[xX{TICKS}{CROSSES}] ?|[ _])\]"
_LOWER_ORDINAL = rf"[a-z]|(?=[ivx]){_LOWER_ROMAN}"
_LETTER_ORDINAL = rf"{_LOWER_ORDINAL}|{_LOWER_ORDINAL.upper()}"

_ORDINAL_MARKER = (
    rf"(?:\(?(?:[0-9]{{1,3}}|{_LETTER_ORDINAL})\)|(?:[0-9]{{1,3}}|{_LOWER_ORDINAL}|(?P<initial>[A-Z]))\.) (?=\S)"
)

ORDINAL_MARKER = LazyPattern(_ORDINAL_MARKER)
"""Matches the markers of `LIST_MARKER` that count, such as "3. " or "(b) ". It is far quicker to compile."""
LIST_MARKER = LazyPattern(
    rf"[-–*•◦▪●○] (?:[{_BOXES}]\ufe0f? ?|{_TYPED_BOX} )(?=[^{_BULLETS} \ufe0f])"  # a box after a bullet
    rf"|[•◦▪] (?=[→➔➜➡⇒{TICKS}{CROSSES}] ?\w)"  # a sign after a bullet is part of the text
    rf"|(?!\ufffd\S)[{_BULLETS}][\ufe0e\ufe0f]?(?: |(?![\ufe0e\ufe0f]))(?=[^{_BULLETS} ])|[-–−*o] (?=\S)"
    rf"|{_TYPED_BOX} (?=[^\s=∀-⋿])(?!\+ )|[①-⑳❶-❿] ?(?=[^\W\d])"
    rf"|{_ORDINAL_MARKER}"
)
"""Matches the marker at the start of a list item, with its space. "IV." is left to `HEADING_NUMBER`."""


def list_marker(text: str) -> tuple[str, bool]:
    """Returns what `LIST_MARKER` matches, or an empty string, and whether that may as well be an initial."""
    first = text[:1]
    if text[1:2] == " " and text[2:3].isalnum() and (first in "•-–*◦▪●○·" or "\ue000" <= first <= "\uf8ff"):
        return text[:2], False  # as most are
    is_counted = first.isascii() and first not in "-*[" and text[:2] != "o "
    found = (ORDINAL_MARKER if is_counted else LIST_MARKER).match(text)
    return (found[0], bool(found["initial"])) if found else ("", False)


BOX = LazyPattern(f"[{_BOXES}■]|{_TYPED_BOX}")
"""Finds a box that is ticked, or may be."""
MARKER_CELL = LazyPattern(rf"\W|o|{_TYPED_BOX}|[(\[]?(?:\d{{1,3}}|{_LETTER_ORDINAL})[.)\]]|{_SUBSECTION_NUMBER}")
"""Matches a marker that is alone in a cell. Standing alone, any symbol, "[1]" and "3.1" are markers too."""

# Page numbers.

_PAGE_WORDS = r"page|seite|p[aá]gina|p\."
_PAGE_LABEL = rf"(?:{_PAGE_WORDS}) ?(?:(?:no|nr)\b\.? ?)?:? ?"
_PAGE_DIGITS = r"\d{1,4}"
_PAGE = rf"(?:{_PAGE_DIGITS}|{_LOWER_ROMAN})"
_OF_TOTAL = r"(?: ?(?:of|/|von|de|sur) ?\d+)?"

PAGE_NUMBER = LazyPattern(rf"(?:{_PAGE_LABEL})?[-–—|\[( ]*{_PAGE}{_OF_TOTAL}[-–—|\]) ]*", re.IGNORECASE)
"""Matches a page number as a margin shows it: "7", "- iv -" or "Page 3 of 9"."""
LABELLED_PAGE_NUMBER = LazyPattern(rf"\b{_PAGE_LABEL}\d+{_OF_TOTAL}", re.IGNORECASE)
"""Finds "Page 3" or "Page 3 of 9" within a longer text."""
PAGE_NUMBER_AT_END = LazyPattern(rf"^({_PAGE}) |\D ({_PAGE})$")
"""Finds a page number at either end of a running title."""
CONTENTS_PAGE_NUMBER = LazyPattern(rf"[. ]*{_PAGE}")
"""Matches the last cell of an entry in a table of contents, which may hold the end of a leader."""
CONTENTS_HEADING = LazyPattern(rf"{_PAGE_WORDS}|pages|contents|{_LOWER_ROMAN}|[\d /]+", re.IGNORECASE)
"""Matches what may stand above the page numbers in a table of contents."""
INDEX_PAGE_NUMBERS = LazyPattern(rf"(?:^|, ){_PAGE_DIGITS}(?:[–-]{_PAGE_DIGITS})?,?$")
"""Finds the page or range of pages that ends a line of an index."""
ROMAN_PAGE_AT_END = LazyPattern(rf" ({_LOWER_ROMAN}|{_UPPER_ROMAN})$")
"""Finds the page of the front matter that ends an entry in a table of contents."""
ROMAN_PAGE_BY_TITLE = LazyPattern(rf"^{_LOWER_ROMAN} | {_LOWER_ROMAN}$")
"""Finds the page number at one end of a running head in the front matter."""

# Amounts.

_CURRENCY = r"(?:[$€£¥₹₩₽円]|[A-Z]{3}|kr\.?|zł|Kč)"
AMOUNT_AT_END = LazyPattern(
    rf"(?:\d[.,](?:\d\d|-)\)?-?(?: ?{_CURRENCY})?|\d ?{_CURRENCY}|[$€£¥₹₩][\d,.]*\d)(?: ?[A-Z*])?$"
)
"""Finds the price that ends a line of a receipt, with any currency or tax code: "4.50", "3,20 € A" or "¥480"."""
TYPED_RULE = LazyPattern(r"[-=*][-=* ]{7,}")
"""Matches a line of dashes or stars, such as divides the parts of a receipt."""
