"""The data that is installed with the code, and the error for an installation that cannot work."""

from __future__ import annotations

from pathlib import Path
from typing import Literal

PACKAGE = Path(__file__).parent


class InstallationError(RuntimeError):
    """A part of the installation is missing or unfit, so that no other input would fare better."""


def data_folder(name: Literal["models", "samples"]) -> Path:
    """A wheel holds these inside the package, and a checkout beside it."""
    return PACKAGE / name if (PACKAGE / name).is_dir() else PACKAGE.parent / name
