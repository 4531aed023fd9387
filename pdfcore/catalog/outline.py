"""The outline, or table of contents (ISO 32000-2, 12.3.3)."""

from pdfcore.catalog.destinations import Destinations
from pdfcore.catalog.graph import Graph
from pdfcore.catalog.records import TOCEntry

FOLLOW = "First Next Title A Kids"


def read_outline(graph: Graph, destinations: Destinations) -> list[TOCEntry]:
    root = graph.dictionary(graph.catalog().get("Outlines"))
    entries = []
    pending = [(root["First"], 0)] if graph.enter(root) and root.get("First") is not None else []
    while pending:
        value, level = pending.pop()
        item = graph.dictionary(value)
        if not item:
            graph.lose("bad_outline", "an outline entry is missing, and with it those that follow")
        if not graph.enter(item):
            continue
        entries.append(TOCEntry(graph.text(item.get("Title")) or "", level, *destinations.target(graph, item)))
        if item.get("Next") is not None:
            pending.append((item["Next"], level))
        if item.get("First") is not None:
            pending.append((item["First"], level + 1))
    return entries
