"""The parts of a DOCX, XLSX or PPTX and the relationships between them (ECMA-376, part 2).

python-docx, python-pptx and openpyxl unpack parts outside the budget, and do not read Strict files.
"""

import posixpath
from collections.abc import Container, Iterator
from typing import NamedTuple
from urllib.parse import unquote
from xml.etree.ElementTree import Element

from pdfcore.errors import FormatError, PdfWarning
from pdfcore.formats import xmltree
from pdfcore.formats.archive import Archive

_CORE_PROPERTIES = {
    "title": "title",
    "creator": "author",
    "subject": "subject",
    "keywords": "keywords",
    "created": "creation_date",
    "modified": "mod_date",
}


class Relationship(NamedTuple):
    kind: str
    """The last word of its type, which Strict and Transitional share."""
    target: str
    """The name of a part, or an address outside the file, which is never fetched."""
    is_external: bool


class Part:
    """One part of a package, with its relationships. The part without a name is the package itself."""

    def __init__(self, archive: Archive, name: str = "", warnings: list[PdfWarning] | None = None) -> None:
        self._archive = archive
        self.name = name
        self.budget = archive.budget
        self.warnings = [] if warnings is None else warnings
        self._relationships = self._read_relationships()

    def _read_relationships(self) -> dict[str, Relationship]:
        folder, base = posixpath.split(self.name)
        name = posixpath.join(folder, "_rels", f"{base}.rels")
        found = {}
        for entry in xmltree.parse(self._archive.read(name), self.budget) if name in self._archive else ():
            target, is_external = entry.get("Target", ""), entry.get("TargetMode") == "External"
            if not is_external:
                target = posixpath.normpath(posixpath.join("/", folder, target.replace("\\", "/"))).lstrip("/")
                target = target if target in self._archive else unquote(target)
            found[entry.get("Id", "")] = Relationship(entry.get("Type", "").rpartition("/")[2], target, is_external)
        return found

    def read(self) -> bytes:
        return self._archive.read(self.name)

    def stream(self, parents: Container[str]) -> Iterator[Element]:
        """See :func:`xmltree.stream`."""
        return xmltree.stream(self.read(), self.budget, parents)

    def parse(self, page_number: int | None = None) -> Element:
        """Parses the part. A damaged one gives a warning and an empty tree, so that the rest is still read."""
        try:
            return next(self.stream(()))
        except FormatError as error:
            self.warn_lost(error, page_number)
            return Element("")

    def warn_lost(self, error: FormatError, page_number: int | None = None) -> None:
        self.warnings.append(PdfWarning("bad_part", f"{self.name}: {error}", page_number, lost=True))

    def target(self, identifier: str | None) -> str | None:
        """The name of the part that a relationship leads to."""
        found = self._relationships.get(identifier or "")
        return None if found is None or found.is_external else found.target

    def follow(self, identifier: str | None) -> "Part | None":
        name = self.target(identifier)
        return None if name is None else Part(self._archive, name, self.warnings)

    def targets(self, *kinds: str) -> list[str]:
        """The names of the parts that this one refers to in these ways."""
        return [entry.target for entry in self._relationships.values() if entry.kind in kinds and not entry.is_external]

    def related(self, *kinds: str) -> Iterator["Part"]:
        return (Part(self._archive, name, self.warnings) for name in dict.fromkeys(self.targets(*kinds)))

    def parse_related(self, kind: str) -> Element:
        """The tree of the part of this kind; an empty one if there is none."""
        return next((part.parse() for part in self.related(kind)), Element(""))

    def link(self, identifier: str | None) -> str | None:
        found = self._relationships.get(identifier or "")
        return found.target if found and found.is_external else None


def open_package(archive: Archive) -> tuple[Part, dict[str, str]]:
    """Returns the main part, and the metadata under the keys of a PDF's metadata."""
    package = Part(archive)
    main = next(package.related("officeDocument"), None)
    if main is None:
        raise FormatError("the Office file is damaged (it names no main part)")
    core = package.parse_related("core-properties")
    texts = {key: core.findtext(tag, "").strip() for tag, key in _CORE_PROPERTIES.items()}
    return main, {key: text for key, text in texts.items() if text}
