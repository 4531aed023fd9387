"""The Info dictionary as it is written, and what the file says of its encryption."""

from pdfcore._native.handle import Handle
from pdfcore.catalog.graph import Dictionary, Graph

_INFO_KEYS = "Title", "Author", "Subject", "Keywords", "Creator", "Producer", "CreationDate", "ModDate", "Trapped"
_ALL_PERMISSIONS = -4
_CIPHERS = {"AESV2": "128-bit AES", "AESV3": "256-bit AES", "V2": "128-bit RC4"}  # by a crypt filter's method
_SHORTEST_KEY = 40  # bits


def read_metadata(handle: Handle) -> dict[str, str | None]:
    graph = Graph(handle)
    trailer = graph.trailer()
    info = graph.dictionary(trailer.get("Info"))
    texts = {key[0].lower() + key[1:]: graph.resolve(info.get(key)) for key in _INFO_KEYS}
    return {
        "format": f"PDF {max(handle.version, graph.name(graph.catalog().get('Version')) or '')}",
        **{name: graph.text(value) if type(value) is bytes else "" for name, value in texts.items()},
        "encryption": _encryption(graph, graph.dictionary(trailer.get("Encrypt"))),
    }


def _encryption(graph: Graph, entries: Dictionary) -> str | None:
    if not entries:
        return None
    version, revision = graph.integer(entries.get("V")), graph.integer(entries.get("R"))
    cipher = f"{graph.integer(entries.get('Length'), _SHORTEST_KEY) if version > 1 else _SHORTEST_KEY}-bit RC4"
    if version >= 4:
        crypt_filter = graph.dictionary(graph.dictionary(entries.get("CF")).get(graph.name(entries.get("StmF")) or ""))
        cipher = _CIPHERS.get(graph.name(crypt_filter.get("CFM")) or "", "None")
    return f"Standard V{version} R{revision} {cipher}"


def read_permissions(handle: Handle) -> int:
    """The bits of what the file allows to one who has the user's password, as a signed number."""
    graph = Graph(handle)
    bits = graph.integer(graph.dictionary(graph.trailer().get("Encrypt")).get("P"), _ALL_PERMISSIONS)
    return (bits + 2**31) % 2**32 - 2**31
