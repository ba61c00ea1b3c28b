"""Names and writes the pictures that the commands make, never over an input."""

from __future__ import annotations

import itertools
import os
import unicodedata
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from vision.cli.shared import BadInput
from vision.saving import write_whole

if TYPE_CHECKING:
    import numpy as np

OVERLAY_SUFFIX = ".sets.jpg"
PICTURE_SUFFIXES = (".jpg", ".jpeg", ".png", ".webp", ".tif", ".tiff", ".bmp")
JPEG_QUALITY = 90
MAX_STEM_BYTES = 200  # leaves room for our suffixes within the usual 255

# A JPEG comment after the JFIF header, by which our pictures are known under any name.
_JFIF_BYTES = 20
_STAMP = b"\xff\xfe\x00\x14drawn by setfinder"


def is_own_picture(head: bytes) -> bool:
    return head.startswith(_STAMP, _JFIF_BYTES)


def unique_stems(photos: Sequence[str], folder: str) -> list[str]:
    """A NAME for each photo's overlay in `folder`, such that it replaces no other's and no photo."""
    inputs = {_identity(photo) for photo in photos} - {None}
    stems, used = [], set()
    for photo in photos:
        own = os.fsencode(Path(photo).stem)
        base = (
            os.fsdecode(own) if len(own) <= MAX_STEM_BYTES else own[:MAX_STEM_BYTES].decode(errors="ignore")
        )
        for stem in (base if k == 1 else f"{base}-{k}" for k in itertools.count(1)):
            key = unicodedata.normalize("NFC", stem).casefold()  # as macOS and Windows compare names
            if key not in used and _identity(os.path.join(folder, stem + OVERLAY_SUFFIX)) not in inputs:
                break
        used.add(key)
        stems.append(stem)
    return stems


def check_picture_path(path: str, inputs: Sequence[str]) -> None:
    if _identity(path) in {_identity(photo) for photo in inputs} - {None}:
        raise BadInput(f"--out {path} would overwrite the photo itself: choose another name")
    if Path(path).suffix.lower() not in ("", *PICTURE_SUFFIXES):
        raise BadInput(f"--out {path}: end the name with .jpg, .png or .webp")


def names_folder(path: str) -> bool:
    return os.path.isdir(path) or path.endswith(("/", os.sep))


def make_folder(path: str, option: str) -> None:
    try:
        os.makedirs(path, exist_ok=True)
    except FileExistsError:
        raise BadInput(f"{option} {path} is a file, but a folder is needed") from None
    except OSError as error:
        raise BadInput(f"{option}: cannot make the folder {path}: {str(error.strerror).lower()}") from None


def write_picture(path: str, pixels: np.ndarray) -> None:
    """Write in the format that the name asks for, JPEG by default, or raise BadInput."""
    import cv2

    suffix = Path(path).suffix.lower()
    if suffix in ("", ".jpg", ".jpeg"):
        data = cv2.imencode(".jpg", pixels, [cv2.IMWRITE_JPEG_QUALITY, JPEG_QUALITY])[1].tobytes()
        data = data[:_JFIF_BYTES] + _STAMP + data[_JFIF_BYTES:]
    else:
        data = cv2.imencode(suffix, pixels)[1].tobytes()
    try:
        Path(path).parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, data)
    except OSError as error:
        raise BadInput(
            f"cannot write {path}: {str(error.strerror).lower()} (choose a place with --out)"
        ) from None


def _identity(path: str) -> tuple[int, int] | None:
    """What is the same for all names and links of one file."""
    try:
        status = os.stat(path)
    except (OSError, ValueError):
        return None
    return status.st_dev, status.st_ino
