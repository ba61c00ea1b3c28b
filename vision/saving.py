"""Writes files so that nothing is lost: whole or not at all, and never over something else."""

from __future__ import annotations

import itertools
import os
import time
from pathlib import Path


def write_whole(path: str | Path, data: bytes) -> None:
    """Replace a file in one step, so that a failure leaves what was there and no half of the new."""
    if os.path.exists(path) and not os.path.isfile(path):  # such as /dev/stdout
        Path(path).write_bytes(data)
        return
    target = Path(os.path.realpath(path))
    if target.exists():
        target.open("ab").close()  # a file that is protected from writing stays so
    draft = target.with_name(f".setfinder-{os.getpid()}.part")
    try:
        draft.write_bytes(data)
        if target.exists():
            draft.chmod(target.stat().st_mode)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def unused(stem: str | Path, suffix: str) -> Path:
    """The first of STEM, STEM-2 and so on that names no file."""
    paths = (Path(f"{stem}{f'-{k}' * (k > 1)}{suffix}") for k in itertools.count(1))
    return next(path for path in paths if not os.path.lexists(path))


def move_aside(path: Path) -> Path:
    """Rename a file by the time at which it was last written."""
    written = time.strftime("%Y%m%d-%H%M%S", time.localtime(path.stat().st_mtime))
    return path.rename(unused(path.with_name(f"{path.stem}-{written}"), path.suffix))
