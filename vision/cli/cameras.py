"""`setfinder cameras`: list the cameras that `setfinder live` can use."""

from __future__ import annotations

import click

from vision.cli.shared import complain, printable

EXAMPLES = """\b
Example:
  setfinder cameras
  setfinder live 1
"""


@click.command("cameras", epilog=EXAMPLES)
def command() -> None:
    """List this computer's cameras, each with the number to give to 'setfinder live'."""
    from vision.capture.cameras import list_cameras
    from vision.capture.sources import hush_opencv

    hush_opencv()
    cameras = list_cameras()
    for camera in cameras:
        click.echo(f"{camera.number}  {printable(camera.name) or 'a camera'}")
    if not cameras:
        complain("no camera was found: plug one in, or give 'setfinder live' a stream URL")
