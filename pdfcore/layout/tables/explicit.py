"""Makes the regions whose columns, rows or both the user has given."""

from math import inf

from pdfcore.geometry import BBox, enclosing
from pdfcore.layout.tables.regions import Region, rules_in
from pdfcore.layout.tables.upright_page import Rule, RuleGroup, UprightPage


def explicit_regions(page: UprightPage, groups: list[RuleGroup], found: list[BBox]) -> list[Region]:
    """Returns the regions that the user's lines bound.

    On an axis without such lines, a region reaches as far as the tables `found`, or else as far as the text.
    """
    way = -1 if page.data.right_to_left else 1
    xs = sorted({way * x for x in page.settings.explicit_vertical_lines})
    ys = sorted(set(page.settings.explicit_horizontal_lines))
    limits = BBox(xs[0] if xs else -inf, ys[0] if ys else -inf, xs[-1] if xs else inf, ys[-1] if ys else inf)
    boxes = [box for box in found if box.overlap(limits)]
    if xs and ys:
        boxes = [limits]
    elif not boxes and (runs := page.runs(page.within(limits))):
        boxes = [enclosing(run.box for run in runs)]
    regions = []
    for x0, y0, x1, y1 in boxes:
        box = BBox(xs[0] if xs else x0, ys[0] if ys else y0, xs[-1] if xs else x1, ys[-1] if ys else y1)
        horizontals, verticals = rules_in(box, groups)
        regions.append(
            Region(
                box,
                [Rule(y, box.x0, box.x1) for y in ys] or horizontals,
                [Rule(x, box.y0, box.y1) for x in xs] or verticals,
                is_lattice=True,
            )
        )
    return regions
