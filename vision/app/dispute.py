"""Verdicts on three tapped cards, and on the cards that left between two photos."""

from __future__ import annotations

from dataclasses import asdict

from vision.app.messages import Json, field, items
from vision.app.tables import table_from
from vision.core.dispute import Verdict, judge_ids, judge_move


def verdict_view(verdict: Verdict) -> Json:
    """The JSON of `check`, with its words and its rows."""
    rows = [asdict(row) for row in verdict.features]
    return {**verdict.to_dict(), "headline": verdict.headline, "features": rows, "remedy": verdict.remedy}


def tapped(message: Json) -> Json:
    return verdict_view(judge_ids(table_from(field(message, "table", dict)), items(message, "ids", int)))


def moved(message: Json) -> Json:
    before, after = (table_from(field(message, name, dict)) for name in ("before", "after"))
    return verdict_view(judge_move(before, after))


REQUESTS = {"verdict": tapped, "moved": moved}
