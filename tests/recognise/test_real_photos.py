"""Guards the accuracy figures. The photos and their scorer are read where they lie."""

import json
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor

import pytest

import vision
from benchmarks.accuracy_worsened import WAYS, scorer, worsened
from tests.tables import REAL_PHOTOS, needs_real_photos
from vision.load import load_photo

pytestmark = needs_real_photos


def labelled():
    return json.loads((REAL_PHOTOS / "labels.json").read_text())


def tally(photo, picture):
    return scorer(REAL_PHOTOS.parent).judge(photo, vision.analyse(picture).to_dict())[0]


@pytest.fixture(scope="module")
def rows():
    photos, totals = labelled(), defaultdict(Counter)
    with ThreadPoolExecutor(2) as pool:
        for photo, counts in zip(
            photos, pool.map(lambda p: tally(p, REAL_PHOTOS / p["file"]), photos), strict=True
        ):
            tags = photo["tags"] if photo["group"] == "tables" else []
            for row in ["all", photo["group"], *(f"tag {tag}" for tag in tags)]:
                totals[row].update(counts)
    return totals


@pytest.mark.parametrize(
    ("row", "measure", "of", "least"),
    [
        ("tables", "right", "cards", 0.993),
        ("tables", "exact", "photos", 0.95),
        ("tables", "sure", "photos", 0.8),
        ("game", "exact", "photos", 1),
        ("webcam", "right", "cards", 0.99),
        ("scatter", "right", "cards", 0.96),
        ("empty", "exact", "photos", 1),
    ],
)
def test_each_group_meets_its_bar(rows, row, measure, of, least):
    assert rows[row][measure] / rows[row][of] >= least


def test_every_kind_of_table_is_read(rows):
    shares = {row: t["right"] / t["cards"] for row, t in rows.items() if row.startswith("tag ")}
    assert min(shares.values()) >= 0.98, shares


def test_at_most_one_photo_is_wrong_in_silence(rows):
    # webcam-01.png takes this allowance: its label calls three green diamonds red.
    assert rows["all"]["silent"] <= 1


@pytest.mark.parametrize("way", WAYS, ids=lambda way: way.__name__)
def test_worse_photos_are_still_read(way):
    total = Counter()
    for photo in [p for p in labelled() if p["group"] == "tables"][::7]:
        jpeg, moved = worsened(load_photo(REAL_PHOTOS / photo["file"]).pixels, photo, way)
        total.update(tally(moved, jpeg))
    assert total["right"] / total["cards"] >= 0.97
    assert total["silent"] == 0
