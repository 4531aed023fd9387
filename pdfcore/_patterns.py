"""Regular expressions that cost nothing until they are used."""

import re
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:

    def LazyPattern(source: str, flags: int = 0) -> re.Pattern[str]: ...

else:

    class LazyPattern:
        """Stands for a compiled pattern, and compiles it at its first use.

        Compiling all of them takes longer than converting a short document, and most documents need only a few.
        """

        def __init__(self, source: str, flags: int = 0) -> None:
            self.pattern = source
            self._flags = flags

        def __getattr__(self, name: str) -> Any:
            if name.startswith("_"):
                raise AttributeError(name)
            return vars(self).setdefault(name, getattr(re.compile(self.pattern, self._flags), name))


__all__ = ["LazyPattern"]
