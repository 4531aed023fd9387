"""The systems that pdfcore is built for, each with CPython and zlib from conda-forge."""

import os
import subprocess
from pathlib import Path
from typing import NamedTuple

FOLDER = Path("build/cross").resolve()


class Target(NamedTuple):
    name: str
    triple: str  # zig's
    conda_platform: str
    python_version: str

    @property
    def is_windows(self):
        return self.conda_platform.startswith("win")

    @property
    def folder(self):
        return FOLDER / self.name

    @property
    def prefix(self):
        """The conda environment, which is made at first use."""
        prefix = FOLDER / "conda" / f"{self.conda_platform}-{self.python_version}"
        if not (prefix / "conda-meta" / "history").exists():
            command = ["micromamba", "create", "--quiet", "--yes", "--prefix", prefix, "--channel", "conda-forge"]
            packages = [f"python={self.python_version}", "cffi", "zlib"]
            # The solver cannot ask another system for its version.
            versions = {"CONDA_OVERRIDE_GLIBC": "2.36", "CONDA_OVERRIDE_OSX": "14", "CONDA_OVERRIDE_WIN": "10"}
            subprocess.run(
                [*command, "--platform", self.conda_platform, *packages], env=os.environ | versions, check=True
            )
        return prefix


MACOS = Target("macos-arm64", "aarch64-macos.11.0", "osx-arm64", "3.13")
WINDOWS = Target("windows-x86_64", "x86_64-windows-gnu", "win-64", "3.11")
LINUX_ARM = Target("linux-aarch64", "aarch64-linux-gnu.2.28", "linux-aarch64", "3.13")
# conda-forge has nothing for musl. The headers and the static zlib of its glibc builds serve to compile and link.
MUSL_ARM = Target("musl-aarch64", "aarch64-linux-musl", "linux-aarch64", "3.13")
TARGETS = {target.name: target for target in (MACOS, WINDOWS, LINUX_ARM, MUSL_ARM)}
