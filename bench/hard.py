"""The CPU time that each hard input of the tests takes with the default limits: python -m bench.hard [PATTERN]"""

import re
import sys
from functools import partial
from importlib import import_module

from bench.measure import ROOT

MOST_SECONDS = 2
SECONDS_TO_HANG = 120


def main(pattern: str = "") -> int:
    sys.path.insert(0, str(ROOT / "tests" / "support"))
    hard = vars(import_module("hard_inputs"))
    limits = hard["DEFAULT_LIMITS"]
    builders = hard["BUILDERS"] | {f"flood_of_{name}": partial(hard["flood"], name, limits) for name in hard["FLOODS"]}
    slowest = 0.0
    print(f"{'input':42} {'text':>6}  {'its outcome':19} {'slowest':>7}  way, and its outcome")
    for name in filter(re.compile(pattern).search, builders):
        # Spans take every part of the engine. Where that is what stops, the other ways add nothing.
        stops_early = name.startswith("flood") or hard["EXPECTED"][name].startswith("max_")
        ways = ["text", "spans"] if stops_early else [*hard["WAYS"], *hard["JOBS"]]
        read = hard["read_in_child"](builders[name](), ways, SECONDS_TO_HANG)
        way = max(ways, key=read.__getitem__)
        (seconds, outcome), (most, last) = read["text"], read[way]
        print(f"{name:42} {seconds:6.2f}  {outcome[:17]!r:19} {most:7.2f}  {way} {last[:17]!r}", flush=True)
        slowest = max(slowest, most)
    print(f"The slowest took {slowest:.2f} s; the goal is {MOST_SECONDS} s.")
    return slowest > MOST_SECONDS


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
