"""Run in the site's engine: makes each call in /mounted/calls with the stand-in, and saves the results."""

import pickle
import traceback
from pathlib import Path

import cv2
import numpy as np

results = []
for name, arguments, options in pickle.loads(Path("/mounted/calls").read_bytes()):
    try:
        results.append(getattr(np if name == "matmul" else cv2, name)(*arguments, **options))
    except Exception:
        results.append(traceback.format_exc())
Path("/mounted/results").write_bytes(pickle.dumps(results, protocol=4))
