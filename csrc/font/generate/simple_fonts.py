"""Encodings, the predefined glyph sets of CFF and TrueType, and the metrics of the standard 14 fonts."""

import re
from collections.abc import Iterable
from importlib.metadata import distribution
from typing import NamedTuple

from fontTools import cffLib  # type: ignore[import-untyped]
from fontTools.ttLib.standardGlyphOrder import standardGlyphOrder  # type: ignore[import-untyped]

from .c_source import c_file, numbers, records
from .glyph_names import adobe_list, all_names, pairs

FACES = """
    Courier Courier-Bold Courier-Oblique Courier-BoldOblique Helvetica Helvetica-Bold Helvetica-Oblique
    Helvetica-BoldOblique Times-Roman Times-Bold Times-Italic Times-BoldItalic Symbol ZapfDingbats
"""
# ISO 32000-1, D.4, from code 32 on.
MAC_EXPERT = """
    space exclamsmall Hungarumlautsmall centoldstyle dollaroldstyle dollarsuperior ampersandsmall Acutesmall
    parenleftsuperior parenrightsuperior twodotenleader onedotenleader comma hyphen period fraction zerooldstyle
    oneoldstyle twooldstyle threeoldstyle fouroldstyle fiveoldstyle sixoldstyle sevenoldstyle eightoldstyle
    nineoldstyle colon semicolon - threequartersemdash - questionsmall - - - - Ethsmall - - onequarter onehalf
    threequarters oneeighth threeeighths fiveeighths seveneighths onethird twothirds - - - - - - ff fi fl ffi ffl
    parenleftinferior - parenrightinferior Circumflexsmall hypheninferior Gravesmall Asmall Bsmall Csmall Dsmall
    Esmall Fsmall Gsmall Hsmall Ismall Jsmall Ksmall Lsmall Msmall Nsmall Osmall Psmall Qsmall Rsmall Ssmall Tsmall
    Usmall Vsmall Wsmall Xsmall Ysmall Zsmall colonmonetary onefitted rupiah Tildesmall - - asuperior centsuperior -
    - - - Aacutesmall Agravesmall Acircumflexsmall Adieresissmall Atildesmall Aringsmall Ccedillasmall Eacutesmall
    Egravesmall Ecircumflexsmall Edieresissmall Iacutesmall Igravesmall Icircumflexsmall Idieresissmall Ntildesmall
    Oacutesmall Ogravesmall Ocircumflexsmall Odieresissmall Otildesmall Uacutesmall Ugravesmall Ucircumflexsmall
    Udieresissmall - eightsuperior fourinferior threeinferior sixinferior eightinferior seveninferior Scaronsmall -
    centinferior twoinferior - Dieresissmall - Caronsmall osuperior fiveinferior - commainferior periodinferior
    Yacutesmall - dollarinferior - - Thornsmall - nineinferior zeroinferior Zcaronsmall AEsmall Oslashsmall
    questiondownsmall oneinferior Lslashsmall - - - - - - Cedillasmall - - - - - OEsmall figuredash hyphensuperior -
    - - - exclamdownsmall - Ydieresissmall - onesuperior twosuperior threesuperior foursuperior fivesuperior
    sixsuperior sevensuperior ninesuperior zerosuperior - esuperior rsuperior tsuperior - - isuperior ssuperior
    dsuperior - - - - - lsuperior Ogoneksmall Brevesmall Macronsmall bsuperior nsuperior msuperior commasuperior
    periodsuperior Dotaccentsmall Ringsmall - - - -
"""
# The codes of the glyphs of the Expert charset, in its order (Adobe Technical Note 5176, appendix B).
CFF_EXPERT_CODES = "32-34 36-63 65-69 73 76-79 82-84 86-91 93-126 161-163 166-170 172 175 178-179 182-184 188-197"
CFF_EXPERT_CODES += " 200-255"
# The Wingdings that documents use as bullets, boxes, ticks and arrows, each as a character that common fonts have.
WINGDINGS = """
    21 ✏ 22 ✂ 23 ✁ 28 ☎ 29 ✆ 2A ✉ 2B ✉ 36 ⌛ 37 ⌨ 3E ✇ 3F ✍ 41 ✌ 45 ☜ 46 ☞ 47 ☝ 48 ☟ 4A ☺
    4C ☹ 4E ☠ 4F ⚐ 51 ✈ 52 ☼ 54 ❄ 56 ✞ 58 ✠ 59 ✡ 5A ☪ 5B ☯ 5D ☸ 5E ♈ 5F ♉ 60 ♊ 61 ♋ 62 ♌ 63 ♍ 64 ♎ 65 ♏
    66 ♐ 67 ♑ 68 ♒ 69 ♓ 6C ● 6D ❍ 6E ■ 6F □ 70 □ 71 ❑ 72 ❒ 73 ⬧ 74 ⧫ 75 ◆ 76 ❖ 77 ⬥ 78 ⌧ 7A ⌘ 7B ❀ 7C ✿ 7D ❝ 7E ❞
    80 ⓪ 81 ① 82 ② 83 ③ 84 ④ 85 ⑤ 86 ⑥ 87 ⑦ 88 ⑧ 89 ⑨ 8A ⑩ 8B ⓿ 8C ❶ 8D ❷ 8E ❸ 8F ❹ 90 ❺ 91 ❻ 92 ❼ 93 ❽ 94 ❾ 95 ❿
    9E · 9F • A0 ▪ A1 ○ A2 ○ A3 ○ A4 ◉ A5 ◎ A6 ❍ A7 ▪ A8 ◻ AA ✦ AB ★ AC ✶ AD ✴ AE ✹ AF ✵ B1 ⌖ B2 ⟡ B3 ⌑ B5 ✪ B6 ✰
    D5 ⌫ D6 ⌦ D7 ⮘ D8 ➢ D9 ⮙ DA ⮛ DC ➲ DF ← E0 → E1 ↑ E2 ↓ E3 ↖ E4 ↗ E5 ↙ E6 ↘ E7 ⬅ E8 ➔ E9 ⬆ EA ⬇ EF ⇦ F0 ⇨ F1 ⇧
    F2 ⇩ F3 ⬄ F4 ⇳ FB ✗ FC ✓ FD ☒ FE ☑
"""
WINGDINGS_2 = "4F ✗ 50 ✓ 51 ☒ 52 ☑ 53 ☒ 54 ☒ 97 • 98 ● A3 ☐"
# Where TeX's two text encodings depart from ASCII: the first code, and the characters from there on.
TEX_OT1 = {0: "ΓΔΘΛΞΠΣΥΦΨΩﬀﬁﬂﬃﬄıȷ`´ˇ˘¯˚¸ßæœøÆŒØ", 34: "”", 39: "’", 92: "“]ˆ˙‘", 123: "–—˝˜¨"}
TEX_CORK = {
    0: "`´ˆ˜¨˝˚ˇ˘¯˙¸˛‚‹›“”„«»–—\u200c₀ıȷﬀﬁﬂﬃﬄ␣",
    39: "’",
    96: "‘",
    127: "-ĂĄĆČĎĚĘĞĹĽŁŃŇŊŐŔŘŚŠŞŤŢŰŮŸŹŽŻĲİđ§ăąćčďěęğĺľłńňŋőŕřśšşťţűůÿźžżĳ¡¿£",
    0xD7: "Œ",
    0xDF: "ẞ",
    0xF7: "œ",
    0xFF: "ß",
}
CHARACTERS = all_names() | adobe_list("zapfdingbats.txt")


class Glyph(NamedTuple):
    character: int
    code: int
    width: int


def characters(names: Iterable[str]) -> list[int]:
    return [ord(CHARACTERS.get(name, "\0")) for name in names]


def read_afm(face: str) -> str:
    return distribution("matplotlib").locate_file(f"matplotlib/mpl-data/fonts/pdfcorefonts/{face}.afm").read_text()


def glyphs_of(face: str) -> list[Glyph]:
    rows = re.findall(r"^C (-?\d+) ; WX (\d+) ; N (\w+)", read_afm(face), re.MULTILINE)
    return sorted(Glyph(ord(CHARACTERS[name]), int(code), int(width)) for code, width, name in rows)


def built_in(face: str) -> dict[int, int]:
    return {glyph.code: glyph.character for glyph in glyphs_of(face)}


def codec(name: str) -> dict[int, int]:
    return {code: ord(bytes([code]).decode(name, "ignore") or "\0") for code in range(32, 256) if code != 127}


def patched(base: dict[int, int], runs: dict[int, str]) -> dict[int, int]:
    return base | {code: ord(text) for first, run in runs.items() for code, text in enumerate(run, first)}


def encodings() -> list[dict[int, int]]:
    """Returns the character of each code of each encoding, in the order of pc_encoding."""
    space, hyphen, bullet = map(ord, " -•")
    # WinAnsiEncoding shows a bullet for each code that it does not use (ISO 32000-1, D.2, note 3).
    win_ansi = {code: character or bullet for code, character in codec("cp1252").items()}
    pdf_doc = patched(codec("latin-1"), {9: "\t\n", 13: "\r", 0x18: "˘ˇˆ˙˝˛˚˜"})
    pdf_doc = patched(pdf_doc, {0x80: "•†‡…—–ƒ⁄‹›−‰„“”‘’‚™ﬁﬂŁŒŠŸŽıłœšž\0€"})
    spans = [[int(end) for end in span.split("-")] for span in CFF_EXPERT_CODES.split()]
    expert_codes = [code for span in spans for code in range(span[0], span[-1] + 1)]
    return [
        {},
        built_in("Times-Roman"),
        win_ansi | {127: bullet, 0xA0: space, 0xAD: hyphen},
        codec("mac-roman") | {0xCA: space, 0xDB: ord("¤")},
        dict(enumerate(characters(MAC_EXPERT.split()), 32)),
        pdf_doc,
        dict(zip(expert_codes, characters(cffLib.cffIExpertStrings[1:]), strict=True)),
        built_in("Symbol"),
        built_in("ZapfDingbats"),
        {32: space} | {int(code, 16): ord(text) for code, text in pairs(WINGDINGS).items()},
        {32: space} | {int(code, 16): ord(text) for code, text in pairs(WINGDINGS_2).items()},
        patched(codec("ascii"), TEX_OT1),
        patched(codec("latin-1"), TEX_CORK),
    ]


def metrics() -> list[str]:
    rows: list[tuple[int, int, int, int]] = []
    glyphs: list[Glyph] = []
    for face in FACES.split():
        heights = dict(re.findall(r"^(Ascender|Descender) -?(\d+)", read_afm(face), re.MULTILINE))
        own = glyphs_of(face)
        rows.append((len(glyphs), len(own), int(heights.get("Ascender", 0)), int(heights.get("Descender", 0))))
        glyphs += own
    return [
        records("pc_face_metrics", "pc_faces", rows),
        numbers(16, "pc_face_characters", (glyph.character for glyph in glyphs)),
        numbers(16, "pc_face_widths", (glyph.width for glyph in glyphs)),
    ]


def source() -> str:
    string_id = cffLib.cffStandardStrings.index
    return c_file(
        "Adobe's AFM files of the standard 14 fonts (only widths and heights are kept), and fontTools",
        numbers(16, "pc_encodings", (encoding.get(code, 0) for encoding in encodings() for code in range(256))),
        numbers(16, "pc_cff_string_characters", characters(cffLib.cffStandardStrings)),
        numbers(16, "pc_cff_expert_charset", map(string_id, cffLib.cffIExpertStrings)),
        numbers(16, "pc_cff_expert_subset_charset", map(string_id, cffLib.cffExpertSubsetStrings)),
        numbers(16, "pc_mac_glyph_characters", characters(standardGlyphOrder)),
        *metrics(),
    )
