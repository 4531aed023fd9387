import os
import signal
import sys

import pytest

pytest_plugins = ["pytester", "selection"]

LONGEST_BYTES_IN_AN_ID = 20

os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # before any test, or a library that it uses, loads ONNX Runtime
# A shell has its background jobs ignore Ctrl-C, and the commands under test would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_make_parametrize_id(val, argname):
    """Keeps whole files out of test ids. A ZIP holds the time, and xdist's workers must agree on each id."""
    return argname if isinstance(val, bytes) and len(val) > LONGEST_BYTES_IN_AN_ID else None


@pytest.fixture(autouse=True)
def strict_pillow():
    """Importing WeasyPrint has Pillow accept truncated pictures, in the whole process."""
    if module := sys.modules.get("PIL.ImageFile"):
        module.LOAD_TRUNCATED_IMAGES = False
