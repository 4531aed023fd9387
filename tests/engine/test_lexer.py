"""Strings, names and numbers mean the same however they are spelled."""

import random

import pytest
from files import pages_showing
from pdfs import HELVETICA, one_page, show

import pdfcore

ESCAPES = dict(zip(b"\n\r\t\b\f()\\", "nrtbf()\\", strict=True))


def spell_literal(data, rng):
    def spell(byte):
        plain = f"\\{ESCAPES[byte]}" if byte in ESCAPES else chr(byte)
        return rng.choice([plain, plain, f"\\{byte:03o}", f"\\\r\n{plain}", f"\\\n{plain}"])

    return f"({''.join(map(spell, data))})"


def spell_hex(data, rng):
    digits = (rng.choice([digit, digit.upper()]) + rng.choice(["", "", " ", "\n"]) for digit in data.hex())
    return f"<{''.join(digits)}>"


def spell_name(data, rng):
    return "".join(chr(byte) if chr(byte).isalnum() and rng.random() < 0.5 else f"#{byte:02X}" for byte in data)


def title_of(source):
    pdf = pages_showing("")
    with pdfcore.open(pdf.save(trailer=f"/Info {pdf.add(f'<< /Title {source} >>')}")) as doc:
        return doc.metadata["title"]


def width_of(source):
    with pdfcore.open(one_page("", entries=f"/MediaBox [0 0 {source} 100]")) as doc:
        return doc[0].width


@pytest.mark.parametrize("spell", [spell_literal, spell_hex])
def test_strings_round_trip(spell):
    rng = random.Random(0)
    for _ in range(100):
        text = "".join(chr(rng.randrange(0x4E00, 0x9F00)) for _ in range(rng.randrange(1, 60)))
        assert title_of(spell(b"\xfe\xff" + text.encode("utf-16-be"), rng)) == text


@pytest.mark.parametrize(
    ("source", "text"),
    [("(a(b(c))d)", "a(b(c))d"), (r"(\101\61x\0611)", "A1x11"), (r"(\q%/<)", "q%/<"), ("<41 5>", "AP")],
)
def test_odd_strings(source, text):
    assert title_of(source) == text


def test_names_round_trip():
    rng = random.Random(0)
    for _ in range(100):
        name = bytes(rng.randrange(1, 256) for _ in range(rng.randrange(3, 30)))
        fonts = {spell_name(name, rng): HELVETICA.replace("Helvetica", "Times-Roman")}
        with pdfcore.open(one_page(show("A", font=spell_name(name, rng)), fonts=fonts)) as doc:
            assert doc[0].chars[0].font_name == "Times-Roman"


def test_numbers_round_trip():
    rng = random.Random(0)
    for _ in range(200):
        digits = f"{rng.uniform(1, 10 ** rng.randrange(1, 7)):.{rng.randrange(9)}f}"
        assert width_of(rng.choice(["", "+", "-", "00"]) + digits) == pytest.approx(float(digits), abs=1e-3)


@pytest.mark.parametrize(
    ("source", "value"),
    [("5.", 5), (".5", 0.5), ("--5", 5), ("7-2", 7), ("1.25.3", 1.25), ("2." + "0" * 400, 2), ("3%4\n", 3)],
)
def test_odd_numbers(source, value):
    assert width_of(source) == value
