"""What a search looks for."""

from collections.abc import Callable, Iterator

from pdfcore.search.folding import Folded
from pdfcore.search.match import Match
from pdfcore.search.phrase import Expression, Phrase, read_phrase

Reading = Phrase | Expression

_MARKDOWN_SIGNS = frozenset("\\$<>&|#-*`[]~")


class Query:
    """The readings of the text to find, with the matches of each so far.

    The text is read as it is typed, and as Markdown. The second reading counts only if the first is found nowhere, so
    that "5*" does not find every 5 of a document that has a "5*".
    """

    def __init__(
        self, text: str, regex: bool, case: bool, formula_text: Callable[[str], str | None] | None = None
    ) -> None:
        if not isinstance(text, str):
            raise TypeError(f"the text to find must be a string, not {text!r}")
        self._case = case
        self.length = len(text)
        readings: list[Reading] = [Expression(text, case) if regex else read_phrase(text, case)]
        if not regex and not _MARKDOWN_SIGNS.isdisjoint(text):
            from pdfcore.search.unmarking import without_marks

            if (plain := without_marks(text, formula_text)) != text:
                readings.append(read_phrase(plain, case))
        self._found: list[tuple[Reading, list[Match]]] = [(reading, []) for reading in readings]

    def fold(self, text: str) -> Folded:
        return Folded(text, self._case)

    def readings(self) -> Iterator[tuple[Reading, list[Match]]]:
        """Yields each reading that still counts, with the list to which its matches are added."""
        for reading, matches in self._found:
            yield reading, matches
            if matches:
                return

    @property
    def matches(self) -> list[Match]:
        return next((matches for _, matches in self._found if matches), [])
