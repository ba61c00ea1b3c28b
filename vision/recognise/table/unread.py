"""The places where a card may lie unread.

A hint is a patch of paper, ink that is like a symbol, or a free seat with paper in it. The outline of one of
this table's cards is laid over each, and what it then shows is weighed. A hole in the layout counts as well,
if something covers it.
"""

from __future__ import annotations

from typing import Literal, NamedTuple

import numpy as np

from vision.recognise.cards.candidates import overlap
from vision.recognise.table.fitting import Fit, fit_card
from vision.recognise.table.patches import DIMMING, PaperMap, Patch
from vision.recognise.table.seats import covered, free_seats, papered
from vision.recognise.table.tabletop import Tabletop

# Lengths are in card sizes, and areas in cards.
BESIDE, AWAY = 0.25, 0.65  # bare table between it and a card in play, beyond the usual
MIN_HOLE_NEIGHBOURS = 2  # a seat next to so many cards is a hole in the layout
MAX_FITS = 12  # bounds the work on a patterned cloth; the nearest hints come first
MIN_PIECE_AREA = 0.22
WHOLE_AREA = (0.55, 1.7)
PALE_TABLE_SHARE = 0.3  # if more of the table looks like paper, being paper says little
PATTERN_PIECES = 4  # so many scraps of paper away from the cards are a pattern
PATTERN_SPECKS = 25  # and so many specks on a pale table
WHOLE = 0.92  # share of a card
MIN_INK = 0.025  # share of the face
GLARE_STEP = 0.08  # log step above the neighbours' paper


class Unread(NamedTuple):
    corners: np.ndarray  # (4, 2), clockwise
    code: str  # of its doubt


class _Hint(NamedTuple):
    corners: np.ndarray
    kind: Literal["ink", "patch", "seat"]
    patch: Patch | None = None


class _Setting(NamedTuple):
    pale: bool  # the table is like paper
    plain: bool  # it has no pattern of paper-like scraps
    short: bool  # cards are dealt in threes, and these do not add up


def unread_places(table: Tabletop, in_play: np.ndarray, inked: list[np.ndarray]) -> list[Unread]:
    """`in_play` are indices of the table's cards. `inked` are outlines round ink that is like a symbol."""
    paper = PaperMap(table)
    pale = paper.paleness > PALE_TABLE_SHARE
    hints = [_Hint(patch.corners, "patch", patch) for patch in paper.patches()]
    hints += [_Hint(corners, "ink") for corners in inked]
    seats, neighbours = free_seats(table, in_play)
    hints += [
        _Hint(corners, "seat") for corners in papered(table, seats, needs_ink=pale or not len(in_play) % 3)
    ]
    places = _from_hints(table, in_play, hints, paper) if hints else []
    for seat in covered(table, in_play, seats[neighbours >= MIN_HOLE_NEIGHBOURS]):
        if all(overlap(seat, place.corners) < 0.3 for place in places):
            places.append(Unread(_in_picture(table, seat), "unread_covered"))
    return places


def _from_hints(table: Tabletop, in_play: np.ndarray, hints: list[_Hint], paper: PaperMap) -> list[Unread]:
    pale = paper.paleness > PALE_TABLE_SHARE

    def clearance(corners: np.ndarray) -> np.ndarray:
        return table.clearances_from(corners)[:, in_play].min(1) - table.spacing

    clearances = clearance(np.array([hint.corners for hint in hints]))
    scraps = sum(_is_scrap(hint.patch) for hint, far in zip(hints, clearances, strict=True) if far > BESIDE)
    setting = _Setting(
        pale, scraps < PATTERN_PIECES and not (pale and paper.specks > PATTERN_SPECKS), len(in_play) % 3 > 0
    )
    places: list[Unread] = []
    promising = [k for k in np.argsort(clearances) if _is_promising(hints[k].patch, clearances[k], setting)]
    for k in promising[:MAX_FITS]:
        corners, kind, patch = hint = hints[k]
        if any(overlap(corners, place.corners) > 0.5 for place in places):
            continue
        if patch and patch.glare:
            places.append(Unread(corners, "unread_glare"))
            continue
        fit = fit_card(
            table,
            corners.mean(0),
            patch.dimming if patch else DIMMING[kind == "ink"],
            may_overlap=kind == "ink",
        )
        evidence = _evidence(fit, hint, setting, clearance=clearance(fit.corners[None])[0])
        if sum(evidence.values()) > 0 and all(overlap(fit.corners, place.corners) < 0.5 for place in places):
            code = "unread_cut" if fit.in_picture < WHOLE else "unread" if kind == "ink" else "unread_patch"
            places.append(Unread(_in_picture(table, fit.corners), code))
    return places


def _is_scrap(patch: Patch | None) -> bool:
    return patch is not None and patch.dimming in DIMMING[:2] and patch.area < WHOLE_AREA[0]


def _is_promising(patch: Patch | None, clearance: float, setting: _Setting) -> bool:
    """Whether a hint is worth the time of a fit."""
    if not patch or patch.glare:
        return not patch or clearance < BESIDE
    if clearance < 2 * BESIDE and patch.dimming < DIMMING[-1] and (setting.plain or setting.short):
        return patch.cut or patch.area > MIN_PIECE_AREA
    if patch.cut:
        return clearance < AWAY + BESIDE and MIN_PIECE_AREA < patch.area < WHOLE_AREA[1]
    return WHOLE_AREA[0] < patch.area < WHOLE_AREA[1]


def _evidence(fit: Fit, hint: _Hint, setting: _Setting, clearance: float) -> dict[str, float]:
    """The log odds that a card lies there, reason by reason."""
    patch, beside = hint.patch, clearance < BESIDE
    away = np.clip((clearance - BESIDE) / (AWAY - BESIDE), 0, 1)
    # Bright paper that ends within the outline is what a hand or a shadow leaves of a card.
    piece = patch and patch.dimming == DIMMING[0] and overlap(patch.corners, fit.corners) > 0.8
    hidden = bool(piece) and fit.in_picture > 0.6 and beside and setting.plain and not setting.pale
    seated = beside and fit.in_view > WHOLE
    return {
        "hint": {"ink": 2.0, "patch": 0.3, "seat": -0.9}[hint.kind],
        "away from the others": -3.2 * away,
        "one is missing": 1.2 * setting.short * (1 - away),
        "patterned table": -1.5 * (not setting.plain),
        "cut": (-0.8 - 0.4 * away) * (fit.in_picture < WHOLE),
        "little in view": -10 * max(0.3 - fit.in_view, 0),
        "under a card": -3 * (fit.in_picture - fit.in_view) * (hint.kind != "ink"),
        "margin is not paper": max(-10 * max(0.95 - fit.paper, 0), -0.3 if hidden else -np.inf),
        "margin has print": max(
            -5 * max(fit.paper - fit.clean - 0.05, 0),
            -1.2 if beside and (seated or hidden or (hint.kind == "ink" and setting.plain)) else -np.inf,
        ),
        "edges": 4 * (min(fit.edges, 1) - 0.6) * fit.in_view**0.5,
        "paper runs on": -1.2 if setting.pale else -2.2 * fit.spill,
        "coloured ink": 1.7 * (fit.ink > max(MIN_INK, fit.dark / 4)),
        "black print": -6 * max(fit.dark - fit.ink - 0.15, 0),
        "lettered": -6.0 * fit.lettered,
        "glare": 1.5 * (fit.brightness > GLARE_STEP and seated and setting.short and not setting.pale),
        "dark": -4 * max(-fit.brightness - 0.25, 0),
    }


def _in_picture(table: Tabletop, corners: np.ndarray) -> np.ndarray:
    return np.clip(corners, 0, table.views.box[2:] - 1)
