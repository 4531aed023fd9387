"""A program written against a release keeps working: names, signatures, records, flags and JSON fields stay.

`record.py` wrote each release's folder. When a test here fails, mend the product and leave the folder alone.
"""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from release import surface

import pdfcore

RELEASES = {path.parent.name: json.loads(path.read_text()) for path in Path(__file__).parent.glob("*/surface.json")}
LAST_VERSION = max(RELEASES, key=lambda version: [*map(int, version.split("."))])
FRAMEWORKS = {
    "pdfcore.integrations.langchain.PdfcoreLoader": pytest.mark.needs("langchain_core"),
    "pdfcore.integrations.llama_index.PdfcoreReader": pytest.mark.needs("llama_index"),
}


def released(part):
    return [
        pytest.param(name, promised, id=f"{version}-{name}", marks=FRAMEWORKS.get(name, ()))
        for version, release in RELEASES.items()
        for name, promised in release[part].items()
    ]


def broken_parameters(old, new):
    """The released parameters that are gone, changed or moved, and the new ones that old calls do not give."""
    positional = [parameter for parameter in old if " POSITIONAL" in parameter]
    moved = [parameter for place, parameter in enumerate(positional) if new[place : place + 1] != [parameter]]
    needed = [parameter for parameter in new if parameter.endswith(" required") and " VAR_" not in parameter]
    return {*moved, *(set(old) - set(new)), *(set(needed) - set(old))}


@pytest.mark.parametrize(
    ("new", "is_broken"),
    [
        (["a POSITIONAL_OR_KEYWORD required", "b POSITIONAL_OR_KEYWORD 1", "c KEYWORD_ONLY None"], False),
        (["a POSITIONAL_OR_KEYWORD required", "b POSITIONAL_OR_KEYWORD 2"], True),
        (["a POSITIONAL_OR_KEYWORD required", "c POSITIONAL_OR_KEYWORD 0", "b POSITIONAL_OR_KEYWORD 1"], True),
        (["a POSITIONAL_OR_KEYWORD required", "b POSITIONAL_OR_KEYWORD 1", "c KEYWORD_ONLY required"], True),
        (["a POSITIONAL_OR_KEYWORD required"], True),
    ],
)
def test_a_signature_may_only_gain_optional_parameters(new, is_broken):
    assert bool(broken_parameters(["a POSITIONAL_OR_KEYWORD required", "b POSITIONAL_OR_KEYWORD 1"], new)) == is_broken


@pytest.mark.parametrize(("name", "promised"), released("names"))
def test_public_name(name, promised):
    assert name in surface.public_names()
    value = surface.resolve(name)
    assert surface.resolve(promised["home"]) is value
    found = surface.describe(value)
    assert found.get("fields") == promised.get("fields")
    assert set(promised.get("bases", ())) <= set(found.get("bases", ()))
    assert promised.get("values", {}).items() <= found.get("values", {}).items()
    if "parameters" in promised:
        assert broken_parameters(promised["parameters"], found["parameters"]) == set()
    for member, parameters in promised.get("members", {}).items():
        assert (found["members"][member] is None) == (parameters is None), member
        assert broken_parameters(parameters or [], found["members"][member] or []) == set(), member


def test_the_modules_that_defined_public_names_are_attributes_of_the_package():
    homes = {name["home"] for release in RELEASES.values() for name in release["names"].values()}
    code = "import pdfcore; " + "; ".join(home for home in sorted(homes) if "integrations" not in home)
    assert subprocess.run([sys.executable, "-c", code], cwd=surface.SAMPLE.parents[1]).returncode == 0


@pytest.mark.parametrize(("command", "promised"), released("commands"))
def test_flags(command, promised):
    found = surface.flags(command)
    for name, flag in promised.items():
        assert (found[name]["values"], found[name]["default"]) == (flag["values"], flag["default"]), name
        assert set(flag["choices"]) <= set(found[name]["choices"]), name


@pytest.fixture(scope="module")
def json_fields():
    return surface.json_fields()


@pytest.mark.parametrize(("command", "promised"), released("json"))
def test_json_fields(json_fields, command, promised):
    assert set(promised) - set(json_fields[command]) == set()


def changed_under_one_version(version, outputs):
    stored = RELEASES[LAST_VERSION]["outputs"]
    return [command for command in stored if version == LAST_VERSION and outputs[command] != stored[command]]


def test_changed_output_comes_with_a_new_version():
    """The version is in the cache's key, so without a new one a correction never reaches a user with a cache."""
    outputs = surface.sample_outputs()
    assert changed_under_one_version(pdfcore.__version__, outputs) == [], "raise the version in pdfcore/_version.py"
    assert "export" in changed_under_one_version(LAST_VERSION, outputs | {"export": "other"})
