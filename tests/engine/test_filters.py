"""Every filter and predictor gives back what an encoder was given; damaged data gives what it can."""

import base64
import itertools
import random
import string
import subprocess
import zlib
from pathlib import Path

import pytest
from files import CONTENT, Revisions, objects_showing, read
from pdfs import show, stream

import pdfcore


def lzw(data, early_change=1):
    bits, table, phrase = [f"{256:09b}"], {}, b""

    def emit(code, entries):
        bits.append(f"{code:0{min((257 + entries + early_change).bit_length(), 12)}b}")

    for byte in (data[i : i + 1] for i in range(len(data))):
        if phrase and phrase + byte not in table:
            emit(table.get(phrase, phrase[0]), len(table))
            table[phrase + byte], phrase = 258 + len(table), b""
            if 258 + len(table) == 4095:
                emit(256, len(table))
                table.clear()
        phrase += byte
    emit(table.get(phrase, phrase[0]), len(table))
    emit(257, len(table) + 1)
    return pack("".join(bits))


def pack(bits):
    return bytes(int(bits[i : i + 8].ljust(8, "0"), 2) for i in range(0, len(bits), 8))


def run_length(data):
    out = b""
    for start in range(0, len(data), 128):
        for repeats, group in itertools.groupby(
            (bytes(run) for _, run in itertools.groupby(data[start : start + 128])), lambda run: len(run) > 1
        ):
            if repeats:
                out += b"".join(bytes([257 - len(run), run[0]]) for run in group)
            else:
                literal = b"".join(group)
                out += bytes([len(literal) - 1]) + literal
    return out + b"\x80"


ENCODERS = {
    "FlateDecode": zlib.compress,
    "LZWDecode": lzw,
    "ASCII85Decode": lambda data: base64.a85encode(data, wrapcol=61) + b"~>",
    "ASCIIHexDecode": lambda data: data.hex("\n", 7).encode() + b">",
    "RunLengthDecode": run_length,
}


def rows_of(data, size):
    return [data[start : start + size] for start in range(0, len(data), size)]


def png_predicted(data, row_size, pixel_size, rng):
    out, above = bytearray(), bytes(row_size)
    for row in rows_of(data, row_size):
        out.append(method := rng.randrange(5))
        for byte, left, up, corner in zip(row, bytes(pixel_size) + row, above, bytes(pixel_size) + above, strict=False):
            paeth = min((left, up, corner), key=lambda value, guess=left + up - corner: abs(guess - value))
            out.append((byte - (0, left, up, (left + up) // 2, paeth)[method]) % 256)
        above = row
    return bytes(out)


def tiff_predicted(data, colors, bits, columns):
    out = b""
    for row in rows_of(data, (colors * bits * columns + 7) // 8):
        digits, used = "".join(f"{byte:08b}" for byte in row), colors * bits * columns
        samples = [int(sample, 2) for sample in rows_of(digits[:used], bits)]
        steps = ((sample - left) % 2**bits for sample, left in zip(samples, [0] * colors + samples, strict=False))
        out += pack("".join(f"{step:0{bits}b}" for step in steps) + digits[used:])
    return out


def random_content(rng, lines=50):
    """Words, and content that shows them. It has runs of blanks and NULs, and ends with a byte that matters."""
    words = ["".join(rng.choices(string.ascii_letters + "éüß", k=rng.randrange(1, 150))) for _ in range(lines)]
    content = "BT /F1 3 Tf 4 TL 50 780 Td"
    for word in words:
        content += rng.choice(" \0") * rng.randrange(20) + f"({word})'"
    return words, content.encode("latin-1")


def read_words(data, entries, **options):
    texts, warnings = read(Revisions(objects_showing("") | {CONTENT: stream(data, entries)}).table().data, **options)
    return texts[0].split(), warnings


@pytest.mark.parametrize("name", ENCODERS)
@pytest.mark.parametrize("lines", [1, 2, 3, 5, 20, 150])
def test_round_trip(name, lines):
    words, content = random_content(random.Random(lines), lines)
    assert read_words(ENCODERS[name](content), f"/Filter /{name}") == (words, {})


@pytest.mark.parametrize("seed", range(12))
def test_stacked_filters(seed):
    rng = random.Random(seed)
    words, data = random_content(rng, 10)
    names = rng.choices(list(ENCODERS), k=rng.randrange(2, 6))
    for name in reversed(names):
        data = ENCODERS[name](data)
    assert read_words(data, f"/Filter [/{' /'.join(names)}]") == (words, {})


def test_the_lzw_encoder_of_these_tests_matches_the_standard():
    assert lzw(bytes([45, 45, 45, 45, 45, 65, 45, 45, 45, 66])) == bytes.fromhex("80 0B 60 50 22 0C 0C 85 01")


def test_lzw_without_early_change():
    words, content = random_content(random.Random(0), 150)
    assert read_words(lzw(content, 0), "/Filter [/LZWDecode] /DecodeParms [<< /EarlyChange 0 >>]") == (words, {})


@pytest.mark.parametrize("predictor", [2, 15])
@pytest.mark.parametrize("bits", [1, 2, 4, 8, 16])
@pytest.mark.parametrize("colors", [1, 3, 4])
def test_predictors(predictor, bits, colors):
    rng = random.Random(bits * 10 + colors)
    words, content = random_content(rng, 15)
    columns, name = rng.randrange(1, 40), rng.choice(["FlateDecode", "LZWDecode"])
    content = b" " * (len(content) % 2) + content
    if predictor == 2:
        data = tiff_predicted(content, colors, bits, columns)
    else:
        data = png_predicted(content, (colors * bits * columns + 7) // 8, (colors * bits + 7) // 8, rng)
    parameters = f"/Predictor {predictor} /Colors {colors} /BitsPerComponent {bits} /Columns {columns}"
    assert read_words(ENCODERS[name](data), f"/Filter /{name} /DecodeParms << {parameters} >>") == (words, {})


def unfinished(data):
    compressor = zlib.compressobj()
    return compressor.compress(data) + compressor.flush(zlib.Z_SYNC_FLUSH)


@pytest.mark.parametrize(
    ("encode", "warnings"),
    [
        (lambda data: zlib.compress(data)[:-4], {}),
        (lambda data: zlib.compress(data)[:-4] + b"oops", {}),
        (lambda data: b"\r\n" + zlib.compress(data), {}),
        (unfinished, {}),
        (lambda data: zlib.compress(data)[2:], {"stream_header_wrong": False}),
        (lambda data: b"\0\0" + zlib.compress(data)[2:], {"stream_header_wrong": False}),
    ],
)
def test_flate_with_a_faulty_wrapper(encode, warnings):
    words, content = random_content(random.Random(0))
    assert read_words(encode(content), "/Filter /FlateDecode") == (words, warnings)


def test_truncated_flate_keeps_its_start():
    words, content = random_content(random.Random(0))
    data = zlib.compress(content)
    found, warnings = read_words(data[: len(data) // 2], "/Filter /FlateDecode")
    assert len(found) > 15 and found == words[: len(found)]
    assert warnings["stream_damaged"]


@pytest.mark.parametrize("filters", ["/Unheard", "/DCTDecode", f"[{'/RL ' * 100}]"])
def test_undecodable_content_is_a_loss(filters):
    words, warnings = read_words(show("Hidden"), f"/Filter {filters}")
    assert not words and warnings["filter_unsupported"]


@pytest.mark.parametrize("parameters", ["/Columns 0", "/Columns 99999999999", "/Colors -1", "/BitsPerComponent 7"])
def test_absurd_predictor_is_a_loss(parameters):
    entries = f"/Filter /FlateDecode /DecodeParms << /Predictor 12 {parameters} >>"
    assert read_words(zlib.compress(b"\0" + show("A").encode()), entries)[1]["stream_damaged"]


@pytest.mark.parametrize("name", ["FlateDecode", "LZWDecode", "RunLengthDecode"])
def test_decoding_stops_at_the_limit(name):
    with pytest.raises(pdfcore.LimitError, match="max_decoded_bytes"):
        read_words(ENCODERS[name](b" " * 100_000), f"/Filter /{name}", limits=pdfcore.Limits(max_decoded_bytes=50_000))


@pytest.mark.needs("cc")
def test_the_quick_inflater_agrees_with_zlib(tmp_path):
    root = Path(__file__).parents[2]
    sources = ["tests/engine/c/inflate_check.c", "csrc/codec/inflate.c", *root.glob("csrc/base/*.c")]
    command = ["cc", "-O1", "-Icsrc", "-Icsrc/include", *sources, "-lz", "-o", tmp_path / "check"]
    subprocess.run(command, cwd=root, check=True)
    assert subprocess.run([tmp_path / "check"], capture_output=True, text=True).stdout == "1350\n"
