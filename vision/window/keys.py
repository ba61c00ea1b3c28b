"""Which key was pressed, from the code that OpenCV gives on each system and under each keyboard layout.

A Latin letter or a digit is itself. Any other character stands for the key in its place on a US keyboard,
so that the digits work on a French or Czech keyboard, and the letters on a Russian or Greek one.
"""

from __future__ import annotations

import ctypes
import sys

LEFT, RIGHT, ENTER, DELETE, ESCAPE = "left", "right", "enter", "delete", "escape"

_EVERYWHERE = {8: DELETE, 10: ENTER, 13: ENTER, 27: ESCAPE, 32: " ", 127: DELETE}
_WINDOWS = {0x250000: LEFT, 0x270000: RIGHT, 0x2E0000: DELETE}  # virtual keys, shifted by 16 bits
_MACOS = {0xF702: LEFT, 0xF703: RIGHT, 0xF728: DELETE, 3: ENTER}
_X11 = {0xFF51: LEFT, 0xFF53: RIGHT, 0xFFFF: DELETE, 0xFF08: DELETE, 0xFF0D: ENTER, 0xFF8D: ENTER}
_X11 |= {0xFF1B: ESCAPE} | {0xFFB0 + digit: str(digit) for digit in range(10)}  # the number pad

_US_ROWS = {10: "1234567890", 24: "qwertyuiop", 38: "asdfghjkl", 52: "zxcvbnm"}  # by their first X keycode
_X11_CHARSETS = {0: "latin-1", 1: "iso8859-2", 6: "koi8-r"}  # by the high byte of a keysym
_CORE_KEYBOARD = 0x100
# For where the system cannot be asked. Nothing here is another key on another common layout.
_USUAL_PLACES = {
    character: key
    for characters, keys in (
        ("йцукенгшщзфывапролдячсмитьі", "qwertyuiopasdfghjklzxcvbnms"),
        ("ςερτυθιοπασδφγηξκλζχψωβνμ", "wertyuiopasdfghjklzxcvbnm"),
        ("ěščřžýáíľť", "2345678925"),
    )
    for character, key in zip(characters, keys, strict=True)
}


def key_named(code: int, platform: str = sys.platform) -> str:
    """A lower-case letter, a digit, a space or one of the names above; nothing for any other key."""
    named = _EVERYWHERE | {"win32": _WINDOWS, "darwin": _MACOS}.get(platform, _X11)
    if code == -1 or code in named:
        return named.get(code, "")
    code += 256 * (code < 0)  # Qt gives Latin-1 as a signed byte
    if code < 128 and chr(code).isalnum():
        return chr(code).lower()
    if platform == "win32":
        return _place_on_windows(code) if code <= 0xFFFF else ""
    if platform == "darwin":
        return _USUAL_PLACES.get(chr(code).lower(), "") if code <= 0xFFFF else ""
    character = bytes([code & 0xFF]).decode(_X11_CHARSETS[code >> 8]) if code >> 8 in _X11_CHARSETS else ""
    return _place_on_x11(code) or _USUAL_PLACES.get(character.lower(), "")


def _place_on_windows(code: int) -> str:
    """The virtual keys of digits and letters are their ASCII codes, under every layout."""
    user32 = ctypes.windll.user32  # type: ignore[attr-defined]
    found = (user32.VkKeyScanA if code < 256 else user32.VkKeyScanW)(code) & 0xFFFF
    key, shifted = chr(found & 0xFF), found >> 8
    is_place = key.isascii() and (key.isdigit() or key.isupper())
    return key.lower() if is_place and (not shifted or (shifted == 1 and key.isupper())) else ""


def _place_on_x11(keysym: int) -> str:
    """Asks the display that the window is on which key gives this, unshifted, in the layout now in use."""
    try:
        x11 = ctypes.CDLL("libX11.so.6")
    except OSError:
        return ""
    x11.XOpenDisplay.restype, x11.XkbKeycodeToKeysym.restype = ctypes.c_void_p, ctypes.c_ulong
    display = ctypes.c_void_p(x11.XOpenDisplay(None))
    if not display:
        return ""
    try:
        state = (ctypes.c_ubyte * 32)()  # an XkbStateRec, which begins with the layout's number
        x11.XkbGetState(display, _CORE_KEYBOARD, state)
        places = {
            x11.XkbKeycodeToKeysym(display, keycode, state[0], 0): key
            for first, row in _US_ROWS.items()
            for keycode, key in enumerate(row, first)
        }
    finally:
        x11.XCloseDisplay(display)
    found = places.get(keysym + 0x20 * (0xC0 <= keysym <= 0xDE), "")  # Qt gives Latin-1 letters as capitals
    return "" if keysym < 128 and not found.isdigit() else found  # a French comma is not M
