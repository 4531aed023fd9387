"""Adobe's predefined CMaps, and the characters of the CIDs of its collections."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from .c_source import c_file, constant, numbers, records, spellings

ROOT = Path("/usr/share/poppler/cMap")
ORDERINGS = ["CNS1", "GB1", "Japan1", "Korea1", "KR"]
FORMS = {"UTF8": (1, "utf-8"), "UCS2": (2, "utf-16-be"), "UTF16": (2, "utf-16-be"), "UTF32": (3, "utf-32-be")}
VARIATION_SELECTORS = re.compile("[\ufe00-\ufe0f\U000e0100-\U000e01ef]")

Codespace = tuple[int, int, int]


class CMap(NamedTuple):
    name: str
    collection: int
    form: int
    vertical: bool
    codespaces: tuple[Codespace, ...]
    cids: dict[int, int]  # by code, or by character in a Unicode CMap


def entries(text: str, kind: str) -> Iterator[list[str]]:
    for block in re.findall(rf"begin{kind}\n(.*?)end{kind}", text, re.DOTALL):
        for line in block.splitlines():
            yield re.findall(r"\w+", line)


@cache
def read_cmap(path: Path, collection: int) -> CMap:
    text = path.read_text()
    form, codec = next((FORMS[part] for part in path.name.split("-") if part in FORMS), (0, ""))
    codespaces = tuple((int(low, 16), int(high, 16), len(low) // 2) for low, high in entries(text, "codespacerange"))
    cids: dict[int, int] = {}
    if used := re.search(r"^/(\S+) usecmap", text, re.MULTILINE):
        parent = read_cmap(path.with_name(used[1]), collection)
        codespaces, cids = parent.codespaces + codespaces, dict(parent.cids)
    for *ends, cid in [*entries(text, "cidchar"), *entries(text, "cidrange")]:
        keys = [ord(bytes.fromhex(end).decode(codec)) if form else int(end, 16) for end in ends]
        cids |= {key: int(cid) + offset for offset, key in enumerate(range(keys[0], keys[-1] + 1))}
    return CMap(path.name, collection, form, "/WMode 1 def" in text, codespaces, cids)


def all_cmaps() -> list[CMap]:
    found = [read_cmap(ROOT / name, 0) for name in ("Identity-H", "Identity-V")]
    for collection, ordering in enumerate(ORDERINGS, 1):
        for path in (ROOT / f"Adobe-{ordering}").iterdir():
            text = path.read_text()
            # The folders also hold maps from CIDs or Unicode to other encodings.
            if f"/Ordering ({ordering})" in text and "beginbf" not in text and "-H-" not in path.name:
                found.append(read_cmap(path, collection))
    return sorted(found, key=lambda cmap: cmap.name)


def ranges_of(cids: dict[int, int]) -> list[list[int]]:
    """Runs of [first code, length, first CID]. A run of CID 0 stays at 0."""
    runs: list[list[int]] = []
    for code, cid in sorted(cids.items()):
        first, length, first_cid = runs[-1] if runs else (-1, 0, 0)
        if code == first + length and cid == (first_cid and first_cid + length):
            runs[-1][1] += 1
        else:
            runs.append([code, 1, cid])
    return runs


def shortest_ranges(cmap: CMap, earlier: list[CMap]) -> tuple[CMap | None, list[list[int]]]:
    """Returns a base CMap, if one helps, and the ranges that differ from it. Most CMaps differ little from another."""
    best: tuple[CMap | None, list[list[int]]] = None, ranges_of(cmap.cids)
    relatives = [old for old in earlier if (old.collection, bool(old.form)) == (cmap.collection, bool(cmap.form))]
    if relatives:
        base = min(relatives, key=lambda old: len(old.cids.items() ^ cmap.cids.items()))
        changed = dict.fromkeys(base.cids.keys() - cmap.cids.keys(), 0) | dict(cmap.cids.items() - base.cids.items())
        best = min(best, (base, ranges_of(changed)), key=lambda choice: len(choice[1]))
    return best


def cmaps_source() -> str:
    cmaps = all_cmaps()
    number_of = {cmap.name: number for number, cmap in enumerate(cmaps, 1)}
    rows: list[tuple[object, ...]] = []
    ranges: list[list[int]] = []
    codespaces: list[Codespace] = []
    places: dict[tuple[Codespace, ...], int] = {}
    for index, cmap in enumerate(cmaps):
        base, own = shortest_ranges(cmap, cmaps[:index])
        if cmap.codespaces not in places:
            places[cmap.codespaces] = len(codespaces)
            codespaces += cmap.codespaces
        spans = len(ranges), len(own), places[cmap.codespaces], len(cmap.codespaces)
        traits = number_of[base.name] if base else 0, cmap.collection, cmap.form, int(cmap.vertical)
        rows.append((f'"{cmap.name}"', *spans, *traits))
        ranges += own
    return c_file(
        "Adobe's CMap resources",
        constant("pc_predefined_cmap_count", len(rows)),
        records("pc_predefined_cmap", "pc_predefined_cmaps", rows),
        records("pc_codespace", "pc_predefined_codespaces", ((hex(a), hex(b), size) for a, b, size in codespaces)),
        numbers(32, "pc_cid_range_starts", (first for first, _, _ in ranges)),
        numbers(32, "pc_cid_range_values", ((length - 1) << 16 | cid for _, length, cid in ranges)),
    )


def collection_texts(ordering: str) -> list[str]:
    source = (ROOT / f"Adobe-{ordering}" / f"Adobe-{ordering}-UCS2").read_text()
    texts: dict[int, str] = {}
    for *ends, target in [*entries(source, "bfchar"), *entries(source, "bfrange")]:
        text = bytes.fromhex(target).decode("utf-16-be")
        for offset, cid in enumerate(range(int(ends[0], 16), int(ends[-1], 16) + 1)):
            texts[cid] = VARIATION_SELECTORS.sub("", text[:-1] + chr(ord(text[-1]) + offset)).replace("\ufffd", "")
    return [texts.get(cid, "") for cid in range(max(texts) + 1)]


def collections_source() -> str:
    rows: list[tuple[str, int, int]] = []
    texts: list[str] = []
    for ordering in ORDERINGS:
        own = collection_texts(ordering)
        rows.append((f'"{ordering}"', len(texts), len(own)))
        texts += own
    return c_file(
        "Adobe's mapping resources for PDF",
        constant("pc_collection_count", len(rows)),
        records("pc_collection", "pc_collections", rows),
        spellings("pc_cid", texts),
    )
