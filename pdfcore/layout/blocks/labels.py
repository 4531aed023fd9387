"""The labels that start a caption, such as "Figure 2"."""

import re

_CAPTION = re.compile(
    r"(?i:fig(?:ure|ura)?|tab(?:le|elle|leau|la)?|abb(?:ildung)?|diagram|chart|graph|exhibit|listing|plate|photo|図|表|图"
    r"|рис(?:унок)?|таблица)\.? ?(?:[A-Z]\.?)?(?:\d+(?:[-.–]\d+)*(?:[a-z](?:[-–][a-z])?)?|[IVX]+)"
    r"(?:[.:：]\s|[.:：]?$| [^a-z])|(?:Table|Figure): "
)
_INITIALS = frozenset("FTADCGELP図表图РТ")


def has_caption_label(text: str) -> bool:
    return text[:1] in _INITIALS and _CAPTION.match(text) is not None
