"""Runs every public job on each hard input of the tests, under a cap on time and memory.

python -m bench.hard [--check growth|timeout|full] [PATTERN]

growth   each input at a size and at ten times that. It fails where the cost grows much faster than the input.
timeout  the hard layouts in full size, with a short timeout. It fails where a job overstays.
full     each input in full size. It fails where the engine takes long to read or refuse it.
"""

import argparse
import re
import sys
from collections.abc import Callable, Iterator
from importlib import import_module
from typing import Any

from bench.measure import ROOT

sys.path.insert(0, str(ROOT / "tests" / "support"))
inputs, layouts, reading = map(import_module, ("hard_inputs", "hard_layouts", "hard_reading"))

SECONDS_TO_HANG = 60
MOST_GROWTH = 25  # for ten times the input; sorting and caches make a linear job grow by up to 20
NOISE_SECONDS, NOISE_MEGABYTES = 0.01, 4  # a smaller cost counts as so much
TIMEOUT, MOST_OVERSTAY = 0.3, 1  # seconds
MOST_SECONDS = 2
FLOOD = "flood_of_"

Finding = tuple[str, bool]  # a line of the report, and whether it is a failure


def read(name: str, share: float, ways: Callable[[bytes], list[str]], **limits: float) -> dict[str, Any]:
    bounds = inputs.DEFAULT_LIMITS._replace(**limits)
    if name.startswith(FLOOD):
        size = max(int(bounds.max_decoded_bytes * share), 2 * inputs.MB)
        data = inputs.flood(name.removeprefix(FLOOD), bounds._replace(max_decoded_bytes=size))
    else:
        data = inputs.build(name, share)
    return dict(reading.read_in_child(data, ways(data), SECONDS_TO_HANG, bounds))


def errors(readings: dict[str, Any]) -> Iterator[Finding]:
    return ((f"{way}: {each.outcome}", True) for way, each in readings.items() if each.outcome.endswith("Error"))


def growth(name: str) -> Iterator[Finding]:
    share = 0.4 if name in layouts.LAYOUTS else 0.04 if name.startswith(FLOOD) else 0.1
    small, large = read(name, share / 10, reading.every_way), read(name, share, reading.every_way)
    yield from errors(large)
    for field, noise in (("seconds", NOISE_SECONDS), ("megabytes", NOISE_MEGABYTES)):
        ratios = {way: getattr(large[way], field) / max(getattr(small[way], field), noise) for way in large}
        for way, ratio in ratios.items():
            if ratio > MOST_GROWTH or ratio == max(ratios.values()) > 0:
                yield f"{way} x{ratio:.0f} to {getattr(large[way], field):.2f} {field}", ratio > MOST_GROWTH
                if ratio <= MOST_GROWTH:
                    break


def has_timeout(way: str) -> bool:
    return way not in ("locate", "search_result")  # a result has no limits of its own


def timeout(name: str) -> Iterator[Finding]:
    if name in layouts.LAYOUTS:
        readings = read(name, 1, lambda data: [*filter(has_timeout, reading.every_way(data))], timeout=TIMEOUT)
        yield from errors(readings)
        way = max(readings, key=readings.__getitem__)
        yield f"{way} {readings[way].seconds:.2f} s", readings[way].seconds > TIMEOUT + MOST_OVERSTAY


def full(name: str) -> Iterator[Finding]:
    if name not in layouts.LAYOUTS:
        # Spans take every part of the engine. Where that is what stops, the other ways add nothing.
        stops_early = name.startswith(FLOOD) or inputs.EXPECTED[name].startswith("max_")
        readings = read(name, 1, lambda _: ["text", "spans"] if stops_early else [*reading.WAYS, *reading.JOBS])
        yield from errors(readings)
        way = max(readings, key=readings.__getitem__)
        yield (
            f"{way} {readings[way].seconds:.2f} s, {readings[way].outcome[:17]!r}",
            readings[way].seconds > MOST_SECONDS,
        )


def main() -> bool:
    checks = {"growth": growth, "timeout": timeout, "full": full}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("pattern", nargs="?", default="", help="of the inputs' names")
    parser.add_argument("--check", choices=list(checks), action="append", help="(default: all)")
    arguments = parser.parse_args()
    failures = 0
    for check in arguments.check or checks:
        for name in filter(
            re.compile(arguments.pattern).search, [*inputs.BUILDERS, *(FLOOD + each for each in inputs.FLOODS)]
        ):
            if findings := list(checks[check](name)):
                print(
                    f"{check:8}{name:44}", "; ".join("FAILED " * failed + line for line, failed in findings), flush=True
                )
                failures += any(failed for _, failed in findings)
    print(f"{failures} failed.")
    return failures > 0


if __name__ == "__main__":
    sys.exit(main())
