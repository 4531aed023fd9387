"""Tells which pages need OCR, and reads them with an engine. An engine's libraries load when a page reaches it."""

from typing import TYPE_CHECKING

from pdfcore._lazy import lazy_names

__all__ = ["HttpEngine", "OcrEngine", "OcrText", "RapidOcrEngine", "TesseractEngine"]

if TYPE_CHECKING:
    from pdfcore.ocr.engine import OcrEngine, OcrText
    from pdfcore.ocr.http import HttpEngine
    from pdfcore.ocr.rapid import RapidOcrEngine
    from pdfcore.ocr.tesseract import TesseractEngine
else:
    __getattr__, __dir__ = lazy_names(
        globals(),
        {
            "pdfcore.ocr.engine": ["OcrEngine", "OcrText"],
            "pdfcore.ocr.http": ["HttpEngine"],
            "pdfcore.ocr.rapid": ["RapidOcrEngine"],
            "pdfcore.ocr.tesseract": ["TesseractEngine"],
        },
    )
