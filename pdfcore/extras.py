"""Optional packages, which load on first use."""

from importlib import import_module
from typing import Any

from pdfcore._forks import holding_back_forks
from pdfcore.errors import MissingDependencyError


def require(module: str, extra: str, purpose: str) -> Any:
    """Imports `module`, or says which extra brings it."""
    try:
        with holding_back_forks():
            return import_module(module)
    except ImportError as error:
        raise MissingDependencyError(f'{purpose} needs the extra "{extra}": pip install "pdfcore[{extra}]"') from error
