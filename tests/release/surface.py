"""Describes the public surface of the installed pdfcore as plain data, so that two versions can be compared."""

import argparse
import enum
import hashlib
import inspect
import json
import os
import subprocess
import sys
import tempfile
from importlib import import_module
from pathlib import Path

import pdfcore
from pdfcore.cli import COMMANDS, build_parser

SAMPLE = Path(__file__).resolve().parents[2] / "examples" / "sample.pdf"

# Packages whose `__all__` is public, and the public names of other modules.
PACKAGES = ["pdfcore", "pdfcore.batch", "pdfcore.export", "pdfcore.ocr", "pdfcore.triage"]
OTHER_NAMES = [
    "pdfcore.debug.VisualDebugger",
    "pdfcore.provenance.Timings",
    "pdfcore.integrations.langchain.PdfcoreLoader",
    "pdfcore.integrations.llama_index.PdfcoreReader",
]
PROTOCOL_METHODS = {"__enter__", "__exit__", "__getitem__", "__iter__", "__len__"}
JSON_COMMANDS = [
    "dump --detail chars",
    "dump --format jsonl",
    "info",
    "toc --format json",
    "classify",
    "extract --format json",
    "export --format chunks",
    "export --metrics",
]
OUTPUT_COMMANDS = ["dump --detail chars", "text", "text --layout", "export", "export --format chunks", "tables"]


def resolve(name):
    module, _, attribute = name.rpartition(".")
    return getattr(import_module(module), attribute)


def public_names():
    return [f"{package}.{name}" for package in PACKAGES for name in import_module(package).__all__] + OTHER_NAMES


def _shown(default):
    if inspect.isfunction(default):
        return default.__name__
    if isinstance(default, tuple):
        return repr([_shown(item) for item in default])
    return repr(default)


def parameters(function):
    """Each parameter as "name kind default"."""
    return [
        f"{name} {each.kind.name} {'required' if each.default is each.empty else _shown(each.default)}"
        for name, each in inspect.signature(function).parameters.items()
    ]


def _members(kind):
    """The public methods with their parameters, and the properties with None."""
    own = {name for base in kind.__mro__ if base.__module__.startswith("pdfcore") for name in vars(base)}
    names = sorted(name for name in own if not name.startswith("_") or name in PROTOCOL_METHODS)
    values = {name: getattr(kind, name) for name in names if name not in getattr(kind, "_fields", ())}
    return {
        name: parameters(value) if inspect.isfunction(value) or inspect.ismethod(value) else None
        for name, value in values.items()
    }


def describe(value):
    """`home` is the module that pickles and cache entries name."""
    found = {"home": f"{value.__module__}.{value.__name__}"}
    if not inspect.isclass(value):
        return found | {"parameters": parameters(value)}
    found["bases"] = [base.__name__ for base in value.__mro__[1:] if issubclass(base, BaseException) or base is tuple]
    found["members"] = _members(value)
    if issubclass(value, enum.Enum):
        found["values"] = {member.name: member.value for member in value}
    elif issubclass(value, tuple):
        found |= {"fields": list(value._fields), "parameters": parameters(value)}
    elif inspect.isfunction(value.__init__) and value not in (pdfcore.Document, pdfcore.Page):  # `open` makes those
        found["parameters"] = parameters(value)
    return found


def flags(command):
    """The arguments of a command, by each spelling of their flag or by their position."""
    [commands] = (each for each in build_parser(command)._actions if isinstance(each, argparse._SubParsersAction))
    actions = commands.choices[command]._actions
    positions = [action for action in actions if not action.option_strings]
    return {
        name: {"values": action.nargs, "default": repr(action.default), "choices": list(action.choices or ())}
        for action in actions
        for name in action.option_strings or [f"position {positions.index(action)}"]
    }


def run(command, *arguments, exit_code=0):
    """Runs a command in the sample's folder, so that no output holds a path of this machine."""
    line = [sys.executable, "-m", "pdfcore", *command.split(), *map(str, arguments)]
    environment = os.environ | {"PYTHONPATH": str(Path(pdfcore.__file__).parent.parent)}
    done = subprocess.run(line, cwd=SAMPLE.parent, env=environment, capture_output=True)
    assert done.returncode == exit_code, done.stderr.decode()
    return done


def _paths(value, path=""):
    if isinstance(value, dict):
        for name, member in value.items():
            yield f"{path}.{name}"
            yield from _paths(member, f"{path}.{name}")
    elif isinstance(value, list):
        for item in value:
            yield from _paths(item, f"{path}[]")


def _fields_in(text):
    try:
        values = [json.loads(text)]
    except ValueError:
        values = map(json.loads, text.splitlines())
    return sorted({path for value in values for path in _paths(value)})


def json_fields():
    """The path of every member of the JSON that commands write for the sample.

    Members that the sample lacks are the fields of records, which `describe` lists.
    """
    found = {}
    for command in JSON_COMMANDS:
        done = run(command, SAMPLE.name)
        found[command] = _fields_in(done.stderr if "--metrics" in command else done.stdout)
    with tempfile.TemporaryDirectory() as folder:
        run("batch --format json --workers 1", SAMPLE, folder)
        found["batch --format json"] = _fields_in(Path(folder, "sample.pdf.json").read_bytes())
        found["batch manifest"] = _fields_in(Path(folder, "manifest.jsonl").read_bytes())
    return found


def sample_outputs():
    """A digest of each output of the sample."""
    return {command: hashlib.sha256(run(command, SAMPLE.name).stdout).hexdigest() for command in OUTPUT_COMMANDS}


def surface():
    return {
        "names": {name: describe(resolve(name)) for name in public_names()},
        "commands": {command: flags(command) for command in COMMANDS},
        "json": json_fields(),
        "outputs": sample_outputs(),
    }
