"""Reads the formulas of a document back, and has KaTeX render them."""

import json
import shutil
import subprocess
from pathlib import Path

import pdfcore

PROSE = (
    "The harbour was rebuilt over three summers by the people of the town, who carried the stone down from the quarry "
    "on carts of their own and laid it by hand at low water"
)
_RENDER = """
const katex = require(process.argv[1]), errors = [];
for (const latex of JSON.parse(require("fs").readFileSync(0, "utf8"))) {
    try { katex.renderToString(latex, {displayMode: true, strict: false}); }
    catch (error) { errors.push(`${latex}: ${error.message}`); }
}
console.log(JSON.stringify(errors));
"""


def formulas_in(blocks):
    """The LaTeX of each formula, with `$$` before that of a display."""
    found = []
    for block in blocks:
        runs = [run for cell in block.table.cells for run in cell.runs] if block.table else block.runs
        found += ["$$" * (block.kind == "formula") + run.latex for run in runs if run.latex]
    return found


def formulas_of(source, **options):
    return formulas_in(pdfcore.convert(source, **options).blocks)


def katex_errors(formulas):
    """What KaTeX says of those that it cannot render."""
    package = Path(shutil.which("katex")).resolve().parent
    texts = json.dumps([latex.removeprefix("$$") for latex in formulas])
    done = subprocess.run(["node", "-e", _RENDER, package], input=texts, capture_output=True, text=True, check=True)
    return json.loads(done.stdout)
