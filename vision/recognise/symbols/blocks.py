"""Features in named blocks, so that nothing needs to know a column's number."""

from __future__ import annotations

import numpy as np


class Features:
    """The measurements of n symbols. Each block is (n, ...), and a network sees them side by side."""

    def __init__(self, **blocks: np.ndarray) -> None:
        self.blocks = blocks

    def __getitem__(self, chosen: np.ndarray) -> Features:
        return Features(**{name: block[chosen] for name, block in self.blocks.items()})

    @property
    def rows(self) -> np.ndarray:
        return columns(*self.blocks.values())


def columns(*parts: np.ndarray) -> np.ndarray:
    """Arrays (n, ...) flattened and side by side: (n, columns)."""
    return np.concatenate([part.reshape(len(part), -1) for part in parts], 1, dtype=np.float32)
