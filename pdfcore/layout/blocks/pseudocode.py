"""Finds algorithms that are set in the fonts of the text, and writes them with their lines and indentation."""

from collections.abc import Sequence

from pdfcore._native._objects import PageData, lines_with
from pdfcore._patterns import LazyPattern
from pdfcore.layout.lines import CODE, ENDS_KEYWORD, FLOAT, Line
from pdfcore.records import Word

WIDEST_STEP = 1.75  # ems between the baselines of two statements
PROSE_STEP = 1.4  # the same beside a line of `PROSE_WORDS` words, which may be the text around the algorithm
PROSE_WORDS = 10
SPACE_WIDTH = 0.5  # ems of indentation for each space
SAME_SIZE = 0.15  # of the size
DEEPEST_INDENT = 60  # spaces
FEWEST_CONTROLS = 2  # lines that open or close a loop or a branch; one is enough under the title of an algorithm

_NUMBER = LazyPattern(r"\d{1,3}[:.]?(?= |$)")
_CONTROL = LazyPattern(
    r"(?i)(?:\d{1,3}[:.]? )?(?:(?:for|foreach|forall|while) .* do|(?:else ?)?if .* then|repeat|else"
    r"|end(?: ?(?:for|while|if|function|procedure))?|until .*)$"
)
_LAST_STATEMENT = LazyPattern(r"(?:\d{1,3}[:.]? )?(?:return|end)\b")  # under the foot of a loop's vertical line
_TITLE = LazyPattern(r"(?i)(?:algorithm|procedure|algorithme|algorithmus|algoritmo) \d")


def _goes_on(above: Line, line: Line) -> bool:
    is_alike = abs(line.size - above.size) < SAME_SIZE * line.size and not (line.flags | above.flags) & FLOAT
    step = (line.baseline - above.baseline) / line.size
    if _LAST_STATEMENT.match(line.text):
        return is_alike and step < 2 * WIDEST_STEP
    is_prose = any([one.text.count(" ") >= PROSE_WORDS and not _NUMBER.match(one.text) for one in (above, line)])
    return is_alike and step < (PROSE_STEP if is_prose else WIDEST_STEP)


def find_pseudocode(lines: list[Line]) -> dict[int, int]:
    """Returns the end of each algorithm among a column's lines, by its start."""
    found: dict[int, int] = {}
    end = 0
    for index in lines_with(lines, ENDS_KEYWORD):
        if index < end or lines[index].flags & CODE or not _CONTROL.match(lines[index].text):
            continue
        start, least, end = index, end, index + 1
        while start > least and _goes_on(lines[start - 1], lines[start]) and not _TITLE.match(lines[start - 1].text):
            start -= 1
        while end < len(lines) and _goes_on(lines[end - 1], lines[end]) and not _TITLE.match(lines[end].text):
            end += 1
        controls = sum([bool(_CONTROL.match(line.text)) for line in lines[start:end]])
        if end - start > 1 and controls + bool(start and _TITLE.match(lines[start - 1].text)) >= FEWEST_CONTROLS:
            found[start] = end
    return found


def pseudocode_text(data: PageData, flow: list[int], lines: Sequence[Line]) -> str:
    """Writes the lines, each with its number if it has one. `flow` is that of their column."""
    rows = []
    for line in lines:
        found = _NUMBER.match(line.text)
        words = data.words(flow[line.start : line.end], Word) if found else []
        left = words[1].bbox.x0 if len(words) > 1 else line.left
        rows.append((found[0], left, line.text[found.end() + 1 :]) if found else ("", left, line.text))
    width = max([len(number) for number, _, _ in rows])
    origin = min([left for number, left, text in rows if text and (number or not width)], default=0)
    written = []
    for (number, left, text), line in zip(rows, lines, strict=True):
        indent = " " * min(round((left - origin) / (SPACE_WIDTH * line.size)), DEEPEST_INDENT)
        has_column = width and (number or left > origin - line.size / 2)
        written.append((f"{number:>{width}} {indent}{text}" if has_column else indent + text).rstrip())
    return "\n".join(written)
