"""Tells language from what a wrong encoding or a bad OCR run makes of it. It knows scripts, but no dictionary."""

import re
import unicodedata
from collections import Counter
from itertools import pairwise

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
_MEANINGLESS = re.compile("[\x00-\x1f\x7f-\x9f\ue000-\uf8ff\U000f0000-\U0010ffff]")
_ACCENTED = re.compile("[\xa1-\u036f]")
_CODE_PAGE_RUN = re.compile("[\xa1-\xff]{4,}")  # no language has so many of Latin-1's accents in a row
_TWICE_ENCODED = re.compile("[ÂÃÐÑ][\x80-\xbf\u0152-\u0192\u2013-\u2122]")
_IDEOGRAPH = re.compile("[\u3400-\u9fff]")
_KANA = re.compile("[\u3041-\u30ff]")
_EAST_ASIAN = re.compile("[\u3000-\u9fff\uac00-\ud7af\uff00-\uffef]+")
_SIGN = re.compile(r"[!-+/:-@\[-^`{-~]")
_ASCII_WORD = re.compile("[A-Za-z]{3,}")
_WORD = re.compile(r"[^\W\d_]{2,}")
_NUMBER = re.compile(r"[\d.,:/%$€£+–-]*\d[\d.,:/%$€£+–-]*[A-Za-z]{0,3}")
_JOINTS = re.compile(r"[-'’./&@]")
_VOWEL = re.compile("[aeiouy]", re.IGNORECASE)


def is_garbled(sample: bytes) -> bool:
    """Whether this UTF-8 looks like glyphs that were mapped to the wrong characters."""
    telling = sample.translate(None, _NEUTRAL)
    if len(telling.translate(None, COMMON_LETTERS)) <= (1 - LEAST_COMMON_SHARE) * len(telling):
        return False  # nearly every page in Latin script ends here
    count = len(telling.decode(errors="ignore"))
    text = sample.decode(errors="ignore")
    if count < FEWEST_CHARACTERS:
        return _is_short_code_page(text, count)
    if _is_cipher(text, count) or _is_sign_soup(text, count):
        return True
    return not text.isascii() and (
        len(_MEANINGLESS.findall(text)) > MOST_MEANINGLESS_SHARE * count
        or len(_TWICE_ENCODED.findall(text)) > MOST_MEANINGLESS_SHARE * count
        or _is_all_accents(text, count)
        or _has_rare_ideographs(text, count)
        or _mixes_scripts(text)
    )


def _is_cipher(text: str, count: int) -> bool:
    """Each letter stands for another: "7KH TXLFN EURZQ"."""
    letters = "".join(_ASCII_WORD.findall(text)).encode()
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
    """Glyphs are numbered as they first appear, from "!" on."""
    signs = _SIGN.findall(text)
    characters = max(count, len(text) - text.count(" ") - text.count("."))
    if len(signs) <= MOST_SIGN_SHARE * characters or len(set(signs)) < FEWEST_SIGN_KINDS:
        return False
    return sum(map(str.islower, text)) < LEAST_CODE_LETTERS * characters


def _is_all_accents(text: str, count: int) -> bool:
    """Another script, or glyph numbers, read as Latin: "Ïðèâåò", "ĂŶĚ ƚŚĞ"."""
    accented = _ACCENTED.findall(text)
    return len(accented) > MOST_ACCENTED_SHARE * count and len(set(accented)) >= FEWEST_SIGN_KINDS


def _is_short_code_page(text: str, count: int) -> bool:
    """A title in another script, read as Latin-1: "Ââåäåíèå"."""
    accented = _ACCENTED.findall(text)
    if count < FEWEST_CODE_PAGE_CHARACTERS or len(accented) <= MOST_ACCENTED_SHARE * count:
        return False
    return any(len(set(filter(str.isalpha, run))) > 2 for run in _CODE_PAGE_RUN.findall(text))


def _has_rare_ideographs(text: str, count: int) -> bool:
    if _KANA.search(text):
        return False
    ideographs = "".join(_IDEOGRAPH.findall(text))
    return len(ideographs) > count / 2 and all(
        len(ideographs.encode(charset, "ignore")) / 2 < LEAST_EVERYDAY_IDEOGRAPHS * len(ideographs)
        for charset in ("gb2312", "big5", "shift_jis")
    )


def _mixes_scripts(text: str) -> bool:
    words = _WORD.findall(_EAST_ASIAN.sub(" ", text))
    script = {letter: unicodedata.name(letter, "").partition(" ")[0] for letter in set("".join(words))}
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
    if _NUMBER.fullmatch(token) or (not token.isascii() and any(c.isalpha() and c > "\u036f" for c in token)):
        return False
    if len(token) == 1:
        return token.isascii() and token.lower() not in "aeiouy&"
    parts = [part for part in _JOINTS.split(token) if part]
    return not parts or not all(map(_is_word, parts))


def _is_word(letters: str) -> bool:
    if letters.isdigit() or (letters.isupper() and letters.isalpha()):
        return True
    has_vowel = len(letters) <= 2 or not letters.isascii() or bool(_VOWEL.search(letters))
    return letters.isalpha() and (letters.islower() or letters.istitle()) and has_vowel
