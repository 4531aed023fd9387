"""The Adobe Glyph List, and the names that TeX's and IBM's fonts add to it."""

from functools import cache
from itertools import accumulate
from pathlib import Path
from string import ascii_uppercase

from .c_source import c_file, numbers, spellings

AGL = Path("/usr/share/aglfn")
SLOTS = 8192

# The symbols of Computer Modern, the AMS fonts and LaTeX's own, under the names that their Type 1 versions use.
TEX_NAMES = """
    Ifractur ℑ Rfractur ℜ epsilon1 ϵ pi1 ϖ rho1 ϱ kappa1 ϰ digamma ϝ Digamma Ϝ lscript ℓ vector \u20d7 tie \u2040
    star ⋆ flat ♭ natural ♮ sharp ♯ slurbelow ⌣ slurabove ⌢ triangleleft ◁ triangleright ▷ triangle △ triangleinv ▽
    arrowlefttophalf ↼ arrowleftbothalf ↽ arrowrighttophalf ⇀ arrowrightbothalf ⇁ harpoonleftup ↼ harpoonleftdown ↽
    harpoonrightup ⇀ harpoonrightdown ⇁ arrowhookleft ↪ arrowhookright ↩ diamondmath ⋄ circleminus ⊖ circledivide ⊘
    circledot ⊙ circlecopyrt ◯ equivasymptotic ≍ precedesequal ⪯ followsequal ⪰ lessmuch ≪ greatermuch ≫ follows ≻
    arrownortheast ↗ arrowsoutheast ↘ arrownorthwest ↖ arrowsouthwest ↙ similarequal ≃ prime ′ owner ∋ mapsto ↦
    negationslash \u0338 latticetop ⊤ unionmulti ⊎ turnstileleft ⊢ turnstileright ⊣ floorleft ⌊ floorright ⌋
    ceilingleft ⌈ ceilingright ⌉ angbracketleft ⟨ angbracketright ⟩ bardbl ∥ arrowbothv ↕ arrowdblbothv ⇕
    wreathproduct ≀ coproduct ∐ unionsq ⊔ intersectionsq ⊓ subsetsqequal ⊑ supersetsqequal ⊒ contintegral ∮
    vextendsingle | vextenddouble ∥ arrowvertexdbl ∥ arrowtp ↑ arrowbt ↓ arrowdbltp ⇑ arrowdblbt ⇓ radicalbt ⎷
    radicalvertex ⏐ radicaltp ⌜ bracehtipdownleft ⏞ bracehtipdownright ⏞ bracehtipupleft ⏟ bracehtipupright ⏟
    hat ˆ dotlessj ȷ visiblespace ␣ visualspace ␣ cwm \u200c compwordmark \u200c compoundwordmark \u200c
    perthousandzero ₀ Germandbls ẞ Ng Ŋ ng ŋ hyphenchar - dbar đ Dbar Đ suppress \u0337 squaredot ⊡ squareplus ⊞
    squaremultiply ⊠ square □ squaresolid ■ squaresmallsolid ▪ diamondsolid ◆ clockwise ↻ anticlockwise ↺
    harpoonleftright ⇌ harpoonrightleft ⇋ squareminus ⊟ forces ⊩ forcesbar ⊪ satisfies ⊨ dblarrowheadright ↠
    dblarrowheadleft ↞ dblarrowleft ⇇ dblarrowright ⇉ dblarrowup ⇈ dblarrowdwn ⇊ harpoonupright ↾ harpoondownright ⇂
    harpoonupleft ↿ harpoondownleft ⇃ arrowtailright ↣ arrowtailleft ↢ arrowparrleftright ⇆ arrowparrrightleft ⇄
    shiftleft ↰ shiftright ↱ squiggleright ⇝ squiggleleftright ↭ curlyleft ↫ curlyright ↬ circleequal ≗
    followsorequal ≿ greaterorsimilar ≳ greaterorapproxeql ⪆ multimap ⊸ equalsdots ≑ defines ≜ precedesorequal ≾
    lessorsimilar ≲ lessorapproxeql ⪅ equalorless ⪕ equalorgreater ⪖ equalorprecedes ⋞ equalorfollows ⋟
    precedesorcurly ≼ lessdblequal ≦ lessorequalslant ⩽ primereverse ‵ equaldotrightleft ≓ equaldotleftright ≒
    followsorcurly ≽ greaterdblequal ≧ greaterorequalslant ⩾ squareimage ⊏ squareoriginal ⊐ trianglerightequal ⊵
    triangleleftequal ⊴ between ≬ triangledownsld ▼ trianglerightsld ▶ triangleleftsld ◀ trianglesolid ▲
    ringinequal ≖ lessequalgreater ⋚ greaterlessequal ⋛ lessdbleqlgreater ⪋ greaterdbleqlless ⪌ Yen ¥ check ✓
    arrowtripleright ⇛ arrowtripleleft ⇚ orunderscore ⊻ nand ⊼ perpcorrespond ⩞ measuredangle ∡ sphericalangle ∢
    smile ⌣ frown ⌢ subsetdbl ⋐ supersetdbl ⋑ uniondbl ⋓ intersectiondbl ⋒ uprise ⋏ downfall ⋎ multiopenleft ⋋
    multiopenright ⋌ subsetdblequal ⫅ supersetdblequal ⫆ difference ≏ geomequivalent ≎ muchless ≪ muchgreater ≫
    rightanglenw ⌜ rightanglene ⌝ rightanglesw ⌞ rightanglese ⌟ circleR ® circleS Ⓢ fork ⋔ dotplus ∔ revsimilar ∽
    revasymptequal ⋍ maltesecross ✠ complement ∁ intercal ⊺ circlering ⊚ circleasterisk ⊛ lessornotequal ≨
    greaterornotequal ≩ notlessequal ≰ notgreaterequal ≱ notfollows ⊁ lessornotdbleql ≨ greaterornotdbleql ≩
    notsimilar ≁ notapproxequal ≇ subsetnoteql ⊊ supersetnoteql ⊋ subsetornotdbleql ⫋ supersetornotdbleql ⫌
    notsubseteql ⊈ notsuperseteql ⊉ notbar ∤ notshortbar ∤ notshortparallel ∦ notturnstile ⊬ notforces ⊮
    notsatisfies ⊭ notforcesextra ⊯ nottriangeqlright ⋭ nottriangeqlleft ⋬ nottriangleleft ⋪ nottriangleright ⋫
    notarrowleft ↚ notarrowright ↛ notdblarrowleft ⇍ notdblarrowright ⇏ notdblarrowboth ⇎ notarrowboth ↮
    dividemultiply ⋇ notexistential ∄ Finv Ⅎ Gmir ⅁ Omegainv ℧ equalorsimilar ≂ beth ℶ daleth ℸ lessdot ⋖
    greaterdot ⋗ multicloseleft ⋉ multicloseright ⋊ barshort ∣ parallelshort ∥ integerdivide ∖ approxorequal ≊
    followsorapprox ⪸ precedesorapprox ⪷ archleftdown ↶ archrightdown ↷ planckover2pi ℏ planckover2pi1 ℏ epsiloninv ϶
    upslope ╱ downslope ╲ bigcircle ◯ interrobang ‽ permyriad ‱ pertenthousand ‱ born * died † married ⚭ divorced ⚮
"""
# Other names that fonts in use have, and the list has not.
OTHER_NAMES = {"nonmarkingreturn": " ", "nbhyphen": "\u2011", "hyphenminus": "-", "apostrophe": "'", "euro": "€"}
# IBM's character identifiers, without their last four zeros. Statements converted from AFP use them as glyph names.
IBM_SIGNS = """
    SP02 ! SP04 " SP05 ' SP06 ( SP07 ) SP08 , SP09 _ SP10 - SP11 . SP12 / SP13 : SP14 ; SP15 ? SA01 + SA03 < SA04 =
    SA05 > SC02 £ SC03 $ SC04 ¢ SM01 # SM02 % SM03 & SM04 * SM05 @ SM06 [ SM08 ]
"""
DELIMITERS = "parenleft parenright bracketleft bracketright braceleft braceright floorleft floorright ceilingleft"
DELIMITERS += " ceilingright angbracketleft angbracketright slash backslash radical"
OPERATORS = "summation ∑ product ∏ coproduct ∐ integral ∫ contintegral ∮ union ⋃ intersection ⋂ unionmulti ⨄"
OPERATORS += " unionsq ⨆ logicaland ⋀ logicalor ⋁ circledot ⨀ circleplus ⨁ circlemultiply ⨂"


def pairs(text: str) -> dict[str, str]:
    words = text.split()
    return dict(zip(words[::2], words[1::2], strict=True))


@cache
def adobe_list(file_name: str = "glyphlist.txt") -> dict[str, str]:
    rows = (line.split(";") for line in (AGL / file_name).read_text().splitlines() if not line.startswith("#"))
    return {name: "".join(chr(int(code, 16)) for code in codes.split()) for name, codes in rows}


def ibm_names() -> dict[str, str]:
    names = pairs(IBM_SIGNS) | {"SP01": " "} | {f"ND{number:02}": str(number % 10) for number in range(1, 11)}
    for letter in ascii_uppercase:
        names |= {f"L{letter}01": letter.lower(), f"L{letter}02": letter}
    return {f"{name}0000": text for name, text in names.items()}


def all_names() -> dict[str, str]:
    names = pairs(TEX_NAMES) | OTHER_NAMES | ibm_names() | adobe_list()
    names |= {name + size: names[name] for name in DELIMITERS.split() for size in ("big", "Big", "bigg", "Bigg")}
    names |= {name + size: text for name, text in pairs(OPERATORS).items() for size in ("text", "display")}
    names |= {name + size: names[name] for name in ("hat", "tilde") for size in ("wide", "wider", "widest")}
    return dict(sorted(names.items()))


def slot_of(name: str) -> int:
    """FNV-1a, as in glyph_names.c."""
    value = 0x811C9DC5
    for byte in name.encode():
        value = (value ^ byte) * 0x01000193 & 0xFFFFFFFF
    return value % SLOTS


def source() -> str:
    names, slots = all_names(), [0] * SLOTS
    # Short names go in first: they are the common ones, and so are found at the first try.
    for index, name in sorted(enumerate(names), key=lambda item: len(item[1])):
        slot = slot_of(name)
        while slots[slot]:
            slot = (slot + 1) % SLOTS
        slots[slot] = index + 1
    dingbats = adobe_list("zapfdingbats.txt")
    return c_file(
        "the Adobe Glyph List and the ITC Zapf Dingbats Glyph List",
        numbers(16, "pc_glyph_name_slots", slots),
        numbers(32, "pc_glyph_name_offsets", accumulate(map(len, names), initial=0)),
        numbers(8, "pc_glyph_names", "".join(names).encode("ascii")),
        spellings("pc_glyph_name", names.values()),
        numbers(16, "pc_dingbat_characters", (ord(dingbats.get(f"a{number}", "\0")) for number in range(207))),
    )
