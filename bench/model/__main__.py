"""Fits the trees of one decision on labelled folders, and writes their table.

python -m bench.model DECISION --real FOLDER --generated FOLDER
"""

import argparse
import warnings
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import lightgbm
import numpy

from bench.model.labels import Sample
from bench.model.samples import samples
from bench.model.tables import DEPTH, LEAVES, forest_source

GENERATED = Path(__file__).parents[2] / "csrc" / "model" / "generated"


class Recipe(NamedTuple):
    trees: int
    rate: float
    real_weight: float  # of a sample from a real document, against a generated one
    rising: str  # the features that can only raise the score, which keeps it sane on pages unlike any seen
    falling: str


RECIPES = {
    "furniture": Recipe(
        150,
        0.1,
        1,
        "white_inwards row_white island_white outside_text running_word row_running_words island_running_words"
        " row_numbers island_numbers rule_inwards",
        "depth distance size points size_of_largest row_size island_size currencies content_word row_content_words"
        " island_content_words opens_raised row_depth island_depth",
    ),
    "join": Recipe(
        120,
        0.15,
        2,
        "",
        "step step_over_leading step_over_least step_over_above step_over_below step_over_both divider other_panel"
        " size_change size_change_at_break other_font other_font_at_break color_change color_change_at_break"
        " italic_change underline_change room room_share near_room capitals_change",
    ),
    "heading": Recipe(
        200,
        0.1,
        2,
        "size weight bold one_style underlined other_font size_over_after weight_over_after other_font_than_after"
        " color_from_after style_over_text capitals_over_after",
        "lines length digits inner_stops currencies style_share style_closed style_length same_style_as_after",
    ),
    "table_inside": Recipe(
        160,
        0.12,
        1,
        "inner_verticals run_rows run_numbers up_aligned down_aligned row_above_aligned row_below_aligned amounts",
        "is_caption up_closed down_closed overshoots_rule_above overshoots_rule_below",
    ),
    "table_joined": Recipe(
        120,
        0.15,
        2,
        "verticals_from_above",
        "step step_over_before step_over_after step_over_widest_before step_over_widest_after is_caption",
    ),
    "table_header": Recipe(80, 0.15, 2, "bold", "amounts"),
    "table_row": Recipe(
        160,
        0.15,
        2,
        "step step_over_least step_over_median step_over_before step_over_after ruled number_pairs first_room",
        "lower_case_pairs",
    ),
}
MOST_PER_DOCUMENT = 300  # samples; those of a longer document weigh less, so that one template does not decide


class Table(NamedTuple):
    """Samples as arrays."""

    samples: list[Sample]
    rows: Any
    answers: Any
    weights: Any


def gather(folder: Path, decision: str, weight: float = 1) -> Table:
    with ProcessPoolExecutor(initializer=warnings.simplefilter, initargs=("ignore",)) as pool:
        documents = list(pool.map(partial(samples, decision=decision), sorted(folder.glob("*.pdf")), chunksize=8))
    found = [sample for document in documents for sample in document]
    rows = numpy.frombuffer(b"".join(sample.row for sample in found), numpy.float32).reshape(len(found), -1)
    weights = [weight * min(1, MOST_PER_DOCUMENT / len(document)) for document in documents for _ in document]
    return Table(found, rows, numpy.array([sample.answer for sample in found]), numpy.array(weights))


def fit(recipe: Recipe, tables: Sequence[Table], **changes: Any) -> lightgbm.Booster:
    names = tables[0].samples[0].names
    directions = dict.fromkeys(recipe.rising.split(), 1) | dict.fromkeys(recipe.falling.split(), -1)
    assert set(directions) <= set(names), set(directions) - set(names)
    settings = {
        "objective": "binary",
        "learning_rate": recipe.rate,
        "max_depth": DEPTH,
        "num_leaves": LEAVES,
        "min_data_in_leaf": 30,
        "lambda_l2": 10,
        "feature_fraction": 0.5,
        "max_bin": 63,
        "use_missing": False,
        "monotone_constraints": [directions.get(name, 0) for name in names],
        "deterministic": True,
        "force_col_wise": True,
        "num_threads": 1,
        "seed": 1,
        "verbose": -1,
    }
    rows, answers, weights = (numpy.concatenate([table[index] for table in tables]) for index in (1, 2, 3))
    return lightgbm.train(
        settings | changes, lightgbm.Dataset(rows, answers, weight=weights, feature_name=names), recipe.trees
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("decision", choices=list(RECIPES))
    parser.add_argument("--real", type=Path, required=True)
    parser.add_argument("--generated", type=Path, nargs="+", required=True)
    options = parser.parse_args()
    recipe = RECIPES[options.decision]
    tables = [
        gather(options.real, options.decision, recipe.real_weight),
        *(gather(folder, options.decision) for folder in options.generated),
    ]
    model = fit(recipe, tables)
    (GENERATED / f"{options.decision}.c").write_text(forest_source(options.decision, model.dump_model()))
    real, *generated = (len(table.samples) for table in tables)
    print(f"{options.decision}: {real} real and {sum(generated)} generated samples")


if __name__ == "__main__":
    main()
