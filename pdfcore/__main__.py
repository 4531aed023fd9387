"""The program `pdfcore`."""

import gc
import sys

# More objects than loading the code makes, so that the collector does not walk them over and over.
_ALLOCATIONS_PER_COLLECTION = 100_000


def main() -> int:
    gc.set_threshold(_ALLOCATIONS_PER_COLLECTION)
    from pdfcore import cli

    code = cli.main()
    gc.freeze()  # nor does it need to walk them as the process ends
    return code


if __name__ == "__main__":
    sys.exit(main())
