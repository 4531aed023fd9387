"""What ``sort=True`` does to words and plain text: it reads straight across the page."""

from typing import Any

Word = tuple[Any, ...]

_SAME_LINE = 3  # points between two words' tops or between their bottoms; PyMuPDF's documented tolerance
_MOST_BLANK_LINES = 5


def lines_across(words: list[Word]) -> list[list[Word]]:
    """The words in lines from the top, each from the left."""
    lines: list[list[Word]] = []
    top = bottom = 0.0
    for word in sorted(words, key=lambda word: (word[3], word[0])):
        if lines and (abs(word[1] - top) <= _SAME_LINE or word[3] - bottom <= _SAME_LINE):
            lines[-1].append(word)
            top = min(top, word[1])
        else:
            lines.append([word])
            top = word[1]
        bottom = word[3]
    return [sorted(line) for line in lines]


def text_across(words: list[Word]) -> str:
    """The lines with spaces and blank lines in proportion to the gaps, and no newline at the end."""
    parts: list[str] = []
    margin = min((word[0] for word in words), default=0)
    last_bottom = None
    for line in lines_across(words):
        top, bottom = min(word[1] for word in line), max(word[3] for word in line)
        if last_bottom is not None:
            blank_lines = round((top - last_bottom) / (bottom - top)) if bottom > top else 0
            parts.append("\n" * (1 + min(max(blank_lines, 0), _MOST_BLANK_LINES)))
        last_bottom, right = bottom, margin
        for index, (x0, _, x1, _, text, *_) in enumerate(line):
            # A letter counts as a point wide at least, or tiny text would give lines of any length.
            spaces = round((x0 - right) / max((x1 - x0) / len(text), 1))
            parts += " " * max(spaces, index > 0), text
            right = max(right, x1)
    return "".join(parts)
