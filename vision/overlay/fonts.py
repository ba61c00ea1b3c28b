"""Finds a font for any word: the built-in one, or for a script that it lacks, one of the system's."""

from __future__ import annotations

import os
import subprocess
import sys
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

import numpy as np

from vision.overlay.lettering import BUILT_IN, write

NO_LETTER = "\U0010fffd"  # private use: what a font draws for this, it draws for all that it lacks
MAX_MATCH_SECONDS = 5
# The fonts that come with each system, by the start of their file names, the plainest first.
WINDOWS_FONTS = ("segoeui.", "nirmala.", "msyh.", "msjh.", "yugothm.", "malgun.", "leelawui.", "ebrima.")
MACOS_FONTS = ("helveticaneue.", "kohinoor.", "hiragino sans gb.", "applesdgothicneo.", "arial unicode.")
MACOS_FOLDERS = ("/System/Library/Fonts", "/System/Library/Fonts/Supplemental", "/Library/Fonts")


@lru_cache(maxsize=1024)
def font_for(word: str) -> tuple[str, str]:
    """A font that can draw this word, and the word; or with none, the word in Latin letters."""
    lacking = _lacking(BUILT_IN, word)
    if not lacking:
        return BUILT_IN, word
    for font in system_fonts(lacking):
        if not _lacking(font, lacking):
            return font, word
    from anyascii import anyascii  # rarely needed, and it loads tables

    return BUILT_IN, "".join(anyascii(letter) if letter in lacking else letter for letter in word)


def system_fonts(letters: str) -> Iterator[str]:
    """The files of fonts that may have these letters."""
    if sys.platform == "win32":
        yield from _named(WINDOWS_FONTS, [Path(os.environ.get("WINDIR", r"C:\Windows"), "Fonts")])
    elif sys.platform == "darwin":
        yield from _named(MACOS_FONTS, [Path(folder) for folder in MACOS_FOLDERS])
    else:
        wanted = f"sans:outline=true:color=false:charset={' '.join(f'{ord(letter):x}' for letter in letters)}"
        try:
            asked = ["fc-match", "--format=%{file}", wanted]
            path = subprocess.run(asked, capture_output=True, check=True, timeout=MAX_MATCH_SECONDS).stdout
        except (OSError, subprocess.SubprocessError):
            return
        yield from filter(os.path.isfile, [os.fsdecode(path)])


def _named(starts: tuple[str, ...], folders: list[Path]) -> Iterator[str]:
    files = [file for folder in folders for file in folder.glob("*")]
    return (str(file) for start in starts for file in files if file.name.lower().startswith(start))


def _lacking(font: str, word: str) -> str:
    """OpenCV cannot be asked which letters a font has, so each is drawn."""
    others = [letter for letter in dict.fromkeys(word) if not letter.isascii() and letter.isprintable()]
    blank = _drawn(font, NO_LETTER) if others else b""
    return "".join(letter for letter in others if _drawn(font, letter) == blank)


def _drawn(font: str, letter: str) -> bytes:
    canvas = np.zeros((48, 64), np.uint8)
    write(canvas, letter, (24, 32), (255, 255, 255), font, 20, 400)
    return canvas.tobytes()
