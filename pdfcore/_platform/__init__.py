"""All that differs between operating systems. `posix` and `windows` define the same names; `posix` explains them.

Every program loads this, so the two import what only batches and other programs need when it is first used.
"""

import sys

if sys.platform == "win32":
    from pdfcore._platform.windows import *  # noqa: F403
else:
    from pdfcore._platform.posix import *  # noqa: F403
