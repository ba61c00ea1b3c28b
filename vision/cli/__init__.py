"""The `setfinder` command. Each subcommand is the `command` of the module of its name."""

from __future__ import annotations

import gc
import importlib
import io
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

import click

import vision
from vision.cli.shared import BadInput, Broken, area_option, quieten_pillow

__all__ = ["BadInput", "Broken", "area_option", "cli", "main"]

INTERRUPTED = 130  # the shell's statuses for Ctrl-C and a closed pipe
PIPE_CLOSED = 141

# Listed here so that --help need not import them all.
COMMANDS = {
    "analyse": "Read photos of a table and draw every set.",
    "check": "Settle a disputed call, from typed cards or photos.",
    "live": "Referee a game from a camera, a video or a stream.",
    "serve": "Serve the web page, for a phone at the table.",
    "deck": "Write a printable deck as a PDF.",
    "train": "Rebuild the classifier from rendered cards.",
}
ALIASES = {"analyze": "analyse"}

EXAMPLES = """\b
Examples:
  setfinder analyse table.jpg
  setfinder check "1 red open oval" "2 red open oval" "3 red solid oval"
  setfinder check before.jpg --after after.jpg
  setfinder live
  setfinder serve
"""


class LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        name = ALIASES.get(cmd_name, cmd_name)
        return importlib.import_module(f"vision.cli.{name}").command if name in COMMANDS else None

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))

    def invoke(self, ctx: click.Context) -> object:
        """Give each failure its own status: left to Python or click, they would exit 1, "not a set"."""
        try:
            try:
                return super().invoke(ctx)
            finally:
                sys.stdout.flush()
        except (click.ClickException, click.exceptions.Exit):
            raise
        except (KeyboardInterrupt, click.Abort):
            ctx.exit(INTERRUPTED)
        except BrokenPipeError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            ctx.exit(PIPE_CLOSED)
        except Exception as error:
            raise Broken.by(error) from error


@click.group(cls=LazyGroup, epilog=EXAMPLES, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(vision.__version__, prog_name="setfinder", message="%(prog)s %(version)s")
def cli() -> None:
    """Point a camera at a game of SET: read the cards, draw every set, settle disputes."""


def main(args: Sequence[str] | None = None) -> NoReturn:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a file name need not fit the terminal's encoding
            stream.reconfigure(errors="backslashreplace")
    quieten_pillow()
    try:
        cli.main(args, prog_name="setfinder")
    finally:
        gc.freeze()  # spares the exit a last sweep through all of NumPy and OpenCV
