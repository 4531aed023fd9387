"""Word F1 per file, against the words that two of MuPDF, PDFium and Poppler agree on.

The reference is a vote, not the truth: where the page shows it to be wrong, the page wins.
Files without a reference are read too, and must not crash or hang.
"""

import gzip
import json
import re
import sys
import unicodedata
from collections import Counter
from statistics import mean

from bench.score.common import ReadFailed, Worker, command_line, f1
from bench.score.readers import PAGES

FIRST_PAGES = 10
LINE_END_HYPHEN = re.compile(r"[-\u00ad\u2010][ \t]*[\r\n]+\s*|[\x02\ufffe\u00ad]")
UNSPACED = r"\u0e00-\u0e7f\u2e80-\u9fff\uac00-\ud7af\uf900-\ufaff"
WORD = re.compile(rf"[{UNSPACED}]|[^\W_{UNSPACED}]+")


def words(pages: list[str]) -> Counter[str]:
    text = unicodedata.normalize("NFKC", "\n".join(pages))
    return Counter(WORD.findall(LINE_END_HYPHEN.sub("", text)))


def main() -> int:
    options = command_line(__doc__, PAGES)
    reference = json.loads(gzip.decompress((options.folder / "reference.json.gz").read_bytes()))
    worker, rows, fatal = Worker(), [], 0
    for path in sorted(options.folder.glob("*.pdf")):
        got, note = Counter[str](), ""
        try:
            got = words(worker.call(PAGES[options.reader], str(path), FIRST_PAGES))
        except ReadFailed as failure:
            note = str(failure)
            if note in ("CRASHED", "HUNG"):
                fatal += 1
                print(note, path.name)
        if path.name in reference:
            expected = Counter(reference[path.name])
            note = note or f"missing {list(expected - got)[:4]} extra {list(got - expected)[:4]}"
            rows.append((f1(expected, got), path.name, note))
    for score, name, note in sorted(rows)[: options.worst]:
        print(f"{score:.3f} {name} {note[:160]}")
    score, poor = mean(row[0] for row in rows), sum(row[0] < 0.9 for row in rows)
    print(f"{options.reader}: word F1 {score:.4f} on {len(rows)} files, {poor} under 0.9, {fatal} crashed or hung")
    return int(score < options.min or fatal > 0)


if __name__ == "__main__":
    sys.exit(main())
