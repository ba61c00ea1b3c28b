"""Calls into OpenCV.js, which has a memory of its own: arrays are copied there and back.

The other half is `static/engine/opencv.js`. An array crosses as the address of its NumPy object.
"""

from __future__ import annotations

import json
from typing import Any

import numpy as np

OUT = {"out": "array"}  # an argument for OpenCV to fill
OUT_LIST = {"out": "contours"}
DEPTHS = (np.uint8, np.int8, np.uint16, np.int16, np.int32, np.float32, np.float64)  # by OpenCV's number

BYTE = np.dtype(np.uint8)

packed = np.ascontiguousarray
_host: dict[str, Any] = {}


class error(Exception):
    """OpenCV refused its arguments."""


def connect(call: Any = None, collect: Any = None) -> None:
    _host.update(call=call, collect=collect)


def call(name: str, *arguments: Any) -> list[Any]:
    """What a function of OpenCV.js returns, followed by an array, or None if it is empty, for each OUT."""
    held = []  # until JavaScript has copied them

    def encode(value: np.ndarray | np.generic) -> Any:
        if isinstance(value, np.generic):
            return value.item()
        held.append(packed(value))
        return {"array": id(held[-1])}

    answer = json.loads(_host["call"](name, json.dumps(arguments, default=encode)))
    if isinstance(answer, str):
        raise error(f"{name}: {answer}")
    value, forms = answer
    arrays = [np.empty(shape, DEPTHS[depth]) for depth, *shape in forms]
    if arrays:
        _host["collect"](*map(id, arrays))
    return [value, *(array if array.size else None for array in arrays)]


def made(name: str, *arguments: Any) -> np.ndarray:
    """The one array that a function makes."""
    return call(name, *arguments)[-1]


def is_bytes(value: Any) -> bool:
    """Whether this is a picture that the kernels can take."""
    return type(value) is np.ndarray and value.dtype == BYTE and 2 <= value.ndim <= 3 and value.size > 0


def changed(array: np.ndarray) -> dict[str, Any]:
    """An argument that OpenCV reads and then fills."""
    return {"out": "array", "start": array}


def size(pair: Any) -> dict[str, int]:
    return {"width": int(pair[0]), "height": int(pair[1])}


def point(pair: Any) -> dict[str, float]:
    return {"x": pair[0], "y": pair[1]}


def scalar(value: Any) -> list[float]:
    return [*np.ravel(value).tolist(), 0, 0, 0][:4]


def into(dst: np.ndarray | None, result: np.ndarray) -> np.ndarray:
    """The result, in `dst` if that fits it."""
    if dst is None or (dst.shape, dst.dtype) != (result.shape, result.dtype):
        return result
    dst[...] = result
    return dst
