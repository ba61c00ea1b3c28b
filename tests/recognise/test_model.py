import subprocess
import sys

import numpy as np
import pytest

from tests.tables import ROOT, TWELVE, rendered
from vision.recognise import model
from vision.recognise.fingerprint import alike, fingerprint, fingerprint_of, probe
from vision.recognise.model import (
    FILE_NAME,
    ModelError,
    load_model,
    model_folder,
    save_model,
    shipped_judges,
    shipped_model,
)
from vision.recognise.search import search
from vision.recognise.symbols import context, features
from vision.recognise.views import Views

SHIPPED = model_folder() / FILE_NAME


def test_the_model_is_small_and_has_a_card():
    sizes = {file.name: file.stat().st_size // 1000 for file in model_folder().glob("*.npz")}
    assert (len(sizes), sum(sizes.values()) < 750) == (3, True)
    del sizes["hands.npz"]  # which `setfinder train` does not write
    for name, size in sizes.items():
        assert f"`{name}` ({size} kB)" in (model_folder() / "README.md").read_text()


def test_reading_a_photo_needs_no_scikit_learn():
    code = "import sys, vision; sys.modules['sklearn'] = None; print(len(vision.analyse(sys.argv[1]).cards))"
    run = subprocess.run(
        [sys.executable, "-c", code, ROOT / "samples" / "wood.jpg"], capture_output=True, text=True
    )
    assert run.stdout == "12\n", run.stderr


def test_a_saved_model_loads_the_same(tmp_path):
    save_model(shipped_model(), tmp_path / FILE_NAME)
    rows = np.random.default_rng(0).random((3, len(shipped_model()["fill"].mean)))
    assert np.array_equal(
        load_model(tmp_path / FILE_NAME)["fill"].logits(rows), shipped_model()["fill"].logits(rows)
    )


def test_a_missing_model_says_what_to_do(tmp_path):
    with pytest.raises(ModelError, match=r"is missing.*setfinder train"):
        load_model(tmp_path / FILE_NAME)


@pytest.mark.parametrize(
    "spoil",
    [
        lambda d: b"",
        lambda d: b"not a model",
        lambda d: d[: len(d) // 2],
        lambda d: d[:9000] + bytes(50) + d[9050:],
    ],
    ids=["empty", "text", "cut short", "overwritten"],
)
def test_a_damaged_model_is_called_damaged(tmp_path, spoil):
    (tmp_path / FILE_NAME).write_bytes(spoil(SHIPPED.read_bytes()))
    with pytest.raises(ModelError, match="is damaged"):
        load_model(tmp_path / FILE_NAME)


def test_a_model_of_another_version_is_refused(tmp_path):
    with np.load(SHIPPED) as stored:
        np.savez(tmp_path / FILE_NAME, **{**stored, "version": np.array([1, 999])})
    with pytest.raises(ModelError, match="another version"):
        load_model(tmp_path / FILE_NAME)


def test_a_model_of_format_1_loads_while_its_features_are_unchanged(tmp_path, monkeypatch):
    with np.load(SHIPPED) as stored:
        networks = {name: stored[name] for name in stored if name not in ("version", "fingerprint")}
    for name in ("colour", "shape"):  # they had no class for unfamiliar artwork
        networks[f"{name}_shape"] = np.array([len(shipped_model()[name].mean), 3])
        networks[name] = np.ones(5 * networks[f"{name}_shape"][0] + 3)
    np.savez(tmp_path / FILE_NAME, **networks, version=np.array([1, 1]))
    assert search(Views(rendered(TWELVE)[0]), load_model(tmp_path / FILE_NAME), shipped_judges()).cards
    monkeypatch.setattr(model, "fingerprint", lambda: fingerprint() + 0.1)
    with pytest.raises(ModelError, match=r"another version.*setfinder train"):
        load_model(tmp_path / FILE_NAME)


@pytest.mark.parametrize(
    ("module", "name", "value"),
    [
        (features, "INSIDE", slice(0, 7)),
        (features, "GATE_PAPER", slice(8, 10)),
        (features, "STRIPE_BANDS", [1, 2, 3, 5, 7, 9, 12, 16, 20]),
        (features, "FIGURE", features.FIGURE * 1.1),
        (features, "AMPLE_RADIUS_PX", 8),
        (context, "STRIP", context.STRIP * 0.95),
        (context, "POLAR", context.POLAR * 1.2),
        (context, "BLOWN_OUT", 5.4),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_model_is_refused_once_a_feature_means_something_else(tmp_path, monkeypatch, module, name, value):
    save_model(shipped_model(), tmp_path / FILE_NAME)
    monkeypatch.setattr(module, name, value)
    monkeypatch.setattr(model, "fingerprint", fingerprint.__wrapped__)
    with pytest.raises(ModelError, match=r"another version.*setfinder train"):
        load_model(tmp_path / FILE_NAME)


def test_other_rounding_leaves_the_fingerprint_alike():
    picture, blobs = probe()
    for seed in range(20):
        rounded = np.clip(picture + np.random.default_rng(seed).normal(0, 0.4, picture.shape).round(), 0, 255)
        assert alike(fingerprint_of(Views(rounded.astype(np.uint8)), blobs), fingerprint())
