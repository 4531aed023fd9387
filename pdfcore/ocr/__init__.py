"""Reads the pages that need it with an OCR engine. The engines' libraries load when the first page reaches them."""

from pdfcore.ocr.engine import OcrEngine, OcrText
from pdfcore.ocr.http import HttpEngine
from pdfcore.ocr.rapid import RapidOcrEngine
from pdfcore.ocr.tesseract import TesseractEngine

__all__ = ["HttpEngine", "OcrEngine", "OcrText", "RapidOcrEngine", "TesseractEngine"]
