"""Speed, memory and quality, measured beside other readers."""

import os

os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # PyMuPDF's layout model loads ONNX Runtime, which would report to Microsoft
