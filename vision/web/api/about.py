"""What does not change while the server runs: artwork, examples, samples and the printable deck."""

from __future__ import annotations

import functools
from dataclasses import asdict
from importlib import resources
from importlib.resources.abc import Traversable

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from vision import artwork
from vision.core.cards import COLOURS, COUNTS, FEATURES, SHAPES, Card, colour_name
from vision.core.dealer import deck_for
from vision.core.dispute import judge_cards
from vision.core.score import MAX_NAME_LENGTH, MAX_PLAYERS, Options
from vision.load import load_photo
from vision.web.api.disputes import verdict_view
from vision.web.api.messages import Json, answer
from vision.web.api.photos import small_jpeg
from vision.web.refusal import Refusal
from vision.web.uploads import MAX_UPLOAD_MB

THUMBNAIL_SIDE_PX = 320
EXAMPLES = (
    ("1 red solid diamond", "2 green striped squiggles", "3 purple open ovals"),
    ("2 red striped ovals", "2 purple striped ovals", "2 green striped ovals"),
    ("1 green open diamond", "2 green open diamonds", "3 green solid diamonds"),
)


def about(request: Request) -> Response:
    access = request.app.state.access
    return answer(
        {
            "features": FEATURES,
            "blue_names": {colour: colour_name(colour, blue=True) for colour in COLOURS},
            "artwork": _artwork(),
            "examples": [verdict_view(judge_cards([*map(Card.parse, names)])) for names in EXAMPLES],
            "samples": list(_samples()),
            "match": {
                "options": asdict(Options()),
                "max_players": MAX_PLAYERS,
                "max_name_length": MAX_NAME_LENGTH,
            },
            "max_upload_mb": MAX_UPLOAD_MB,
            "https": access.https_port and {"port": access.https_port, "token": access.token},
        }
    )


def sample(request: Request) -> Response:
    name = request.path_params["name"]
    if name not in _samples():
        raise Refusal("There is no such sample.", 404)
    content = _thumbnail(name) if "small" in request.query_params else _samples()[name].read_bytes()
    return Response(content, media_type="image/jpeg", headers={"cache-control": "private, max-age=3600"})


def deck(request: Request) -> Response:
    from vision.deck import PAPERS, deck_pdf  # most runs never print a deck

    cards, paper = request.query_params.get("cards", "all"), request.query_params.get("paper", "a4")
    if cards not in ("all", "beginners") or paper not in PAPERS:
        raise Refusal(f"Give cards as all or beginners, and paper as {' or '.join(PAPERS)}.")
    headers = {"content-disposition": 'attachment; filename="deck.pdf"'}
    return Response(deck_pdf(deck_for(cards == "beginners"), paper), 200, headers, "application/pdf")


def _artwork() -> Json:
    return {
        "size": artwork.CARD_SIZE,
        "stroke": artwork.STROKE_WIDTH,
        "stripe_pitch": artwork.STRIPE_PITCH,
        "stripe_width": artwork.STRIPE_WIDTH,
        "inks": {name: f"#{bytes(rgb).hex()}" for name, rgb in artwork.INKS.items()},
        "centres": {count: artwork.symbol_centres(count) for count in COUNTS},
        "outlines": {
            shape: " ".join(f"{x:.2f},{y:.2f}" for x, y in artwork.symbol_outline(shape)) for shape in SHAPES
        },
    }


@functools.cache
def _samples() -> dict[str, Traversable]:
    files = sorted(resources.files("vision.samples").iterdir(), key=lambda file: file.name)
    return {file.name: file for file in files if file.name.endswith(".jpg")}


@functools.cache
def _thumbnail(name: str) -> bytes:
    return small_jpeg(load_photo(_samples()[name].read_bytes()).pixels, THUMBNAIL_SIDE_PX)


ROUTES = [Route("/about", about), Route("/samples/{name}", sample), Route("/deck.pdf", deck)]
