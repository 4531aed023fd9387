"""Takes control characters out of text, as the engine does for a PDF. Printed, they would steer a terminal."""

from pdfcore._patterns import LazyPattern

_CONTROL = r"[\x00-\x08\x0b-\x1f\x7f-\x9f]"
_ANY = LazyPattern(_CONTROL)
_UNSEEN = LazyPattern(r"\0|\x1b\[[0-9;]*+m")  # padding, and the colours of a log
_LINE_END = LazyPattern(r"\r\n?|[\x0b\x0c\x1c-\x1e\x85]")  # those of `str.splitlines`
_SEPARATOR = LazyPattern(rf"\x1f|(?<=\d){_CONTROL}++(?=\d)")  # two numbers must not become one
# In a text these are nearly always Windows-1252 that some program took for Latin-1, and HTML reads them so too.
_AS_WINDOWS = {code: sign for code in range(0x80, 0xA0) if (sign := bytes([code]).decode("cp1252", "ignore"))}


def without_controls(text: str) -> str:
    """The text with no controls but tab and newline. Those that end a line or part fields become white space."""
    if text.isprintable() or not _ANY.search(text):
        return text
    text = _LINE_END.sub("\n", _UNSEEN.sub("", text)).translate(_AS_WINDOWS)
    return _ANY.sub("", _SEPARATOR.sub(" ", text))
