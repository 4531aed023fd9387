"""From the options of a conversion to its engine."""

import os

from pdfcore.ocr.engine import OcrEngine
from pdfcore.ocr.http import HttpEngine
from pdfcore.ocr.rapid import RapidOcrEngine
from pdfcore.ocr.tesseract import TesseractEngine


def choose_engine(
    engine: str | OcrEngine | None, language: str | None, model_directory: str | os.PathLike[str] | None, offline: bool
) -> OcrEngine:
    """Makes the engine that the options name. It loads no library or model, so it also serves to check them."""
    if engine is None or engine == "rapidocr":
        return RapidOcrEngine(language, model_directory=model_directory, offline=offline)
    if engine == "tesseract":
        return TesseractEngine(language or "eng", model_directory=model_directory)
    if isinstance(engine, str):
        if "://" not in engine:
            raise ValueError(f'the engine is "rapidocr", "tesseract" or the address of a server, not {engine!r}')
        if model_directory is not None:
            raise ValueError("an OCR server has its own models, and takes no model_directory")
        return HttpEngine(engine, language=language or "en")
    if isinstance(engine, type) or not callable(getattr(engine, "recognize", None)):
        raise TypeError(f"an engine is an object with the method recognize(image), not {engine!r}")
    if language is not None or model_directory is not None:
        raise ValueError("ocr_language and model_directory go with an engine's name; an object has its own")
    return engine
