"""Chinese system fonts that are labelled as Latin, and ToUnicode maps that build on a collection's."""

import pytest
from fonts import cmap, composite_font, embedded, simple_font, text_of, to_unicode, truetype_program, widths_of
from pdfs import Pdf

import pdfcore

WIN_ANSI = "/Encoding /WinAnsiEncoding"


def system_font(name: str = "SimSun", entries: str = WIN_ANSI) -> str:
    return f"<< /Type /Font /Subtype /TrueType /BaseFont /{name} {entries} >>"


def escaped(name: bytes) -> str:
    return "".join(f"#{byte:02X}" for byte in name)


@pytest.mark.parametrize(
    "name",
    [
        "SimSun",
        "SimHei,Bold",
        "KaiTi_GB2312",
        "FangSong",
        "MicrosoftYaHei",
        escaped("宋体".encode("gbk")),
        escaped("黑体".encode()),
    ],
)
def test_gbk_in_a_chinese_system_font_reads_as_chinese(name: str) -> None:
    assert text_of(system_font(name), "年度报告".encode("gbk")) == "年度报告"


@pytest.mark.parametrize(
    "text", ["中", "2024年3月5日", "型号ABC-12，共计￥1,250.50元。", "朱镕基", "镕", "A股", "《合同》"]
)
def test_gbk_may_be_short_rare_or_mixed_with_ascii(text: str) -> None:
    assert text_of(system_font(), text.encode("gbk")) == text


@pytest.mark.parametrize("text", ["Plain", "café", "Müller", "informação", "Größe", "“quoted”", "25°C", "ÉTÉ", "©2024"])
def test_latin_in_a_chinese_system_font_stays_latin(text: str) -> None:
    assert text_of(system_font(), text.encode("cp1252")) == text


def test_other_fonts_never_read_as_gbk() -> None:
    codes = "中文".encode("gbk")
    pdf = Pdf()
    program = embedded(pdf, "FontFile2", truetype_program(["A"]), flags=32)
    assert text_of(system_font("Arial"), codes) == "ÖÐÎÄ"
    assert text_of(simple_font(f"{WIN_ANSI} {program}", "SimSun", "TrueType"), codes, pdf) == "ÖÐÎÄ"


def test_an_ideograph_in_gbk_is_one_em_wide() -> None:
    font = simple_font(WIN_ANSI, "SimSun", "TrueType")
    assert widths_of(font, "中A".encode("gbk"))[0] == pytest.approx(2 * widths_of(font, b"A")[0])


def test_kerned_gbk_reads_as_one_text() -> None:
    pdf = Pdf()
    strings = " -20 ".join(f"<{character.encode('gbk').hex()}>" for character in "第1季度")
    pdf.page(f"BT /C 12 Tf 72 700 Td [{strings}] TJ ET", fonts={"C": system_font()})
    assert pdfcore.to_text(pdf.save()) == "第1季度"


def test_to_unicode_may_build_on_the_map_of_a_collection() -> None:
    pdf = Pdf()
    entries = to_unicode(pdf, "/Adobe-Japan1-UCS2 usecmap 1 beginbfchar <0001> <0041> endbfchar")
    assert text_of(composite_font(entries=entries), bytes.fromhex("0cd40e8a0001"), pdf) == "日本A"


def test_to_unicode_may_name_that_map_in_its_dictionary() -> None:
    pdf = Pdf()
    reference = pdf.add(cmap("", "/UseCMap /Adobe-Japan1-UCS2"))
    assert text_of(composite_font(entries=f"/ToUnicode {reference}"), bytes.fromhex("0cd40e8a"), pdf) == "日本"
