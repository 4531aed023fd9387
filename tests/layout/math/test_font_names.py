"""The faces of fonts, by their names."""

import pytest

from pdfcore.layout.math.fonts import Face, face_of

NAMES = {
    Face.EXTENSION: "CMEX10 lmex10 EUEX10 txex pxex ntxex npxex rtxex rpxex rntxex zeuex BLEX MTEX esint10 MnSymbolE5",
    Face.BLACKBOARD: "MSBM10 bbm10 bbold10 dsrom10 txsyb Kp--M-Syb AnyBlackboard",
    Face.FRAKTUR: "EUFM10 pxmia",
    Face.CALLIGRAPHIC: "CMSY10 rsfs10 MSAM10 stmary10 LASY10 LMMathSymbols10",
    Face.ITALIC: "CMMI10 RMTMI RBLMI NewPXMI NewTXMI LibertineMathMI",
    Face.UPRIGHT: "CambriaMath rtxr KaTeX_Main",
    Face.SYMBOL: "SymbolMT StandardSymL OpenSymbol MT-Extra EuclidSymbol",
    Face.CODE: "CourierNew DejaVuSansMono NimbusMonL Consolas Menlo AnyTypewriter SFTT1000 ectt1000",
    Face.SANS: "CMSS10 LMSans10 NimbusSanL Sf-Kp",
    Face.TEXT: "Helvetica CMR10 Montserrat",
}


@pytest.mark.parametrize("face", NAMES)
def test_each_family_has_its_face(face):
    assert [name for name in NAMES[face].split() if face_of(name) != face] == []
