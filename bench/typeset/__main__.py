"""The command line of the generator."""

import argparse
import time
from collections import Counter
from pathlib import Path

from .generate import generate
from .kinds import KINDS, USUAL_KINDS
from .producers import PRODUCERS
from .theme import PACKAGES

BATCH = 200  # documents held in memory at a time


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m bench.typeset",
        description="Writes PDFs with their labelled blocks.",
        epilog=f"Needs pillow, pypdfium2, typst and weasyprint, and these Debian packages: {PACKAGES}",
    )
    parser.add_argument("folder", type=Path)
    parser.add_argument("--count", type=int, default=100, help="documents to typeset, of which a few are dropped")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--start", type=int, default=0, help="the first document's number, to make a set in parts")
    parser.add_argument("--kinds", nargs="+", choices=KINDS, default=USUAL_KINDS)
    parser.add_argument("--producer", choices=PRODUCERS, default="", help="use this producer for all documents")
    options = parser.parse_args()
    numbers, counts, began = range(options.start, options.start + options.count), Counter[str](), time.monotonic()
    for at in range(0, len(numbers), BATCH):
        counts += generate(options.folder, numbers[at : at + BATCH], options.seed, options.kinds, options.producer)
    for outcome, count in counts.most_common():
        print(f"{count:6} {outcome}")
    print(f"{time.monotonic() - began:6.0f} seconds")


if __name__ == "__main__":
    main()
