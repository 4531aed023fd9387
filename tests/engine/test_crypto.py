"""The engine's ciphers and digests, against published vectors."""

import hashlib
import random
import subprocess
from pathlib import Path

import pytest

pytestmark = pytest.mark.needs("cc")

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    program = tmp_path_factory.mktemp("crypto") / "vectors"
    sources = ["tests/engine/c/crypto_vectors.c", *(f"csrc/codec/{name}.c" for name in ("aes", "digest", "rc4"))]
    subprocess.run(["cc", "-Icsrc", *sources, "-o", program], cwd=ROOT, check=True)
    return lambda *arguments: subprocess.check_output([program, *arguments], text=True)


@pytest.mark.parametrize(
    ("name", "digest"),
    [
        ("md5", "900150983cd24fb0d6963f7d28e17f72"),
        ("sha256", "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"),
        ("sha384", "cb00753f45a35e8bb5a03d699ac65007272c32ab0eded1631a8b605a43ff5bed8086072ba1e7cc2358baeca134c825a7"),
        (
            "sha512",
            "ddaf35a193617abacc417349ae20413112e6fa4e89a97ea20a9eeee64b55d39a"
            "2192992a274fc1a836ba3c23a3feebbd454d4423643ce80e2a9ac94fa54ca49f",
        ),
    ],
)
def test_digests(run, name, digest):
    """RFC 1321, A.5, and NIST's examples for FIPS 180; then the lengths at which the padding changes."""
    assert run(name, b"abc".hex()) == digest
    for size in (0, 55, 56, 63, 64, 111, 112, 127, 128, 1000):
        data = random.Random(size).randbytes(size)
        assert run(name, data.hex()) == hashlib.new(name, data).hexdigest()


@pytest.mark.parametrize(
    ("key", "key_stream"),
    [
        ("0102030405", "b2396305f03dc027ccc3524a0a1118a8"),
        ("0102030405060708090a0b0c0d0e0f10", "9ac7cc9a609d1ef7b2932899cde41b97"),
    ],
)
def test_rc4(run, key, key_stream):
    """RFC 6229, section 2."""
    assert run("rc4", "00" * 16, key) == key_stream


@pytest.mark.parametrize(
    ("key", "secret"),
    [
        ("2b7e151628aed2a6abf7158809cf4f3c", "7649abac8119b246cee98e9b12e9197d5086cb9b507219ee95db113a917678b2"),
        (
            "603deb1015ca71be2b73aef0857d77811f352c073b6108d72d9810a30914dff4",
            "f58c4c04d6e5f1ba779eabfb5f7bfbd69cfc4e967edb808d679f777bc6702c7d",
        ),
    ],
)
def test_aes_cbc(run, key, secret):
    """NIST SP 800-38A, F.2."""
    plain, iv = "6bc1bee22e409f96e93d7e117393172aae2d8a571e03ac9c9eb76fac45af8e51", bytes(range(16)).hex()
    assert run("encrypt", plain, key, iv) == secret
    assert run("decrypt", secret, key, iv) == plain
