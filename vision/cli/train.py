"""`setfinder train`: rebuild the classifier."""

from __future__ import annotations

import os
from pathlib import Path

import click

from vision.cli.shared import BadInput

MIN_SCENES = 50  # fewer leave some network without examples to hold out

EXAMPLES = """\b
Examples:
  setfinder train
  setfinder train --seed 7 --out trial
"""


@click.command("train", epilog=EXAMPLES)
@click.option(
    "--seed", type=click.IntRange(0, 2**31 - 1), default=0, show_default=True, help="Picks the tables."
)
@click.option(
    "--scenes", type=click.IntRange(MIN_SCENES), help="How many tables to render; fewer is quicker and worse."
)
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    help="Folder for the model and its card. By default they replace the ones in use.",
)
def command(seed: int, scenes: int | None, out: Path | None) -> None:
    """Rebuild the classifier from rendered tables. It takes a few minutes, and needs no photos."""
    from tqdm import tqdm

    from vision.recognise.model import FILE_NAME, model_folder, save_model
    from vision.training.model_card import write_model_card
    from vision.training.train import SCENES, steps, train

    folder, scenes = out or model_folder(), scenes or SCENES
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BadInput(f"cannot make {folder}: {error.strerror}") from None
    if not os.access(folder, os.W_OK):
        raise BadInput(f"cannot write to {folder}: choose another folder with --out")
    layout = "Training {percentage:3.0f}%|{bar}| {elapsed}"
    with tqdm(total=steps(scenes), bar_format=layout, mininterval=1) as bar:
        fits = train(seed, scenes, bar.update)
    save_model({name: fit.network for name, fit in fits.items()}, folder / FILE_NAME)
    write_model_card(folder, fits, seed, scenes)
    click.echo(f"Wrote {folder / FILE_NAME} and its model card.")
