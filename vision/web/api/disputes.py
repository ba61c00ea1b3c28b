"""Verdicts on three tapped cards, and on the cards that left between two photos."""

from __future__ import annotations

from dataclasses import asdict

from starlette.routing import Route

from vision.core.dispute import Verdict, judge_ids, judge_move
from vision.web.api.messages import Json, field, items, json_endpoint
from vision.web.api.tables import table_from


def verdict_view(verdict: Verdict) -> Json:
    """The JSON of `check`, with its words and its rows."""
    rows = [asdict(row) for row in verdict.features]
    return {**verdict.to_dict(), "headline": verdict.headline, "features": rows, "remedy": verdict.remedy}


@json_endpoint
def tapped(message: Json) -> Json:
    return verdict_view(judge_ids(table_from(field(message, "table", dict)), items(message, "ids", int)))


@json_endpoint
def moved(message: Json) -> Json:
    before, after = (table_from(field(message, name, dict)) for name in ("before", "after"))
    return verdict_view(judge_move(before, after))


ROUTES = [Route("/verdict", tapped, methods=["POST"]), Route("/moved", moved, methods=["POST"])]
