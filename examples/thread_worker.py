"""A worker that shares pdfcore between threads, and that no document can stall or swamp.

    python examples/thread_worker.py examples/sample.pdf other.pdf

It prints a line of JSON for each file. A service would take its paths from a queue instead.
"""

import json
import sys
from concurrent.futures import ThreadPoolExecutor

import pdfcore

THREADS = 4
# Each document has a budget of its own, so the engine holds at most THREADS times max_memory.
LIMITS = pdfcore.Limits(timeout=30, max_memory=256 << 20, max_decoded_bytes=64 << 20)


def handle(path: str) -> dict[str, object]:
    try:
        result = pdfcore.convert(path, limits=LIMITS)
    except (pdfcore.PdfError, OSError) as error:
        return {"path": path, "error": f"{type(error).__name__}: {error}"}
    missing = [warning.message for warning in result.warnings if warning.lost]
    return {"path": path, "pages": len(result.pages), "missing": missing, "markdown": result.markdown}


if __name__ == "__main__":
    with ThreadPoolExecutor(THREADS) as pool:
        for answer in pool.map(handle, sys.argv[1:]):
            print(json.dumps(answer))
