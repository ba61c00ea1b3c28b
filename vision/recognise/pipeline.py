"""From a photo to a table, one line a stage."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from vision.core.table import Area, Corners, Gap, Table, centre_of, in_area, reading_order
from vision.load.photo import Photo
from vision.recognise.cards.doubts import read_cards
from vision.recognise.cards.gaps import unread_places
from vision.recognise.cards.reconcile import prints_blue
from vision.recognise.debug import Debug, show_stages
from vision.recognise.model import shipped_model
from vision.recognise.search import search
from vision.recognise.threads import one_blas_thread
from vision.recognise.views import Views


def read_table(photo: Photo, area: Area | None = None, debug: Debug | None = None) -> Table:
    """Read the cards whose centres lie in `area`. `debug` is given a name and a picture for each stage."""
    views = Views(photo.pixels)
    with one_blas_thread():
        found = search(views, shipped_model())

    def full_size(corners: np.ndarray) -> Corners:
        points = (corners + 0.5) * (photo.width / views.width, photo.height / views.height)
        return tuple((x, y) for x, y in np.roll(points, -points.sum(1).argmin(), 0).tolist())

    def counted(corners: np.ndarray) -> bool:
        return in_area(centre_of(corners.tolist()), area, views.width, views.height)

    cards = [card for card in found.cards if counted(card.corners)]
    outlines = [full_size(card.corners) for card in cards]
    groups = [card.group for card in cards]
    unplaced = read_cards(views, cards)
    readings = [
        replace(unplaced[k], id=id, corners=outlines[k]) for id, k in enumerate(reading_order(outlines), 1)
    ]
    gaps = [Gap(full_size(corners), doubt) for corners, doubt in unread_places(found) if counted(corners)]
    table = Table(
        photo.width,
        photo.height,
        tuple(readings),
        tuple(gaps),
        photo.flaws,
        prints_blue(groups),
        photo.source,
    )
    if debug:
        show_stages(views, found, table, debug)
    return table
