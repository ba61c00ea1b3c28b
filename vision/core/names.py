"""Players' names: tidied as they are typed, and told apart as they are seen."""

from __future__ import annotations

import re
import unicodedata

from vision.core.game import GameError

MAX_NAME_LENGTH = 40  # characters

# Copied text often carries these, and they would reorder whatever is printed after the name.
_DIRECTION_OVERRIDES = re.compile("[\u202a-\u202e\u2066-\u2069]")
# What draws nothing though Unicode does not class it as formatting: fillers, blanks, variation selectors.
_BLANKS = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\ufe00-\ufe0f\uffa0\U000e0100-\U000e01ef]"
)


def stored_name(name: object) -> str:
    """A name as any score file may hold it."""
    if not isinstance(name, str):
        raise GameError(f"a player's name is text, not {name!r}")
    name = " ".join(unicodedata.normalize("NFC", name).split())
    if not name:
        raise GameError("a player's name is empty")
    if len(name) > MAX_NAME_LENGTH:
        raise GameError(f"a player's name may have at most {MAX_NAME_LENGTH} characters")
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name):
        raise GameError(f"the name {name!r} holds a character that cannot be shown")
    return name


def new_name(name: object) -> str:
    """A name for a new match, which must also show. Joiners stay: Hindi, Persian and emoji need them."""
    tidy = stored_name(_DIRECTION_OVERRIDES.sub("", name) if isinstance(name, str) else name)
    if all(unicodedata.category(letter)[0] in "MZ" for letter in as_seen(tidy)):
        raise GameError(f"the name {tidy!a} is invisible: use letters that show")
    return tidy


def as_seen(name: str) -> str:
    """Equal for names that differ only in case, in width or by invisible characters."""
    shown = "".join(letter for letter in _BLANKS.sub("", name) if unicodedata.category(letter) != "Cf")
    return " ".join(unicodedata.normalize("NFKC", shown).casefold().split())
