"""Guards the accuracy figures, on the real photos where they are at hand."""

from collections import Counter, defaultdict

import pytest

import vision
from benchmarks.accuracy_worsened import clean_shot, worsened
from benchmarks.real_photos import at_hand
from benchmarks.scoring import mark

PHOTOS = [photo for photo in at_hand() if photo.group in ("tables", "game", "webcam", "scatter", "empty")]
pytestmark = pytest.mark.skipif(
    not PHOTOS, reason="no real photos: python -m benchmarks.accuracy fetches them"
)


def tally(labels, picture):
    return mark(labels, vision.analyse(picture).to_dict()).tally


@pytest.fixture(scope="module")
def rows():
    totals = defaultdict(Counter)
    for photo in PHOTOS:
        counts = tally(photo.labels, photo.path)
        tags = photo.tags if photo.group == "tables" else []
        for row in ["all", photo.group, *(f"tag {tag}" for tag in tags)]:
            totals[row].update(counts)
    return totals


@pytest.mark.parametrize(
    ("row", "measure", "of", "least"),
    [
        ("tables", "right", "cards", 0.993),
        ("tables", "exact", "photos", 0.95),
        ("tables", "sure", "photos", 0.8),
        ("game", "exact", "photos", 1),
        ("webcam", "exact", "photos", 1),
        ("scatter", "right", "cards", 0.96),
        ("empty", "exact", "photos", 1),
    ],
)
def test_each_group_meets_its_bar(rows, row, measure, of, least):
    if row not in rows:
        pytest.skip(f"no photos of {row} are at hand")
    assert rows[row][measure] / rows[row][of] >= least


def test_every_kind_of_table_is_read(rows):
    shares = {row: t["right"] / t["cards"] for row, t in rows.items() if row.startswith("tag ")}
    assert min(shares.values()) >= 0.98, shares


def test_no_photo_is_wrong_in_silence(rows):
    assert rows["all"]["silent"] == 0


@pytest.fixture(scope="module")
def shots():
    return {p.path.stem: clean_shot(p) for p in [photo for photo in PHOTOS if photo.group == "tables"][::12]}


@pytest.mark.parametrize("hazard", ["warm", "dim", "shadow_bands", "small", "rotated", "mirrored"])
def test_worse_photos_are_still_read(shots, hazard):
    total = Counter()
    for name, shot in shots.items():
        worse = worsened(shot, hazard, name)
        total.update(tally(worse.labels, worse.jpeg))
    assert total["right"] / total["cards"] >= 0.97
    assert total["silent"] == 0
