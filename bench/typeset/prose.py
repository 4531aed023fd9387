"""Text with the surface of business prose, from the rules in `grammar/`."""

import re
from functools import cache
from pathlib import Path
from random import Random
from typing import TypeVar

T = TypeVar("T")
LANGUAGES = {"en": 80, "de": 5, "fr": 4, "es": 3, "ru": 3, "ja": 3, "ar": 2}
_SYMBOL = re.compile(r"\{(\w+)\}|<(\d+)-(\d+)>")
_SYLLABLE = re.compile(r"(?<=[^\W\d]{2}[aeiouаеиоу])(?=[bcdfglmnprstvвклмнрст][aeiouаеиоу][^\W\d])")


class Dice(Random):
    """A source of random choices."""

    def chance(self, probability: float) -> bool:
        return self.random() < probability

    def pick(self, *options: T) -> T:
        return self.choice(options)

    def weighted(self, weights: dict[T, float]) -> T:
        return self.choices(list(weights), list(weights.values()))[0]


@cache
def _rules(language: str) -> dict[str, list[str]]:
    rules = {}
    for name in ["en"] if language == "en" else ["en", "foreign", language]:
        for line in (Path(__file__).parent / "grammar" / f"{name}.txt").read_text(encoding="utf-8").splitlines():
            if not line.startswith("#"):
                symbol, alternatives = line.split(": ", 1)
                rules[symbol] = alternatives.split("|")
    return rules


def capitalize(text: str) -> str:
    return text[:1].upper() + text[1:]


def title_case(text: str) -> str:
    return " ".join(capitalize(word) if len(word) > 3 else word for word in text.split(" "))


def hyphenate(text: str) -> str:
    """Adds soft hyphens, which every producer honours without a dictionary."""
    return _SYLLABLE.sub("\xad", text)


class Prose:
    def __init__(self, dice: Dice, language: str) -> None:
        self.dice, self.language, self.rules = dice, language, _rules(language)

    def __call__(self, symbol: str) -> str:
        text = _SYMBOL.sub(self._expand, self.dice.choice(self.rules[symbol.lower()]))
        return capitalize(text) if symbol[0].isupper() else text

    def _expand(self, match: re.Match[str]) -> str:
        return self(match[1]) if match[1] else str(self.dice.randint(int(match[2]), int(match[3])))

    def sentences(self, count: int) -> str:
        return ("" if self.language == "ja" else " ").join(self("sentence") for _ in range(count))

    def short(self, symbol: str, length: float) -> str:
        """An expansion of at most `length` characters, or the shortest of a few."""
        tried = []
        for _ in range(12):
            tried.append(self(symbol))
            if len(tried[-1]) * (2 if self.language == "ja" else 1) <= length:
                break
        return min(tried, key=len)
