"""Weighs what speaks for and against an unread card at one place."""

from __future__ import annotations

from typing import Literal, NamedTuple

import numpy as np

from vision.recognise.table.fitting import Fit

# What drew attention to the place: ink like a symbol, a patch of paper, or a free seat with paper in it.
HintKind = Literal["ink", "patch", "seat"]
HINT_ODDS = {"ink": 1.8, "patch": 0.3, "seat": -0.9}
BESIDE, AWAY = 0.25, 0.65  # card sizes of bare table between it and a card in play, beyond the usual
WHOLE = 0.92  # share of a card
MIN_INK = 0.025  # share of the face
FAINT_EDGES = 0.45  # of what is usual
GLARE_STEP = 0.08  # log step above the neighbours' paper


class Setting(NamedTuple):
    contrast: float  # from 0 to 1: how much a card's edges can be expected to show
    pale: bool  # the table is like paper
    plain: bool  # it has no pattern
    short: bool  # cards are dealt in threes, and these do not add up


def evidence(fit: Fit, kind: HintKind, setting: Setting, clearance: float) -> dict[str, float]:
    """The log odds that a card lies there, reason by reason. They are set by judgement, not fitted."""
    away = float(np.clip((clearance - BESIDE) / (AWAY - BESIDE), 0, 1))
    cut, inked = fit.in_picture < WHOLE, fit.ink > max(MIN_INK, fit.dark / 4)
    # Glare and blur mottle a card beside the others, and the outline of a cut one is only a guess.
    excused = not away and (fit.in_view > WHOLE or (kind == "ink" and setting.plain))
    printed = max(fit.paper - fit.clean - 0.05, 0)
    glare = fit.brightness > GLARE_STEP and excused and setting.short and not setting.pale
    return {
        "hint": HINT_ODDS[kind],
        "away from the others": -3.2 * away,
        "one is missing": 1.2 * setting.short * (1 - away),
        "none is missing": -1.5 * (not setting.short and not cut and fit.edges < FAINT_EDGES),
        "patterned table": -1.5 * (not setting.plain),
        "cut": (-0.8 - 0.4 * away) * cut,
        "little in view": -10 * max(0.3 - fit.in_view, 0),
        "under a card": -3 * (fit.in_picture - fit.in_view) * (kind != "ink"),
        "margin is not paper": -10 * max(0.95 - fit.paper, 0),
        "margin has print": -5 * (min(printed, 0.24) if excused else printed),
        "edges": 4 * (min(fit.edges, 1) - 0.6) * fit.in_view**0.5 * setting.contrast,
        "paper runs on": (-0.2 if cut and ((inked and setting.plain) or kind == "ink") else -1.2)
        if setting.pale
        else -2.2 * fit.spill,
        "coloured ink": 1.7 * inked,
        "black print": -5 * max(fit.dark - fit.ink - 0.15, 0) * (not (cut and excused)),
        "lettered": -6.0 * fit.lettered,
        "glare": 1.5 * glare,
        "dark": -4 * max(-fit.brightness - 0.25, 0),
    }
