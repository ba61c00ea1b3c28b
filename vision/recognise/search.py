"""Finds the cards: a quick look at the whole picture, then a closer one wherever that left a doubt."""

from __future__ import annotations

from dataclasses import dataclass

import cv2
import numpy as np

from vision.recognise.blobs import Blobs, distinct, find_blobs
from vision.recognise.grouping import group_symbols
from vision.recognise.model import Model
from vision.recognise.patches import Patch, unexplained_patches
from vision.recognise.sightings import Sighting, expected_log_size, sight_cards
from vision.recognise.symbols import NO_SYMBOLS, Symbols, gate, read_symbols
from vision.recognise.views import Views

WORKING_SIZE_PX = (960, 1300)  # bounds on the long side for the quick look
COARSE_SHRINK = 4  # a second, smaller copy finds the solid symbols of a close-up
MIN_EASY_CARD_PX = 48  # cards smaller than this in the quick look get a look at twice the size
CLOSE_CARD_PX = 130  # a card's size in a closer look
MAX_CLOSER_LOOKS = 10
MIN_SYMBOL_CHANCE = 0.02
SETTLED_CHANCE = 0.97
SYMBOL_RADII_PER_CARD = 5.4  # a card's size over its symbol's
TRACE_SIZE_RANGE = (-0.8, 0.45)  # log ratio of a trace's size to that of a symbol nearby


@dataclass(frozen=True)
class Findings:
    blobs: Blobs
    symbols: Symbols
    cards: list[Sighting]
    suspects: list[Sighting]
    patches: list[Patch]
    traces: Blobs  # parts of symbols that lie on no card that was read


def working_scale(views: Views) -> float:
    """A scale at which a level can be used as it is, where there is one."""
    long_side = max(views.width, views.height)
    halvings = max(0, int(np.log2(long_side / WORKING_SIZE_PX[0])))
    return float(np.clip(long_side / 2**halvings, *WORKING_SIZE_PX)) / long_side


def search(views: Views, model: Model) -> Findings:
    scale = working_scale(views)
    blobs = Blobs.joined([find_blobs(views, views.box, s) for s in (scale, scale / COARSE_SHRINK)])
    found = _findings(views, blobs, model, None)
    if not found.cards or np.median([card.group.size for card in found.cards]) * scale < MIN_EASY_CARD_PX:
        found = _findings(views, find_blobs(views, views.box, 2 * scale), model, found)
    closer = [find_blobs(views, box, zoom, thorough=True) for box, zoom in _places_in_doubt(found)]
    return _findings(views, Blobs.joined(closer), model, found) if closer else found


def _findings(views: Views, blobs: Blobs, model: Model, earlier: Findings | None) -> Findings:
    candidates = gate(views, blobs, model)
    symbols = read_symbols(views, candidates, model, earlier.symbols if earlier else NO_SYMBOLS)
    symbols = symbols[symbols.real > MIN_SYMBOL_CHANCE]
    cards, suspects = sight_cards(views, group_symbols(symbols))
    traces = candidates.traces
    if earlier:
        blobs, traces = Blobs.joined([earlier.blobs, blobs]), Blobs.joined([earlier.traces, traces])
    return Findings(
        blobs, symbols, cards, suspects, unexplained_patches(views, cards), _strays(traces, cards)
    )


def _strays(traces: Blobs, cards: list[Sighting]) -> Blobs:
    if cards and len(traces):
        centres, sizes = np.array([c.group.centre for c in cards]), np.log([c.group.size for c in cards])
        within = (traces.centres[None] - centres[:, None]) @ np.linalg.inv([c.group.frame for c in cards])
        misfit = np.log(traces.sizes * SYMBOL_RADII_PER_CARD) - expected_log_size(
            traces.centres, centres, sizes
        )
        outside = (np.abs(within).max(2) > 1).all(0)
        traces = traces[outside & (misfit > TRACE_SIZE_RANGE[0]) & (misfit < TRACE_SIZE_RANGE[1])]
    return traces[distinct(traces, -np.arange(len(traces)), 1.2)]


def _places_in_doubt(found: Findings) -> list[tuple[np.ndarray, float]]:
    """Boxes to look at again, each with its scale, most promising first."""
    unsettled = [
        card
        for card in found.cards
        if card.group.missing
        or min(card.chance, np.exp(card.group.counts.max()), np.exp(card.group.looks[2].max()))
        < SETTLED_CHANCE
    ]
    outlines = [thing.corners for thing in [*unsettled, *found.patches, *found.suspects]]
    square = np.array([(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)]) * SYMBOL_RADII_PER_CARD
    outlines += [
        centre + square * size for centre, size in zip(found.traces.centres, found.traces.sizes, strict=True)
    ]
    places: list[tuple[np.ndarray, float]] = []
    for outline in outlines:
        size, centre = np.sqrt(cv2.contourArea(outline.astype(np.float32))) + 1, outline.mean(0)
        seen = any((np.abs(centre - (box[:2] + box[2:]) / 2) < size / 3).all() for box, _ in places)
        if not seen and len(places) < MAX_CLOSER_LOOKS:
            box = np.concatenate([outline.min(0) - size / 6, outline.max(0) + size / 6])
            places.append((box, min(3.0, CLOSE_CARD_PX / size)))
    return places
