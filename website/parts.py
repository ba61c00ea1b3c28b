"""Fetches Pyodide, NumPy and OpenCV.js at their pinned versions. npm and pip check the hashes."""

from __future__ import annotations

import hashlib
import json
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).parent
PINS = ("package.json", "package-lock.json", "requirements.txt")
PYTHON_VERSION = "3.14"  # Pyodide's
PLATFORM = "pyemscripten_2026_0_wasm32"


class BuildError(Exception):
    """The site cannot be built. The message says why."""


@dataclass(frozen=True)
class Parts:
    folder: Path

    def package(self, name: str) -> Path:
        return self.folder / "node_modules" / name

    def version(self, name: str) -> str:
        return json.loads((self.package(name) / "package.json").read_text("utf-8"))["version"]

    @property
    def numpy(self) -> Path:
        return next(self.folder.glob("numpy-*.whl"))


def run(program: str, *arguments: str | Path, folder: Path | None = None) -> None:
    path = shutil.which(program)
    if path is None:
        raise BuildError(f"{program} is not installed: the site is built with Node.js 20 or newer, and npm")
    if subprocess.run([path, *arguments], cwd=folder).returncode:
        raise BuildError(f"{Path(program).name} {arguments[0]} failed, as it says above")


def fetch(folder: Path) -> Parts:
    """The parts in `folder`, fetched again only when the pins have changed."""
    pins = hashlib.sha256(b"".join((HERE / name).read_bytes() for name in PINS)).hexdigest()
    done = folder / pins
    if not done.exists():
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        for name in PINS:
            shutil.copy(HERE / name, folder)
        run("npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error", folder=folder)
        wheel = ("--only-binary=:all:", f"--platform={PLATFORM}", f"--python-version={PYTHON_VERSION}")
        pip = ("-m", "pip", "download", "--quiet", "--disable-pip-version-check", "--no-deps", *wheel)
        run(sys.executable, *pip, "--require-hashes", "--requirement=requirements.txt", folder=folder)
        done.touch()
    return Parts(folder)
