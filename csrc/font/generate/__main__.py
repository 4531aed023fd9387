"""Writes csrc/font/generated/. Run it from the root of the checkout: python -m csrc.font.generate

It reads the Debian packages aglfn, poppler-data and unicode-data, and the Python packages fonttools and matplotlib.
"""

import argparse
import sys
from pathlib import Path

from . import cjk, glyph_names, simple_fonts, variants

OUTPUT = Path(__file__).parent.parent / "generated"
FILES = {
    "glyph_name_tables.c": glyph_names.source,
    "variant_tables.c": variants.source,
    "simple_font_tables.c": simple_fonts.source,
    "collection_tables.c": cjk.collections_source,
    "cmap_tables.c": cjk.cmaps_source,
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--check", action="store_true", help="write nothing, and fail if a file is out of date")
    check = parser.parse_args().check
    stale = False
    for name, source in FILES.items():
        path, text = OUTPUT / name, source()
        if path.exists() and path.read_text() == text:
            continue
        if check:
            print(f"{path} is out of date", file=sys.stderr)
            stale = True
        else:
            path.write_text(text)
    return int(stale)


if __name__ == "__main__":
    sys.exit(main())
