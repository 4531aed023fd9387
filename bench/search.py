"""Measures how many quotes a search finds at the right place, and what it costs beside plain text.

python -m bench.search FOLDER [--seed N] [--quotes N] [--misses]

Quotes of eight words are taken at random from PyMuPDF's blocks, and from our own Markdown with its marks. A quote is at
the right place if one match covers its first and its last word, on its page.
"""

import argparse
import random
import re
import warnings
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from pathlib import Path
from statistics import geometric_mean
from time import perf_counter
from typing import NamedTuple

import pdfcore
from pdfcore import BBox, Match

WORDS = 8
ROUNDS = 5


class Quote(NamedTuple):
    text: str
    ends: Sequence[tuple[int, BBox]]  # the page and box of its first and last word


def peer_quotes(path: Path, count: int, chance: random.Random) -> Iterator[Quote]:
    import pymupdf

    pymupdf.TOOLS.mupdf_display_errors(False)
    places = []
    with pymupdf.open(path) as document:
        for page in document:
            for _, group in groupby(page.get_text("words"), key=lambda word: word[5]):
                block = list(group)
                places += [(page.number, page.rotation_matrix, block, at) for at in range(len(block) - WORDS + 1)]
    for number, turn, block, start in chance.sample(places, min(count, len(places))):
        words = block[start : start + WORDS]
        ends = [(number, BBox(*pymupdf.Rect(word[:4]) * turn)) for word in (words[0], words[-1])]
        yield Quote(" ".join(word[4] for word in words), ends)


def markdown_quotes(result: pdfcore.Result, count: int, chance: random.Random) -> Iterator[Quote]:
    tokens = list(re.finditer(r"\S+", result.markdown))
    for start in chance.sample(range(max(len(tokens) - WORDS, 0)), min(count, max(len(tokens) - WORDS, 0))):
        first, last = tokens[start].start(), tokens[start + WORDS - 1].end()
        if words := [word for word in result.locate(first, last) if any(map(str.isalnum, word.text))]:
            yield Quote(result.markdown[first:last], [(word.page_number, word.bbox) for word in (words[0], words[-1])])


def is_found(quote: Quote, matches: Sequence[Match]) -> bool:
    def covers(match: Match, page: int, word: BBox) -> bool:
        return any(box.overlap(word) > min(box.area(), word.area()) / 3 for box in match.boxes_on(page))

    return any(all(covers(match, *end) for end in quote.ends) for match in matches)


def cost(path: Path, text: str) -> float:
    """The time of a search over that of plain text, each on a document that is opened anew; the best of some turns."""
    jobs: list[Callable[[pdfcore.Document], object]] = [
        lambda document: document.search(text),
        lambda document: [page.extract_text() for page in document],
    ]
    times: list[list[float]] = [[], []]
    for _ in range(ROUNDS):
        for job, taken in zip(jobs, times, strict=True):
            started = perf_counter()
            with pdfcore.open(path) as document:
                job(document)
            taken.append(perf_counter() - started)
    return min(times[0]) / min(times[1])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--quotes", type=int, default=10, help="of each kind from each file")
    parser.add_argument("--misses", action="store_true", help="print the quotes that were not found")
    parser.add_argument("--min", type=float, default=0, help="fail if a smaller share of PyMuPDF's quotes is found")
    arguments = parser.parse_args()
    warnings.simplefilter("ignore")
    found, tried, costs = Counter[str](), Counter[str](), defaultdict(list)
    for path in sorted(arguments.folder.glob("*.pdf")):
        chance = random.Random(f"{arguments.seed} {path.name}")
        result = pdfcore.convert(path)
        peers, ours = (
            list(peer_quotes(path, arguments.quotes, chance)),
            list(markdown_quotes(result, arguments.quotes, chance)),
        )
        with pdfcore.open(path) as document:
            for name, quotes, search in (
                ("PyMuPDF's blocks, in the document", peers, document.search),
                ("PyMuPDF's blocks, in the result", peers, result.search),
                ("our Markdown, in the document", ours, document.search),
                ("our Markdown, in the result", ours, result.search),
            ):
                for quote in quotes:
                    tried[name] += 1
                    if is_found(quote, matches := search(quote.text)):
                        found[name] += 1
                    elif arguments.misses:
                        print(f"{name}: {path.name}, page {quote.ends[0][0]}, {len(matches)} elsewhere: {quote.text!r}")
        for name, text in (("a quote", peers[0].text if peers else ""), ("'total'", "total"), ("'of the'", "of the")):
            if text:
                costs[name].append(cost(path, text))
    for name, count in tried.items():
        print(f"Quotes from {name}: {found[name]} of {count} found, {found[name] / count:.1%}")
    for name, ratios in costs.items():
        print(f"Searching for {name}: {geometric_mean(ratios):.2f}x plain text, and at most {max(ratios):.2f}x")
    first = next(iter(tried))
    if found[first] < arguments.min * tried[first]:
        raise SystemExit(f"fewer than {arguments.min:.1%} were found")


if __name__ == "__main__":
    main()
