"""What pdfcore asks of an OCR engine."""

from collections.abc import Iterable, Sequence
from contextvars import ContextVar
from typing import TYPE_CHECKING, NamedTuple, Protocol

from pdfcore.limits import NO_DEADLINE, Deadline

if TYPE_CHECKING:
    from PIL.Image import Image

# The timeout of the job that calls an engine, which the built-in ones obey beside their own.
job_deadline: ContextVar[Deadline] = ContextVar("job_deadline", default=NO_DEADLINE)


class OcrText(NamedTuple):
    """A word or a line that an engine found."""

    text: str
    bbox: Sequence[float]
    """Left, top, right and bottom, in pixels from the picture's top-left corner."""
    confidence: float = 1.0
    """From 0 to 1."""
    rotation: int = 0
    """Degrees clockwise, if the engine knows that the text is turned: 90, 180 or 270."""


class OcrEngine(Protocol):
    """An OCR engine is any object with this method. Its ``name`` and ``model``, if any, go into the provenance."""

    def recognize(self, image: "Image", /) -> Iterable[OcrText]:
        """Returns the text of an RGB picture, ideally in reading order. An exception is reported on the page."""


def time_allowed(timeout: float) -> float:
    """An engine's own timeout, cut to what is left of the job's."""
    deadline = job_deadline.get()
    deadline.check()
    remaining = deadline.remaining()
    return timeout if remaining is None else min(timeout, remaining)
