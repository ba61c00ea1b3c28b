"""Encodes video with the FFmpeg program.

It runs as a process of its own, so it works beside the referee, and finishes the file even when this
process is killed.
"""

from __future__ import annotations

import contextlib
import struct
import subprocess
import tempfile
from fractions import Fraction
from pathlib import Path

import cv2
import numpy as np

from vision.capture.video import LiveError

KEY_FRAME_SECONDS = 10  # how finely a player can seek without decoding
MAX_FINISH_SECONDS = 20
PIPE_BYTES = 2**20  # the most that Linux allows: fewer turns between the two processes

_RATE = "-maxrate 2M -bufsize 4M"  # 0.9 GB an hour at most, however noisy the camera
# The fastest preset, with two tools put back that cost next to nothing.
_H264 = f"-c:v libx264 -preset ultrafast -x264-params cabac=1:deblock=1 -tune zerolatency -crf 26 {_RATE}"
_VP8 = f"-c:v libvpx -deadline realtime -cpu-used 8 -crf 10 -b:v 2M {_RATE}"
# Written in pieces of a second that each stand alone, and made an ordinary file at the end.
_PIECES = "-movflags +hybrid_fragmented+empty_moov -frag_duration 1000000"
FORMATS = {
    ".mp4": f"{_H264} {_PIECES} -f mp4",
    ".m4v": f"{_H264} {_PIECES} -f mp4",
    ".mov": f"{_H264} {_PIECES} -f mov",
    ".mkv": f"{_H264} -cluster_time_limit 1000 -f matroska",
    ".avi": f"{_H264} -f avi",
    ".webm": f"{_VP8} -cluster_time_limit 1000 -f webm",
}


class Encoder:
    """Takes raw pictures in IVF, the plainest container that gives each its own time."""

    def __init__(self, path: Path, width: int, height: int, fps: float) -> None:
        self.fps = Fraction(fps).limit_denominator(1001)
        self._path, self._size = path, (width + width % 2, height + height % 2)  # colour is kept by pairs
        options = f"-g {round(KEY_FRAME_SECONDS * fps)} -fps_mode passthrough -flush_packets 1"
        options += f" -colorspace smpte170m -color_range tv {FORMATS[path.suffix.lower()]}"
        reading = "-v error -y -probesize 32 -fpsprobesize 0 -colorspace smpte170m -f ivf -i pipe:"
        self._log = tempfile.TemporaryFile()  # noqa: SIM115  (closed by `finish`)
        self._process = subprocess.Popen(
            [_program(), *reading.split(), *options.split(), f"file:{path}"],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=self._log,
            pipesize=PIPE_BYTES,
            start_new_session=True,  # out of the reach of Ctrl-C, here and (next line) on Windows
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        rate = self.fps.numerator, self.fps.denominator
        self._write(struct.pack("<4sHH4sHHIIII", b"DKIF", 0, 32, b"I420", *self._size, *rate, 0, 0))

    def send(self, picture: np.ndarray, tick: int) -> None:
        """Add a BGR picture at the time of frame number `tick`."""
        if picture.shape[1::-1] != self._size:
            picture = cv2.resize(picture, self._size)
        planes = cv2.cvtColor(picture, cv2.COLOR_BGR2YUV_I420)
        self._write(struct.pack("<IQ", planes.size, tick), planes.data)

    def finish(self) -> LiveError | None:
        """Complete the file, and tell what went wrong, if anything did."""
        assert self._process.stdin
        with contextlib.suppress(OSError):
            self._process.stdin.close()
        with self._log:
            return self._failure() if self._end() else None

    def _write(self, *parts: bytes | memoryview) -> None:
        assert self._process.stdin
        try:
            self._process.stdin.writelines(parts)
        except OSError:
            self._end()
            raise self._failure() from None

    def _end(self) -> int:
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._process.wait(MAX_FINISH_SECONDS)
        self._process.kill()
        return self._process.wait()

    def _failure(self) -> LiveError:
        self._log.seek(0)
        said = self._log.read(4096).decode(errors="replace").partition("\n")[0].rpartition("] ")[2].strip()
        full = not said or "No space left" in said
        return LiveError(f"cannot go on recording to {self._path}: {'is the disk full?' if full else said}")


def _program() -> str:
    import imageio_ffmpeg

    try:
        return str(imageio_ffmpeg.get_ffmpeg_exe())
    except RuntimeError:
        raise LiveError("cannot record without FFmpeg: install it, or install setfinder again") from None
