import os

import pytest
from hypothesis import HealthCheck, settings

# The tests already use every core, where idle threads would only spin.
for pool in ("OPENCV_FOR_THREADS_NUM", "OPENBLAS_NUM_THREADS"):
    os.environ.setdefault(pool, "1")

# Seeded, so that a failure comes again, and with no time limits, which a busy machine would break.
settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def private_scores(tmp_path_factory, monkeypatch):
    """No test touches the user's own score."""
    monkeypatch.setenv("SETFINDER_SCORES", str(tmp_path_factory.mktemp("scores") / "scores.json"))


@pytest.fixture(scope="session")
def clip(tmp_path_factory):
    """The file that a browser plays as its camera."""
    from tests.web.harness import table_jpeg, write_clip  # loads OpenCV, so only after the settings above

    path = tmp_path_factory.mktemp("camera") / "camera.mjpeg"
    write_clip(path, (table_jpeg(), 1))
    return path
