"""What a point and a poll of the score cost as the score file grows: python -m benchmarks.score_file"""

from __future__ import annotations

import json
import statistics
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from vision.app.score import requests
from vision.store import MIN_SETTLED_SECONDS, ScoreStore

SIZES = ((1, 1_000), (1, 10_000), (1_000, 50))  # matches, and entries in each
RUNS = 9


def cpu_ms(action: Callable[[], object]) -> float:
    times = []
    for _ in range(RUNS):
        started = time.process_time()
        action()
        times.append(1000 * (time.process_time() - started))
    return statistics.median(times)


def measure(path: Path, matches: int, entries: int) -> str:
    match = {
        "players": ["Ann"],
        "options": {},
        "entries": [{"kind": "set", "player": "Ann", "points": 1}] * entries,
    }
    path.write_text(json.dumps({"version": 1, "matches": [{"id": k + 1, **match} for k in range(matches)]}))
    score = requests(ScoreStore(path))["score"]
    point = cpu_ms(lambda: score({"action": "set", "match": matches, "player": "Ann"}))
    time.sleep(MIN_SETTLED_SECONDS)
    poll, parse = cpu_ms(lambda: score({})), cpu_ms(lambda: json.loads(path.read_bytes()))
    costs = "".join(f"{cost:8.1f} ms {cost / parse:5.2f}x" for cost in (point, poll))
    return f"{matches:8,}{entries:9,}{costs}"


def main() -> None:
    print("Processor time, and its ratio to merely parsing the file as JSON.")
    print(f"{'matches':>8}{'entries':>9}{'a point':>18}{'a poll':>18}")
    for size in SIZES:
        with tempfile.TemporaryDirectory() as folder:
            print(measure(Path(folder, "scores.json"), *size))


if __name__ == "__main__":
    main()
