"""Where PDFDocEncoding differs from Latin-1 (ISO 32000-2, annex D). Its undefined codes keep their Latin-1 meaning."""

_RUNS = {0x18: "˘ˇˆ˙˝˛˚˜", 0x80: "•†‡…—–ƒ⁄‹›−‰„“”‘’‚™ﬁﬂŁŒŠŸŽıłœšž", 0xA0: "€"}
CHARACTERS = {code: character for first, run in _RUNS.items() for code, character in enumerate(run, first)}
CODES = {ord(character): code for code, character in CHARACTERS.items()}
