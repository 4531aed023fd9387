"""Keeps runs that only their style tells apart from fusing in plain text.

The rules are those that csrc/text/scripts.c has for a PDF.
"""

from pdfcore._patterns import LazyPattern
from pdfcore.runs import SCRIPT_SIGNS, SUBSCRIPTS, SUPERSCRIPTS, Run

_MINUSES = "−–"
_RAISE, _LOWER = (
    str.maketrans(SCRIPT_SIGNS + _MINUSES, forms + forms[SCRIPT_SIGNS.index("-")] * len(_MINUSES))
    for forms in (SUPERSCRIPTS, SUBSCRIPTS)
)
_FIGURES = "0123456789" + SUPERSCRIPTS[:10] + SUBSCRIPTS[:10]
_NUMBER_END = LazyPattern(rf"[{_FIGURES}](?:[.,:;)\]‰]| ?%){{0,3}}\Z")
_LONGEST_NUMBER_END = 7  # characters that the pattern can match
_SIGN = rf"[-+=(),.*†‡{_MINUSES}]"
# A mark or an exponent, which goes on over a space only after a comma. It is matched backwards too.
_SCRIPT = LazyPattern(rf"{_SIGN}*[0-9](?:[0-9]|{_SIGN}|(?<=,) )*")


def kept_apart(runs: tuple[Run, ...]) -> tuple[Run, ...]:
    """Writes raised and lowered digits that touch a number as Unicode's, and parts a struck value from a live one."""
    parted: list[Run] = []
    before = ""  # the end of the text so far
    for index, run in enumerate(runs):
        if run.superscript or run.subscript:
            run = _with_script_forms(run, before, parted[-1] if parted else None, runs[index + 1 : index + 2])
        elif parted and parted[-1].strikeout != run.strikeout and _are_two_values(before[-1], run.text[0]):
            parted.append(Run(" "))
        parted.append(run)
        before = (before + run.text[-_LONGEST_NUMBER_END:])[-_LONGEST_NUMBER_END:]
    return tuple(parted)


def _with_script_forms(run: Run, before: str, previous: Run | None, following: tuple[Run, ...]) -> Run:
    text = run.text
    forms = _RAISE if run.superscript else _LOWER
    # A script that changes its font halfway is converted only if its start was.
    goes_on = previous is not None and (previous.superscript, previous.subscript) == (run.superscript, run.subscript)
    if goes_on:
        is_after_number = before.rstrip(", ")[-1:] in set(SUPERSCRIPTS + SUBSCRIPTS)
    else:
        is_fraction = run.subscript and before[-2:-1] in set(SUPERSCRIPTS) and before[-1] in "/⁄"
        is_after_number = is_fraction or _NUMBER_END.search(before) is not None
    if is_after_number and (found := _SCRIPT.match(text)):
        text = found[0].translate(forms) + text[found.end() :]
    for after in following:
        is_other_level = (after.superscript, after.subscript) != (run.superscript, run.subscript)
        if is_other_level and after.text[0] in _FIGURES and (found := _SCRIPT.match(text[::-1])):
            text = text[: -found.end()] + text[-found.end() :].translate(forms)
    return run._replace(text=text)


def _are_two_values(last: str, first: str) -> bool:
    """Whether a struck and a live text that meet in these characters are two values, and not parts of one word."""
    if last.isspace() or not (first.isalnum() or first in "$€£¥"):
        return False
    if last.isalpha() and first.isalpha():
        return last.islower() and first.isupper()
    return last.isalnum() or last in "%$€£¥"
