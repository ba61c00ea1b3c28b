"""`setfinder score`: the saved matches, as a list or for a spreadsheet."""

from __future__ import annotations

import click

from vision.cli.shared import BadInput, printable
from vision.core.score import Match
from vision.core.score_file import csv_text
from vision.store import ScoreStore, StoreError

EXAMPLES = """\b
Examples:
  setfinder score
  setfinder score --csv > scores.csv
"""


@click.command("score", epilog=EXAMPLES)
@click.option("--csv", "as_csv", is_flag=True, help="Print a row for each entry of every match, in UTF-8.")
def command(as_csv: bool) -> None:
    """List the saved matches, the one last played at the end."""
    store = ScoreStore()
    try:
        matches = store.matches()
    except StoreError as error:
        raise BadInput(str(error)) from None
    if as_csv:
        click.echo(csv_text(matches).encode(), nl=False)  # as bytes: a console's code page would lose names
    elif matches:
        click.echo("\n".join(printable(_line(match)) for match in matches))
    else:
        click.echo(
            printable(f"No match is saved in {store.path}. Start one with: setfinder live --players Ann,Bob")
        )


def _line(match: Match) -> str:
    totals = ", ".join(f"{player} {points}" for player, points in match.totals.items())
    return f"{match.id:>4}  {match.begun[:16].replace('T', ' '):<16}  {totals}. {match.progress}."
