"""Runs the command within the test's process, in the current folder."""

import json

import cv2
from click.testing import CliRunner

from tests.tables import rendered
from vision.cli import cli


def setfinder(*args):
    return CliRunner().invoke(cli, [str(arg) for arg in args], catch_exceptions=False)


def json_lines(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def photograph(path, layout, **stage):
    """Save a rendered table under any name, and give that name back."""
    with open(path, "wb") as file:
        file.write(cv2.imencode(".jpg", rendered(tuple(layout), **stage)[0])[1])
    return path
