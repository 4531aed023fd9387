"""Composes, typesets, labels and writes a set of documents."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path

from .keys import Keys
from .kinds import compose
from .labels import Rejected, read_labels
from .model import Document
from .producers import PRODUCERS


def generate(folder: Path, numbers: Iterable[int], seed: int, kinds: list[str], producer: str = "") -> Counter[str]:
    """Writes NAME.pdf and NAME.json for each number, and counts those written and those dropped, by reason.

    A document depends on the seed, its number and `kinds` alone, so that a set can be made in parts.
    """
    folder.mkdir(parents=True, exist_ok=True)
    batches: dict[str, dict[str, tuple[Document, Keys]]] = defaultdict(dict)
    for number in numbers:
        kind, chosen, document = compose(f"{seed} {number}", kinds, producer)
        batches[chosen][f"{seed}-{number:05}-{kind}-{chosen}"] = document, Keys()
    counts = Counter[str]()
    for chosen, batch in batches.items():
        pdfs = PRODUCERS[chosen](list(batch.values()))
        for (name, (document, keys)), pdf in zip(batch.items(), pdfs, strict=True):
            try:
                blocks, pages = read_labels(pdf, keys, len(document.sheets))
            except Rejected as fault:
                counts[f"dropped from {chosen}: {fault}"] += 1
                continue
            (folder / f"{name}.pdf").write_bytes(keys.recolor(pdf, pages))
            (folder / f"{name}.json").write_text(json.dumps(blocks, ensure_ascii=False), encoding="utf-8")
            counts["written"] += 1
    return counts
