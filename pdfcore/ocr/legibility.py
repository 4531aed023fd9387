"""Tells language from what a wrong encoding or a bad OCR run makes of it. It knows scripts, but no dictionary."""

import re
import unicodedata
from collections import Counter
from functools import lru_cache
from itertools import pairwise

from pdfcore._native._objects import count_byte_kinds

# These are over half of the letters of any language in Latin script, and 38% of an alphabet picked at random.
COMMON_LETTERS = b"aeilnorstuAEILNORSTU"
LEAST_COMMON_SHARE = 0.5
MOST_CIPHER_VOWELS = 0.27  # languages have 33% or more
FEWEST_CHARACTERS = 30  # fewer prove nothing,
FEWEST_CODE_PAGE_CHARACTERS = 8  # unless they are a word of nothing but accents
FEWEST_CIPHER_LETTERS = 80  # frequencies need more
FEWEST_CIPHER_KINDS = 15  # hexadecimal and DNA use fewer letters
# The chance that two letters are equal. A cipher keeps its language's; Base64 has less, and "XXXX" far more.
LEAST_COINCIDENCE, MOST_COINCIDENCE = 0.045, 0.12
MOST_ACCENTED_SHARE = 0.65  # Vietnamese, the richest in accents, has about 30%
MOST_MEANINGLESS_SHARE = 0.3
MOST_SIGN_SHARE = 0.45
LEAST_CODE_LETTERS = 0.2  # source code may be mostly signs too, but has small letters between them
FEWEST_SIGN_KINDS = 10  # rules and leaders repeat a few
LEAST_EVERYDAY_IDEOGRAPHS = 0.8  # in one national character set; the largest holds 62% of those picked at random
FEWEST_MIXED_SCRIPTS = 4
MOST_SCRIPT_CHANGES = 0.25  # between neighbouring letters
MOST_NOISE_SHARE = 0.4  # of the tokens in an OCR layer
FEWEST_TOKENS = 8

_NEUTRAL = b" 0123456789.,-_"

# Nearly every page in Latin script scores 0 or more, and then `is_garbled` need not see it. 255 is a signed -1.
LATIN_SCORES = bytes(1 if byte in COMMON_LETTERS else 0 if byte in _NEUTRAL else 255 for byte in range(256))


# The kinds of the bytes of UTF-8, in the order that `is_garbled` unpacks them. A byte is of the last kind that has it.
_KINDS = (
    range(256),  # none of the others
    range(0x21, 0x7F),  # signs
    [*range(0x41, 0x5B), *range(0x61, 0x7B)],  # the rarer letters
    COMMON_LETTERS,
    _NEUTRAL,
    [*range(0x20), 0x7F, 0xEE, 0xEF, 0xF3, 0xF4],  # controls, and the first bytes of private characters
    range(0xC2, 0xCE),  # the first bytes of accented Latin letters
    range(0xCE, 0xE2),  # of other alphabets
    range(0xE3, 0xEA),  # of ideographs
)
_KIND_OF_BYTE = bytes({byte: kind for kind, members in enumerate(_KINDS) for byte in members}.values())

# Few documents need these patterns, so `re` compiles each on first use.
_MEANINGLESS = "[\x00-\x1f\x7f-\x9f\ue000-\uf8ff\U000f0000-\U0010ffff]"
_ACCENTED = "[\xa1-\u036f]"
_CODE_PAGE_RUN = "[\xa1-\xff]{4,}"  # no language has so many of Latin-1's accents in a row
_TWICE_ENCODED = "[ÂÃÐÑ][\x80-\xbf\u0152-\u0192\u2013-\u2122]"
_IDEOGRAPH = "[\u3400-\u9fff]"
_KANA = "[\u3041-\u30ff]"
_EAST_ASIAN = "[\u3000-\u9fff\uac00-\ud7af\uff00-\uffef]+"
_SIGN = r"[!-+/:-@\[-^`{-~]"
_ASCII_WORD = "[A-Za-z]{3,}"
_WORD = r"[^\W\d_]{2,}"
_NUMBER = r"[\d.,:/%$€£+–-]*\d[\d.,:/%$€£+–-]*[A-Za-z]{0,3}"
_JOINTS = r"[-'’./&@]"
_VOWEL = "(?i)[aeiouy]"


def is_garbled(sample: bytes) -> bool:
    """Whether this UTF-8 looks like glyphs that were mapped to the wrong characters.

    Each test runs only if the sample has enough of the bytes that it needs, which are far quicker to count.
    """
    _, signs, rarer, common, neutral, private, accents, alphabets, ideographs = count_byte_kinds(
        sample, _KIND_OF_BYTE, len(_KINDS)
    )
    if common >= LEAST_COMMON_SHARE * (len(sample) - neutral):
        return False
    text = sample.decode(errors="ignore")
    count = len(text) - neutral
    if count < FEWEST_CHARACTERS:
        return accents > 0 and _is_short_code_page(text, count)
    return (
        (common + rarer >= max(FEWEST_CIPHER_LETTERS, count / 2) and _is_cipher(text, count))
        or (signs > MOST_SIGN_SHARE * count and _is_sign_soup(text, count))
        or (accents + private > MOST_MEANINGLESS_SHARE * count and _is_meaningless(text, count))
        or (accents > MOST_ACCENTED_SHARE * count and _is_all_accents(text, count))
        or (ideographs > count / 2 and _has_rare_ideographs(text, count))
        or (accents + alphabets >= FEWEST_MIXED_SCRIPTS - 1 and _mixes_scripts(text))
    )


def _is_meaningless(text: str, count: int) -> bool:
    """Whether much of the text is control and private characters, or UTF-8 that was read as Latin-1."""
    found = max(len(re.findall(pattern, text)) for pattern in (_MEANINGLESS, _TWICE_ENCODED))
    return not text.isascii() and found > MOST_MEANINGLESS_SHARE * count


def _is_cipher(text: str, count: int) -> bool:
    """Whether each letter stands for another, as in "7KH TXLFN EURZQ"."""
    letters = "".join(re.findall(_ASCII_WORD, text)).encode()
    total = len(letters)
    if total < max(FEWEST_CIPHER_LETTERS, count / 2):
        return False
    if total - len(letters.translate(None, COMMON_LETTERS)) >= LEAST_COMMON_SHARE * total:
        return False
    if total - len(letters.translate(None, b"aeiouAEIOU")) > MOST_CIPHER_VOWELS * total:
        return False
    kinds = Counter(letters).values()
    coincidence = sum(n * (n - 1) for n in kinds) / total**2
    return len(kinds) >= FEWEST_CIPHER_KINDS and LEAST_COINCIDENCE < coincidence < MOST_COINCIDENCE


def _is_sign_soup(text: str, count: int) -> bool:
    """Whether the text is mostly signs. That is what glyphs give which are numbered as they appear, from "!" on."""
    signs = re.findall(_SIGN, text)
    characters = max(count, len(text) - text.count(" ") - text.count("."))
    if len(signs) <= MOST_SIGN_SHARE * characters or len(set(signs)) < FEWEST_SIGN_KINDS:
        return False
    return sum(map(str.islower, text)) < LEAST_CODE_LETTERS * characters


def _is_all_accents(text: str, count: int) -> bool:
    """Whether another script, or glyph numbers, were read as Latin: "Ïðèâåò", "ĂŶĚ ƚŚĞ"."""
    accented = re.findall(_ACCENTED, text)
    return len(accented) > MOST_ACCENTED_SHARE * count and len(set(accented)) >= FEWEST_SIGN_KINDS


def _is_short_code_page(text: str, count: int) -> bool:
    """Whether a title in another script was read as Latin-1: "Ââåäåíèå"."""
    accented = re.findall(_ACCENTED, text)
    if count < FEWEST_CODE_PAGE_CHARACTERS or len(accented) <= MOST_ACCENTED_SHARE * count:
        return False
    return any(len(set(filter(str.isalpha, run))) > 2 for run in re.findall(_CODE_PAGE_RUN, text))


def _has_rare_ideographs(text: str, count: int) -> bool:
    if re.search(_KANA, text):
        return False
    ideographs = "".join(re.findall(_IDEOGRAPH, text))
    return len(ideographs) > count / 2 and all(
        len(ideographs.encode(charset, "ignore")) / 2 < LEAST_EVERYDAY_IDEOGRAPHS * len(ideographs)
        for charset in ("gb2312", "big5", "shift_jis")
    )


@lru_cache(maxsize=4096)
def _script(letter: str) -> str:
    return unicodedata.name(letter, "").partition(" ")[0]


def _mixes_scripts(text: str) -> bool:
    """Whether letters of many scripts alternate inside words."""
    others = {letter for letter in set(text) if ("\x7f" < letter < "\u3000" or letter > "\ud7af") and letter.isalpha()}
    if len(set(map(_script, others)) | {"LATIN"}) < FEWEST_MIXED_SCRIPTS:
        return False
    words = re.findall(_WORD, re.sub(_EAST_ASIAN, " ", text))
    script = {letter: _script(letter) for letter in set("".join(words))}
    if len(set(script.values())) < FEWEST_MIXED_SCRIPTS:
        return False
    changes = [script[first] != script[second] for word in words for first, second in pairwise(word)]
    return len(changes) >= FEWEST_CHARACTERS and sum(changes) > MOST_SCRIPT_CHANGES * len(changes)


def is_noise(sample: bytes) -> bool:
    """Whether this UTF-8 looks like what OCR makes of a page that it cannot read."""
    tokens = sample.decode(errors="ignore").split()
    return len(tokens) >= FEWEST_TOKENS and sum(map(_is_noise_token, tokens)) > MOST_NOISE_SHARE * len(tokens)


def _is_noise_token(token: str) -> bool:
    if not token.strip(".…$€£%•–-"):
        return False  # leaders, bullets and the signs in a table
    token = token.strip(".,;:!?()[]\"'“”‘’«»„*")
    if re.fullmatch(_NUMBER, token) or (not token.isascii() and any(c.isalpha() and c > "\u036f" for c in token)):
        return False
    if len(token) == 1:
        return token.isascii() and token.lower() not in "aeiouy&"
    parts = [part for part in re.split(_JOINTS, token) if part]
    return not parts or not all(map(_is_word, parts))


def _is_word(letters: str) -> bool:
    if letters.isdigit() or (letters.isupper() and letters.isalpha()):
        return True
    has_vowel = len(letters) <= 2 or not letters.isascii() or bool(re.search(_VOWEL, letters))
    return letters.isalpha() and (letters.islower() or letters.istitle()) and has_vowel
