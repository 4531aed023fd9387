"""Sets a third of a labelled set aside, so that a figure can be given for files that nothing was tuned on.

python -m bench.split FOLDER OUT    makes OUT/tuning and OUT/aside, with links to the files of FOLDER

Files of one publisher or template stay together. They are told by their names, and never by their content.
"""

import hashlib
import re
import sys
from collections import defaultdict
from pathlib import Path

ASIDE_SHARE = 1 / 3
# Series that share a template, and whose names do not simply differ in their numbers.
SERIES = [
    r"0\d-[a-z0-9]",
    r"20\d-[a-d]-fedramp",
    r"fpki-(common|fbca)-cp-\d",
    r"fpki-(x509|common-profile)",
    r"fips201|pacs",
    r"fds-|.*federal-data-strategy|data-(ethics|skills|innovation)|assessing-data",
    r"profiles?-in-data",
    r"mde-|web-",
    r"title-i|guidance-2010",
    r"apple-",
    r"annual-report-fy2024",
    r".*20250320-annual",
]
_PAGE_OR_ISSUE = re.compile(r"-(?:p|page|newsletter-)\d*$|(?<=^eu-\d{3}|^us-\d{3})[a-z]$|(?<=^\d{13})\d$")


def family(name: str) -> str:
    return next((series for series in SERIES if re.match(series, name)), _PAGE_OR_ISSUE.sub("", name))


def split(folder: Path) -> tuple[list[Path], list[Path]]:
    """Returns the PDFs to tune on, and those set aside. Families are taken in the order of a hash of their names."""
    families = defaultdict(list)
    paths = sorted(folder.glob("*.pdf"))
    for path in paths:
        families[family(path.stem)].append(path)
    aside: list[Path] = []
    for name in sorted(families, key=lambda name: hashlib.sha256(name.encode()).digest()):
        if len(aside) < ASIDE_SHARE * len(paths):
            aside += families[name]
    return [path for path in paths if path not in aside], sorted(aside)


def main() -> None:
    folder, out = map(Path, sys.argv[1:])
    for part, paths in zip(("tuning", "aside"), split(folder), strict=True):
        (out / part).mkdir(parents=True)
        for path in paths:
            for file in [path, *folder.glob(f"{path.stem}.[!p]*"), *folder.glob(f"{path.stem}-str.xml")]:
                (out / part / file.name).symlink_to(file.resolve())


if __name__ == "__main__":
    main()
