"""What a file's own bytes tell without any decoder: its format, its size, and whether a JPEG is whole."""

from __future__ import annotations

import re
import struct

import numpy as np

SIGNATURE_BYTES = 64
HEADER_BYTES = 2**16  # holds the boxes that describe an AVIF or HEIC picture

MAX_LOST_SHARE = 0.025  # of the rows: no card fits in so thin a strip
UNDECODED_GREY = 128  # what the decoder gives for blocks that never came
BLOCK_ROWS = 16  # one missing byte can cost a block this high
START_OF_SCAN = b"\xff\xda"
HUFFMAN_TABLE = b"\xff\xc4"
END = b"\xff\xd9"

_MARKER = re.compile(rb"\xff[\xc0-\xcf\xd9-\xfe]")

# Pillow's name for each format, and how its files begin.
_SIGNATURES = {
    "Jpeg": rb"\xff\xd8\xff",
    "Png": rb"\x89PNG\r\n\x1a\n",
    "WebP": rb"RIFF....WEBP",
    "Avif": rb"....ftyp(....){0,8}avi[fs]",
    "Heif": rb"....ftyp(hei[cxms]|hev[cx]|mif1|msf1)",
    "Tiff": rb"II[*+]\0|MM\0[*+]",
    "Bmp": rb"BM.{12}[\x0c-\x7c]\0\0\0",
    "Gif": rb"GIF8[79]a",
}


def format_of(head: bytes) -> str | None:
    return next((name for name, start in _SIGNATURES.items() if re.match(start, head, re.DOTALL)), None)


def declared_sizes(name: str, head: bytes) -> list[tuple[int, int]]:
    """Sizes in the formats whose readers fail without a cause on opening a huge picture."""
    boxes = re.findall(rb"\0\0\0\x14ispe\0{4}(.{8})", head, re.DOTALL) if name in ("Avif", "Heif") else []
    return [struct.unpack(">II", box) for box in boxes]


def webp_size(head: bytes) -> tuple[int, int]:
    def bits(start: int, shift: int, count: int) -> int:
        return int.from_bytes(head[start : start + 4], "little") >> shift & (1 << count) - 1

    if head[12:16] == b"VP8X":
        return bits(24, 0, 24) + 1, bits(27, 0, 24) + 1
    if head[12:16] == b"VP8L":
        return bits(21, 0, 14) + 1, bits(21, 14, 14) + 1
    return bits(26, 0, 14), bits(28, 0, 14)


def walk_scans(data: bytes) -> tuple[list[bytes], int]:
    """The header of each scan, and where the first picture's usable data ends."""
    scans: list[bytes] = []
    position = 2
    while marker := _MARKER.search(data, position):
        position = marker.end() + max(2, int.from_bytes(data[marker.end() : marker.end() + 2]))
        if marker[0] == END or position > len(data):
            return scans, marker.start()
        if marker[0] == START_OF_SCAN:
            scans.append(data[marker.end() + 2 : position])
    return scans, len(data)


def reaches_full_detail(scans: list[bytes], components: int) -> bool:
    """Whether each component has begun the scan with the last bit of its last coefficient."""
    finest = [scan for scan in scans if len(scan) > 3 and scan[-2] == 63 and scan[-1] % 16 == 0]
    return len({component for scan in finest for component in scan[1:-3:2]}) >= components


def ends_between_scans(data: bytes) -> bool:
    """Whether a JPEG's usable data ends with a table. Some sites leave out the finest scans on purpose."""
    return data.rfind(HUFFMAN_TABLE) > data.rfind(START_OF_SCAN)


def lost_share(right_edge: np.ndarray) -> float:
    """The share of a JPEG's rows that never came, from its last column as (rows, channels)."""
    decoded = np.abs(right_edge.astype(int) - UNDECODED_GREY).max(axis=1) > 1
    if not decoded.any():
        return 1.0
    return max(0, int(decoded[::-1].argmax()) - BLOCK_ROWS) / len(decoded)
