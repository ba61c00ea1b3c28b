"""Reads a real game of SET from a picture."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING

from vision.core.area import checked_area
from vision.core.table import Area, Reading, Table

if TYPE_CHECKING:
    import numpy as np

__all__ = ["Reading", "Table", "analyse"]
__version__ = "0.1.0"

# A wheel holds vision.models and vision.samples. In a checkout, which shadows any installed copy
# when Python starts there, they lie beside this package.
_checkout = os.path.dirname(__path__[0])
if os.path.isfile(os.path.join(_checkout, "pyproject.toml")):
    __path__.append(_checkout)


def analyse(photo: str | os.PathLike[str] | bytes | np.ndarray, *, area: Area | None = None) -> Table:
    """Read the cards in a file, encoded bytes or a BGR array.

    `area` keeps only the cards in (left, top, right, bottom), given in fractions of the photo.
    A picture that cannot be read raises `vision.load.PhotoError`, which is a ValueError.
    """
    # Imported here so that `vision.core` loads neither OpenCV nor NumPy.
    from vision.load import load_photo
    from vision.recognise import read_table

    area = None if area is None else checked_area(area)
    return read_table(load_photo(photo), area)
