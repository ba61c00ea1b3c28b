"""What each start-up trick of the command is worth: `python -m benchmarks.start_up [PHOTO]`.

Each row is `setfinder analyse` with one trick undone, as a ratio to the command as it is. By default the
photo is a sample enlarged to 12 megapixels.
"""

import compileall
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import cv2

from vision.installation import PACKAGE, data_folder

ROUNDS = 15
UNDONE = {
    "nothing": "",
    "importing only the command that is run": (
        "import vision.cli as c; c.shared.use_one_blas_thread()\n"
        "for name in c.COMMANDS: c.cli.get_command(None, name)"
    ),
    "one BLAS thread": "import vision.cli.shared as s; s.use_one_blas_thread = lambda: None",
    "decoding while importing": (
        "import vision.cli.analyse as a, vision.load as l; a._load = lambda job: l.load_photo(job.photo.path)"
    ),
    "no last sweep of the garbage": "import gc; gc.freeze = lambda: None",
    "one reader of Pillow's": "from PIL import Image; Image.init()",
}


def seconds(undoing: str, photo: str, folder: str) -> float:
    command = [sys.executable, "-c", f"{undoing}\nfrom vision.cli import main; main()", "analyse", photo]
    environment = {name: value for name, value in os.environ.items() if name != "OPENBLAS_NUM_THREADS"}
    start = time.perf_counter()
    subprocess.run([*command, "--out", folder], check=True, capture_output=True, env=environment)
    return time.perf_counter() - start


def main() -> None:
    compileall.compile_dir(PACKAGE, quiet=1)  # as an installation would
    with tempfile.TemporaryDirectory() as folder:
        photo = sys.argv[1] if sys.argv[1:] else str(Path(folder) / "table.jpg")
        if not sys.argv[1:]:
            cv2.imwrite(photo, cv2.resize(cv2.imread(str(data_folder("samples") / "wood.jpg")), (4000, 3000)))
        rounds = [[seconds(undoing, photo, folder) for undoing in UNDONE.values()] for _ in range(ROUNDS)]
    best = [min(times) for times in zip(*rounds, strict=True)]
    for name, own in zip(UNDONE, best, strict=True):
        print(f"{name:42}{own:6.2f} s{own / best[0]:7.2f}")


if __name__ == "__main__":
    main()
