"""A spreadsheet's numbers as its user sees them (ECMA-376, part 1, 18.8.30 and 18.8.31).

The file does not say which region it was made in, so separators and names are those of the United States. The one
exception is the short date, which would be ambiguous that way and is given as in ISO 8601.

openpyxl and calamine give values without applying their formats. ssf does, but is not kept up and needs LGPL code.
"""

import operator
import re
from datetime import datetime
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from functools import lru_cache
from math import isfinite
from typing import NamedTuple

from pdfcore._patterns import LazyPattern
from pdfcore.formats.ooxml.date_formats import EPOCH_1900, format_date, is_date_token

_SHORT_DATE = "yyyy-mm-dd"
BUILT_IN = {
    1: "0",
    2: "0.00",
    3: "#,##0",
    4: "#,##0.00",
    5: "$#,##0;($#,##0)",
    6: "$#,##0;($#,##0)",
    7: "$#,##0.00;($#,##0.00)",
    8: "$#,##0.00;($#,##0.00)",
    9: "0%",
    10: "0.00%",
    11: "0.00E+00",
    12: "# ?/?",
    13: "# ??/??",
    14: _SHORT_DATE,
    15: "d-mmm-yy",
    16: "d-mmm",
    17: "mmm-yy",
    18: "h:mm AM/PM",
    19: "h:mm:ss AM/PM",
    20: "h:mm",
    21: "h:mm:ss",
    22: f"{_SHORT_DATE} h:mm",
    **dict.fromkeys((37, 38, 41), "#,##0;(#,##0)"),
    **dict.fromkeys((39, 40, 43), "#,##0.00;(#,##0.00)"),
    42: "$#,##0;($#,##0)",
    44: "$#,##0.00;($#,##0.00)",
    45: "mm:ss",
    46: "[h]:mm:ss",
    47: "mm:ss.0",
    48: "##0.0E+0",
    # These differ between the East Asian editions.
    **dict.fromkeys((*range(27, 32), 36, *range(50, 59)), _SHORT_DATE),
    **dict.fromkeys(range(32, 36), "h:mm:ss"),
}

_TOKEN = LazyPattern(
    r'"[^"]*"|[\\_*].|\[[^\]]*\]|general|am/pm|a/p|e[+-]|y+|m+|d+|h+|s+|g+e+|ee|bb+|aaa+|.', re.I | re.S
)
# The years of the Japanese, Taiwanese and Buddhist calendars come as Gregorian ones.
_OTHER_YEAR = LazyPattern(r"g*e+|bb+", re.I)
_CONDITION = LazyPattern(r"\[(<=|>=|<>|<|>|=)\s*(-?\d+\.?\d*)\]")
_COMPARISONS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge, "=": operator.eq}
_COMPARISONS["<>"] = operator.ne
_PADDING = {"0": "0", "#": "", "?": ""}  # what each placeholder shows in place of a digit that is not needed
_LONGEST_CODE = 255  # Excel's own limit
_EXACT = Context(prec=1000, rounding=ROUND_HALF_UP)  # wide enough for any double under any code


class _Section(NamedTuple):
    tokens: list[str]
    """Literal text is one token that starts with a quotation mark."""
    condition: tuple[str, float] | None
    is_date: bool


@lru_cache(maxsize=512)
def _sections(code: str) -> list[_Section]:
    groups: list[list[str]] = [[]]
    for token in _TOKEN.findall(code if 0 < len(code) <= _LONGEST_CODE else "General"):
        if token == ";":
            groups.append([])
        else:
            groups[-1].append(token)
    sections = []
    for group in groups:
        condition = next(((found[1], float(found[2])) for found in map(_CONDITION.match, group) if found), None)
        is_date = any(is_date_token(token.lower()) or token.lower().startswith(("aaa", "gg")) for token in group)
        tokens = [_normalize(_to_gregorian(token) if is_date else token) for token in group]
        sections.append(_Section(tokens, condition, is_date))
    return sections


def _to_gregorian(token: str) -> str:
    if token.lower().startswith("aaa"):  # the day of the week in East Asia
        return "d" * len(token)
    return "yyyy" if _OTHER_YEAR.fullmatch(token) else token


def _normalize(token: str) -> str:
    if is_date_token(token.lower()) or token.lower() in ("general", "e+", "e-") or token in "0#?.,%/@":
        return token.lower()
    if token.startswith("[$"):  # a currency sign, then its region
        return '"' + token[2:-1].partition("-")[0]
    if len(token) == 1:
        return '"' + token
    # Colours, conditions, and what only pads or fills the cell's width show nothing.
    return '"' + {'"': token[1:-1], "\\": token[1:]}.get(token[0], "")


def format_text(text: str, code: str) -> str:
    tokens = _sections(code)[-1].tokens
    if not text or "@" not in tokens:
        return text
    return "".join(text if token == "@" else token.removeprefix('"') for token in tokens)


def format_number(stored: str, code: str, epoch: datetime = EPOCH_1900) -> str:
    """Applies a format code to a number as the file spells it. What the code cannot show comes as a plain number."""
    try:
        number = float(stored)
    except ValueError:
        return stored
    if not isfinite(number):
        return stored
    section, is_signed = _choose(_sections(code)[:3], number)
    if section.is_date:
        return format_date(number, section.tokens, epoch) or _general(number)
    digits = _digits(abs(number), section.tokens)
    return f"-{digits}" if is_signed and number < 0 and re.search("[1-9]", digits) else digits


def _choose(sections: list[_Section], number: float) -> tuple[_Section, bool]:
    """The section for this number, and whether a minus sign is left to be added."""
    if len(sections) > 1 and "@" in sections[-1].tokens:
        sections = sections[:-1]
    defaults = [(">" if len(sections) > 2 else ">=", 0.0), ("<", 0.0)]
    for section, default in zip(sections[:-1], defaults, strict=False):
        sign, bound = section.condition or default
        if _COMPARISONS[sign](number, bound):
            return section, not (sign == "<" and bound <= 0)
    return sections[-1], len(sections) != 2 or sections[0].condition is not None


def _general(number: float) -> str:
    return f"{number:.15G}"  # a spreadsheet keeps 15 digits


def _digits(number: float, tokens: list[str]) -> str:
    if not any(token in _PADDING for token in tokens):
        return _literal([_general(number) if token in ("general", "@") else token for token in tokens])
    exact = Decimal(_general(number)).scaleb(2 * tokens.count("%"))
    if re.search(r"[0#?]/", "".join(token[0] for token in tokens)):
        return _fraction(exact, tokens)
    mark = next((index for index, token in enumerate(tokens) if token in ("e+", "e-")), None)
    return _fixed(exact, tokens) if mark is None else _scientific(exact, tokens, mark)


def _literal(tokens: list[str]) -> str:
    return "".join(token.removeprefix('"') for token in tokens)


def _split_at_point(tokens: list[str]) -> tuple[list[str], list[str]]:
    point = tokens.index(".") if "." in tokens else len(tokens)
    return tokens[:point], tokens[point:]


def _round(number: Decimal, tokens: list[str]) -> Decimal:
    places = sum(token in _PADDING for token in _split_at_point(tokens)[1])
    return number.quantize(Decimal(1).scaleb(-places), context=_EXACT)


def _fixed(number: Decimal, tokens: list[str]) -> str:
    # A comma between placeholders groups thousands; each one after them divides by a thousand.
    shape = "".join("0" if token in _PADDING else token[0] for token in tokens)
    number = number.scaleb(-3 * sum(map(len, re.findall(r"(?<=0),+(?![0,])", shape))))
    before, after = _split_at_point([token for token in tokens if token != ","])
    whole, _, decimals = f"{_round(number, tokens):f}".partition(".")
    remaining = list(decimals.rstrip("0"))
    shown = [(remaining.pop(0) if remaining else _PADDING[token]) if token in _PADDING else token for token in after]
    return _whole(whole.lstrip("0"), before, "0,0" in shape) + _literal(shown)


def _whole(digits: str, tokens: list[str], is_grouped: bool = False) -> str:
    """Fills the placeholders from the right. The first takes all the digits that are left over."""
    places = [index for index, token in enumerate(tokens) if token in _PADDING]
    if not places:
        return _literal(tokens) + digits
    digits = digits.zfill(len("".join(tokens[index] for index in places).lstrip("#?")))
    pieces = [
        f"{digit}," if is_grouped and index and index % 3 == 0 else digit for index, digit in enumerate(digits[::-1])
    ]
    shown = list(tokens)
    for count, index in enumerate(reversed(places)):
        shown[index] = "".join(reversed(pieces[count : None if index == places[0] else count + 1]))
    return _literal(shown)


def _scientific(number: Decimal, tokens: list[str], mark: int) -> str:
    step = max(sum(token in _PADDING for token in _split_at_point(tokens[:mark])[0]), 1)
    exponent = number.adjusted() // step * step if number else 0
    if _round(number.scaleb(-exponent), tokens[:mark]) >= 10**step:
        exponent += step
    sign = "-" if exponent < 0 else tokens[mark][1].strip("-")
    return f"{_fixed(number.scaleb(-exponent), tokens[:mark])}E{sign}{_whole(str(abs(exponent)), tokens[mark + 1 :])}"


def _fraction(number: Decimal, tokens: list[str]) -> str:
    found = re.fullmatch(r"(.*?)([0#?,]+ +)?[0#?]+/([0-9#?]*)(.*)", _literal(tokens), re.S)
    if not found:
        return _general(float(number))
    before, has_whole, below, after = found.groups()
    if below.isdigit() and int(below):
        denominator = int(below)
    else:
        denominator = Fraction(number).limit_denominator(10 ** max(len(below), 1) - 1).denominator
    numerator = int((number * denominator).to_integral_value(ROUND_HALF_UP))
    whole, numerator = divmod(numerator, denominator) if has_whole else (0, numerator)
    parts = [str(whole) if whole else "", f"{numerator}/{denominator}" if numerator else ""]
    return f"{before}{' '.join(parts).strip() or 0}{after}"
