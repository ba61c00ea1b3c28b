"""The places where a card may lie unread.

A hint is a patch of paper, ink that is like a symbol, or a free seat with paper in it. The outline of one of
this table's cards is laid over each, and what it then shows is weighed. A hole in the layout counts as well,
if something covers it.
"""

from __future__ import annotations

from typing import NamedTuple

import cv2
import numpy as np

from vision.recognise.cards.candidates import overlap
from vision.recognise.table.fitting import fit_card
from vision.recognise.table.patches import DIMMING, PaperMap, Patch
from vision.recognise.table.plane import CARD_HALF
from vision.recognise.table.seats import covered, free_seats, papered
from vision.recognise.table.tabletop import Tabletop
from vision.recognise.table.weighing import AWAY, BESIDE, WHOLE, HintKind, Setting, evidence

MAX_HINTS = 12  # bounds the work on a patterned cloth; the nearest come first
MIN_PIECE_AREA = 0.22  # in cards
WHOLE_AREA = (0.55, 1.7)
MAX_PIECE_SIDES = 2.3 * CARD_HALF  # in card sizes; a piece of a card is no larger than one
PALE_TABLE_SHARE = 0.3  # if more of the table looks like paper, being paper says little
PATTERN_SCRAPS = 4  # so many scraps of paper away from the cards are a pattern
PATTERN_SPECKS = 25  # and so many specks on a pale table
CLEAR_EDGES = 0.5  # strength
MAX_BLOT_OVERLAP = 0.15  # card sizes; one that lies further into the cards is the shade between them
SAME_PLACE = 0.4  # share of one outline that lies in another


class Unread(NamedTuple):
    corners: np.ndarray  # (4, 2), clockwise; they may reach out of the picture
    code: str  # of its doubt
    reason: str = ""  # what speaks most for it, for --debug


class _Hint(NamedTuple):
    corners: np.ndarray
    kind: HintKind
    patch: Patch | None = None


def unread_places(table: Tabletop, in_play: np.ndarray, inked: list[np.ndarray]) -> list[Unread]:
    """`in_play` are indices of the table's cards. `inked` are outlines round ink that is like a symbol."""
    paper, (seats, are_holes) = PaperMap(table), free_seats(table, in_play)
    patches = paper.patches()
    setting = _setting(table, in_play, paper, patches)
    hints = [_Hint(patch.corners, "patch", patch) for patch in patches]
    hints += [_Hint(corners, "ink") for corners in inked]
    hints += [_Hint(corners, "seat") for corners in papered(table, seats, setting.pale or not setting.short)]
    clearances = _clearances(table, in_play, [hint.corners for hint in hints])
    promising = [k for k in np.argsort(clearances) if _is_promising(hints[k].patch, clearances[k])]
    places: list[Unread] = []
    for k in promising[:MAX_HINTS]:
        if _is_new(hints[k].corners, places):
            place = _judged(table, in_play, hints[k], clearances[k], setting)
            places += [place] if place and _is_new(place.corners, places) else []
    for corners in _hiding_places(table, in_play, seats[are_holes], paper, setting):
        places += [Unread(corners, "unread_covered", "not bare table")] if _is_new(corners, places) else []
    return places


def _hiding_places(
    table: Tabletop, in_play: np.ndarray, holes: np.ndarray, paper: PaperMap, setting: Setting
) -> list[np.ndarray]:
    """Where the layout leads one to expect a card, and something shows that is not the bare table."""
    places = list(covered(table, in_play, holes))
    if setting.pale and setting.plain:
        places += list(papered(table, holes, needs_ink=True))
        blots = paper.blots() if setting.short else []
        clearances = _clearances(table, in_play, blots)
        beside = (clearances < BESIDE) & (clearances + table.spacing > -MAX_BLOT_OVERLAP)
        places += [blots[k] for k in np.flatnonzero(beside)]
    return places


def _clearances(table: Tabletop, in_play: np.ndarray, outlines: list[np.ndarray]) -> np.ndarray:
    """The bare table between each outline and the cards in play, beyond the usual."""
    return table.clearances_from(np.reshape(outlines, (-1, 4, 2)))[:, in_play].min(1) - table.spacing


def _setting(table: Tabletop, in_play: np.ndarray, paper: PaperMap, patches: list[Patch]) -> Setting:
    scraps = [
        patch.corners for patch in patches if patch.dimming in DIMMING[:2] and patch.area < WHOLE_AREA[0]
    ]
    pale = paper.paleness > PALE_TABLE_SHARE
    patterned = (
        len(scraps) >= PATTERN_SCRAPS
        and (_clearances(table, in_play, scraps) > BESIDE).sum() >= PATTERN_SCRAPS
    )
    plain = not patterned and not (pale and paper.specks > PATTERN_SPECKS)
    return Setting(min(1, table.edge_strength / CLEAR_EDGES), pale, plain, short=len(in_play) % 3 > 0)


def _is_promising(patch: Patch | None, clearance: float) -> bool:
    """Whether a hint is worth the time that it takes to judge."""
    if not patch or patch.glare:
        return not patch or clearance < BESIDE
    if clearance < AWAY and patch.dimming < DIMMING[-1]:
        return patch.cut or patch.area > MIN_PIECE_AREA
    if patch.cut:
        return clearance < AWAY + BESIDE and MIN_PIECE_AREA < patch.area < WHOLE_AREA[1]
    return WHOLE_AREA[0] < patch.area < WHOLE_AREA[1]


def _is_new(corners: np.ndarray, places: list[Unread]) -> bool:
    return all(overlap(corners, place.corners) < SAME_PLACE for place in places)


def _judged(
    table: Tabletop, in_play: np.ndarray, hint: _Hint, clearance: float, setting: Setting
) -> Unread | None:
    corners, kind, patch = hint
    if patch and patch.glare:
        return Unread(corners, "unread_glare", "glare beside the cards")
    fit = fit_card(
        table, corners.mean(0), patch.dimming if patch else DIMMING[kind == "ink"], may_overlap=kind == "ink"
    )
    reasons = evidence(fit, kind, setting, _clearances(table, in_play, [fit.corners])[0])
    if sum(reasons.values()) > 0:
        code = "unread_cut" if fit.in_picture < WHOLE else "unread" if kind == "ink" else "unread_patch"
        return Unread(fit.corners, code, f"{kind}, {max(reasons, key=reasons.__getitem__)}")
    if patch and not fit.lettered and _may_be_partly_hidden(table, patch, clearance, setting):
        return Unread(corners, "unread_patch", "part of a card")
    return None


def _may_be_partly_hidden(table: Tabletop, patch: Patch, clearance: float, setting: Setting) -> bool:
    """Whether bright paper on a plain table could be what a hand or a shadow leaves of a card."""
    if setting.pale or not setting.plain or patch.dimming > DIMMING[0] or patch.area < MIN_PIECE_AREA:
        return False
    sides = cv2.minAreaRect(table.plane.from_picture(patch.corners).astype(np.float32))[1]
    near = clearance < AWAY if setting.short else clearance < BESIDE and not patch.cut
    return bool(near and (sorted(sides, reverse=True) < MAX_PIECE_SIDES).all())
