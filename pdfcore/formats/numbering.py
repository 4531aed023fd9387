"""The markers of numbered lists."""

from string import ascii_lowercase

BULLET = "•"
_ROMAN = {"m": 1000, "cm": 900, "d": 500, "cd": 400, "c": 100, "xc": 90, "l": 50, "xl": 40}
_ROMAN |= {"x": 10, "ix": 9, "v": 5, "iv": 4, "i": 1}
_NOTE_SIGNS = "*†‡§"
_LARGEST_SPELLED = 3999  # Roman numerals end here


def spell(number: int, style: str) -> str:
    """Spells a number in one of Word's numbering styles. The styles of other scripts give digits.

    After z, "lowerLetter" goes on with aa, bb, as Word does, and "lowerAlpha" with aa, ab, as HTML does.
    """
    if style == "none":
        return ""
    if style == "decimalZero":
        return f"{number:02}"
    if not 0 < number <= _LARGEST_SPELLED or not style.endswith(("Letter", "Alpha", "Roman", "chicago")):
        return str(number)
    text = ""
    if style.endswith(("Letter", "chicago")):
        signs = _NOTE_SIGNS if style == "chicago" else ascii_lowercase
        repeats, sign = divmod(number - 1, len(signs))
        text = signs[sign] * (repeats + 1)
    elif style.endswith("Alpha"):
        while number:
            number, letter = divmod(number - 1, len(ascii_lowercase))
            text = ascii_lowercase[letter] + text
    else:
        for letters, worth in _ROMAN.items():
            count, number = divmod(number, worth)
            text += letters * count
    return text.upper() if style.startswith("upper") else text
