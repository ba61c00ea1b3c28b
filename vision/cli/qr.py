"""Prints a QR code in the best way that the terminal allows."""

from __future__ import annotations

import contextlib
import ctypes
import sys

import click
import segno
from segno.writers import write_terminal_win  # type: ignore[attr-defined]

BORDER = 3  # modules
HALF_BLOCKS = " ▀▄█"
STANDARD_OUTPUT, ESCAPE_CODES = -11, 4  # in the console API of Windows: a handle, and a bit of its mode


def print_qr_code(url: str) -> None:
    """Dark on light whatever the terminal's theme, wherever colours can be set."""
    code = segno.make_qr(url)
    if not _escape_codes_work():
        with contextlib.suppress(OSError):
            return write_terminal_win(code.matrix, code.symbol_size(border=0), BORDER)
    rows = [[bool(dark) for dark in row] for row in code.matrix_iter(border=BORDER)]
    if HALF_BLOCKS.encode(sys.stdout.encoding or "ascii", "replace").count(b"?") == 0:
        pairs = zip(rows[::2], [*rows, [False] * len(rows)][1::2], strict=True)
        lines = ["".join(HALF_BLOCKS[a + 2 * b] for a, b in zip(*pair, strict=True)) for pair in pairs]
        lines = [click.style(line, fg="black", bg="bright_white") for line in lines]
    else:  # the signs are for a file or a pipe, where click leaves the colours out
        cells = click.style("  ", bg="bright_white"), click.style("##", fg="black", bg="black")
        lines = ["".join(cells[dark] for dark in row) for row in rows]
    click.echo("\n".join(lines))


def _escape_codes_work() -> bool:
    """A Windows console prints them as text until it is asked not to, and an old one refuses."""
    windll = getattr(ctypes, "windll", None)
    if not windll or not sys.stdout.isatty():
        return True
    kernel, mode = windll.kernel32, ctypes.c_ulong()
    handle = kernel.GetStdHandle(STANDARD_OUTPUT)
    is_console = kernel.GetConsoleMode(handle, ctypes.byref(mode))
    return not is_console or bool(kernel.SetConsoleMode(handle, mode.value | ESCAPE_CODES))
