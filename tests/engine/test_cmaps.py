"""ToUnicode maps, embedded and predefined CMaps, and the metrics of composite fonts."""

import pytest
from fonts import UNKNOWN, cmap, composite_font, page_showing, simple_font, text_of, to_unicode, widths_of
from hypothesis import given, settings
from hypothesis import strategies as st
from pdfs import Pdf

import pdfcore

MIXED_LENGTHS = "3 begincodespacerange <00> <7F> <8000> <8FFF> <900000> <9FFFFF> endcodespacerange"


def mapped_text(body, codes):
    pdf = Pdf()
    return text_of(composite_font(entries=to_unicode(pdf, body)), codes, pdf)


@pytest.mark.parametrize(
    ("body", "text"),
    [
        ("2 beginbfchar <0001> <0041> <0002> <00660069> endbfchar", "Afi"),
        ("1 beginbfrange <0001> <0002> <00FF> endbfrange", "ÿĀ"),
        ("1 beginbfrange <0001> <0002> [<0078> <00540068> <007A>] endbfrange", "xTh"),
        ("1 beginbfrange <0001> <0002> <00660069> endbfrange", "fifj"),
        ("1 beginbfrange <0001> <0002> <D835DC00> endbfrange", "𝐀𝐁"),
        ("2 beginbfchar <01> <41> <00000002> <01F600> endbfchar", "A😀"),
        ("2 beginbfchar <00 01><00 41>(\\000\\002)(\\000B)endbfchar", "AB"),
        ("2 beginbfchar <0001> /eacute <0002> <FEFF0042> endbfchar", "éB"),
        ("1 begincidrange <0001> <0002> 65 endcidrange", "AB"),
        ("9 beginbfchar <0001> <0041> 0 beginbfchar <0002> <0042>", "AB"),
        ("2 beginbfchar <0001> <FB03> <0002> <> endbfchar", "ffi"),
        ("2 beginbfchar <0001> <2F47> <0002> <FE11> endbfchar", "日、"),
        ("2 beginbfchar <0001> <0000> <0002> <FFFD> endbfchar", UNKNOWN * 2),
        ("2 beginbfchar <0001> <D800> <0002> <0007> endbfchar", UNKNOWN * 2),
        ("2 beginbfrange <0002> <0001> <0041> <0002> <0002> <0042> endbfrange", UNKNOWN + "B"),
        ("1 beginbfrange <00000000> <FFFFFFFF> <0040> endbfrange", "AB"),
    ],
)
def test_to_unicode_as_producers_write_it(body, text):
    assert mapped_text(body, "0001 0002") == text


def test_a_tab_is_a_space():
    assert mapped_text("2 beginbfchar <0001> <0041> <0002> <0009> endbfchar", "0001 0002 0001") == "A A"


def test_holes_in_to_unicode_fall_back_on_the_encoding():
    pdf = Pdf()
    mapped = to_unicode(pdf, "4 beginbfchar <0061> <0058> <62> <0000> <63> <FFFD> <0D> <000D> endbfchar")
    assert text_of(simple_font(f"{mapped} /Encoding << /Differences [13 /fl] >>"), b"abcd\r", pdf) == "Xbcdfl"


def test_to_unicode_that_names_identity():
    assert text_of(composite_font(entries="/ToUnicode /Identity-H"), "0416 0061") == "Жa"


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.integers(0, 39), st.integers(0, 15), st.integers(0x4E00, 0x9000)), max_size=20))
def test_of_overlapping_ranges_the_later_counts(ranges):
    expected = {first + offset: chr(target + offset) for first, more, target in ranges for offset in range(more + 1)}
    body = " ".join(f"<{first:04x}> <{first + more:04x}> <{target:04x}>" for first, more, target in ranges)
    text = mapped_text(f"{len(ranges)} beginbfrange {body} endbfrange", "".join(f"{code:04x}" for code in range(40)))
    assert text == "".join(expected.get(code, UNKNOWN) for code in range(40))


@pytest.mark.parametrize(
    ("name", "codec", "text"),
    [
        ("90ms-RKSJ-H", "cp932", "日本語Aｶﾅ"),
        ("90msp-RKSJ-V", "cp932", "縦書き、「あ」"),
        ("EUC-H", "euc_jp", "日本語abc"),
        ("UniJIS-UCS2-HW-H", "utf-16-be", "日本語abc"),
        ("UniJIS-UTF16-H", "utf-16-be", "𠮷野家"),
        ("UniJIS2004-UTF8-H", "utf-8", "aé日𠮷"),
        ("UniJIS-UTF32-H", "utf-32-be", "a日𠮷"),
        ("GB-EUC-H", "gb2312", "中文abc"),
        ("GBK-EUC-H", "gbk", "中文镕"),
        ("GBK2K-H", "gb18030", "中㐀a文"),
        ("UniGB-UCS2-H", "utf-16-be", "简体中文"),
        ("ETen-B5-H", "big5", "繁體abc"),
        ("HKscs-B5-H", "big5hkscs", "香港嘅"),
        ("KSC-EUC-H", "euc_kr", "한국어abc"),
        ("KSCms-UHC-H", "cp949", "똠방각하"),
        ("UniKS-UTF16-H", "utf-16-be", "한국어"),
    ],
)
def test_predefined_cmaps_agree_with_pythons_codecs(name, codec, text):
    assert text_of(composite_font(f"/{name}"), text.encode(codec)) == text


@pytest.mark.parametrize(
    ("ordering", "cid", "text"),
    [("Japan1", 843, "あ"), ("Japan1", 1125, "亜"), ("GB1", 940, "啊"), ("CNS1", 595, "一"), ("Korea1", 1086, "가")],
)
def test_cids_of_adobes_collections(ordering, cid, text):
    assert text_of(composite_font(ordering=ordering), f"{cid:04x} 0022 ffff") == text + "A" + UNKNOWN


@pytest.mark.parametrize(("name", "codec"), [("UniJIS-UTF16-H", "utf-16-be"), ("UniJIS-UTF8-H", "utf-8")])
def test_widths_go_by_cid(name, codec):
    font = composite_font(f"/{name}", descendant="/DW 900 /W [34 [700 650] 843 845 800]")
    assert widths_of(font, "ABあい亜".encode(codec)) == [700, 650, 800, 800, 900]


def test_a_private_code_takes_the_character_of_its_cid():
    assert text_of(composite_font("/UniCNS-UTF16-H"), "E687") == "𥕛"


def test_vertical_advances():
    font = composite_font(
        "/Identity-V", descendant="/DW2 [880 -900] /W2 [843 [-700 500 880] 845 845 -800 500 880]", ordering="Japan1"
    )
    tops = [char.bbox.y0 for char in page_showing(font, "034B 034D 034F 034F").chars]
    assert [top - tops[0] for top in tops] == pytest.approx([0, 7, 15, 24], abs=0.01)


def test_mixed_code_lengths():
    pdf = Pdf()
    body = f"{MIXED_LENGTHS} 2 begincidrange <41> <5A> 34 <8000> <80FF> 843 endcidrange"
    encoding = pdf.add(cmap(f"{body} 1 begincidchar <900001> 1125 endcidchar"))
    text = text_of(composite_font(encoding, ordering="Japan1"), "41 8002 900001 FF 42 900001 90", pdf)
    assert text == f"Aい亜{UNKNOWN}B亜{UNKNOWN}"


def test_usecmap_by_name():
    pdf = Pdf()
    encoding = pdf.add(cmap("/90ms-RKSJ-H usecmap 1 begincidchar <41> 1125 endcidchar"))
    assert text_of(composite_font(encoding), "ABあ".encode("cp932"), pdf) == "亜Bあ"


def test_cmaps_that_use_each_other():
    pdf = Pdf()
    first = pdf.add("null")
    second = pdf.add(cmap(f"{MIXED_LENGTHS} 1 begincidrange <41> <5A> 34 endcidrange", f"/UseCMap {first}"))
    pdf.put(first, cmap("1 begincidchar <41> 1125 endcidchar", f"/UseCMap {second}"))
    assert text_of(composite_font(first, ordering="Japan1"), b"AB!", pdf) == "亜B" + UNKNOWN


def test_an_unknown_cmap_is_reported():
    pdf = Pdf()
    pdf.page("BT /X 10 Tf 100 600 Td <034B> Tj ET", fonts={"X": composite_font("/Nonesuch-H", ordering="Japan1")})
    document = pdfcore.open(pdf.save())
    assert document[0].extract_text().strip() == "あ"
    assert [warning.code for warning in document.warnings] == ["font_cmap"]


def test_a_composite_font_is_fixed_pitch_by_its_name():
    font = composite_font(ordering="Japan1", name="ABCDEF+DejaVuSansMono-Bold")
    style = page_showing(font, "0022").spans[0].font
    assert (style.name, style.fixed_pitch, style.bold) == ("DejaVuSansMono-Bold", True, True)
