"""What is measured on one symbol. Each function gives one row of numbers per blob.

The model stores FEATURES_VERSION. Raise it, and train again, whenever a feature here or in
`context` changes its meaning.
"""

from __future__ import annotations

import numpy as np

from vision.recognise.find.blobs import OUTLINE_POINTS, Blobs
from vision.recognise.symbols.shadows import unshaded
from vision.recognise.views import Views, chroma, lattice, lightness, placed

FEATURES_VERSION = 1

# Rings are scaled copies of the outline: 0 is the centre and 1 the outline.
GATE_RINGS = np.array([0.2, 0.5, 0.7, 0.84, 0.93, 1.0, 1.08, 1.18, 1.3, 1.5, 1.8], np.float32)
INK_RINGS = np.array(
    [0.1, 0.25, 0.4, 0.52, 0.62, 0.7, 0.77, 0.83, 0.88, 0.92, 0.96, 1, 1.04, 1.09, 1.15, 1.22, 1.3, 1.4],
    np.float32,
)
INTERIOR = lattice(0.35, 0.5, 12, 48)
FIGURE = lattice(1.4, 1.4, 24, 24)
OUTLINE_COLUMNS = 35  # of the gate's features, which start with the outline's
AMPLE_RADIUS_PX = 24
STRIPE_BANDS = [1, 2, 3, 4, 6, 8, 11, 15, 20]  # cycles along the interior, where each band starts
_WINDOW = np.outer(np.hanning(50)[1:-1] ** 0.5, np.hanning(14)[1:-1]).astype(np.float32)


def columns(*parts: np.ndarray) -> np.ndarray:
    return np.concatenate([part.reshape(len(part), -1) for part in parts], 1, dtype=np.float32)


def scale_features(blobs: Blobs) -> np.ndarray:
    """Size, as far as it limits what can be seen, and stretch."""
    short, long = blobs.radii.T
    return np.log(np.stack([np.minimum(short, AMPLE_RADIUS_PX), long / short], 1))


def _outline_features(blobs: Blobs) -> np.ndarray:
    """Fourier terms and radii of the outline, none of which change as it turns."""
    ring = blobs.outlines[..., 0] + 1j * blobs.outlines[..., 1]
    terms = np.fft.fft(ring) / OUTLINE_POINTS
    # Terms relative to the first, so that products of them forget where the outline starts.
    t = terms * (np.conj(terms[:, 1:2]) / (np.abs(terms[:, 1:2]) + 1e-6))
    products = np.stack(
        [t[:, -3] * t[:, 5], t[:, -1] * t[:, 3], t[:, 3] ** 2 * t[:, -3], t[:, -3] ** 2 * t[:, -7].conj()], 1
    ).real
    strengths = np.abs(terms[:, np.r_[-9:10]])
    radii = np.sort(np.abs(ring), 1)[:, [0, 3, 8, 16, 24, 32, 39, 44, 47]]
    perimeter = np.abs(ring - np.roll(ring, 1, 1)).sum(1)
    return columns(np.sqrt(strengths), np.cbrt(products), radii, perimeter, scale_features(blobs))


def gate_features(views: Views, blobs: Blobs) -> np.ndarray:
    """A cheap look at every blob: is it an even figure on clean paper?"""
    rings = _rings(views, blobs, GATE_RINGS, 2, blobs.radii[:, 0] / 9)
    paper = rings[:, 7:9].mean((1, 2))
    light = lightness(rings) - lightness(paper)[:, None, None]
    edge = np.sort(light[:, 7:9].max(1) - light[:, 3:7].min(1), 1)
    contrast = np.abs(edge[:, 12:13]) + 0.05
    colour = np.einsum("nrac->nrc", rings) / rings.shape[2] - paper[:, None]
    return columns(
        _outline_features(blobs),
        np.tanh(light.mean(2) / contrast / 2),
        np.log(light.std(2) / contrast + 0.02),
        np.log(np.abs(light[..., :12] - light[..., 12:]).mean(2) / contrast + 0.02),
        *(np.tanh(plane / contrast) for plane in chroma(colour)),
        np.tanh(edge[:, [0, 2, 5, 18, 23]] / contrast / 2),
        np.log(contrast),
        paper - views.log_white,
        views.contains(blobs.contours * 1.1 - blobs.centres[:, None] * 0.1).mean(1),
    )


def ink_features(views: Views, blobs: Blobs) -> np.ndarray:
    """For colour and fill: how much of each channel the ink takes, from the centre to the paper.

    The first three columns are what the outline takes of blue, green and red.
    """
    lit = _rings(views, blobs, INK_RINGS, 1, blobs.radii[:, 0] / 22)
    rings = unshaded(lit, blobs.outlines, INK_RINGS, -2)
    # Each spoke is judged against the paper at its own end, which follows a shadow round the symbol.
    paper = np.maximum(rings[:, -3:-1].mean(1), rings[:, -2:].mean(1))
    taken = 1 - np.exp(np.minimum(rings - paper[:, None], 0.4))  # not in logs: blur keeps the sum of these
    dark = np.sort(lightness(taken), 2)
    hues = [np.sort(plane, 2)[..., 12:36].mean(2) for plane in chroma(taken)]
    edge = taken[:, 5:14].reshape(len(blobs), -1, 3)
    weights = np.square(np.maximum(lightness(edge), 0.002))
    ink = (weights[:, None] @ edge)[:, 0] / weights.sum(1, keepdims=True)
    strength = np.abs(lightness(ink))[:, None] + 0.03
    hue = np.stack(chroma(ink), 1)
    wide_hue = np.stack([plane[:, 5:15].mean(1) for plane in hues], 1)
    inner_hue = np.stack([plane[:, :4].mean(1) for plane in hues], 1)
    directions = [h / (np.linalg.norm(h, axis=1, keepdims=True) + 0.01) for h in (hue, wide_hue, inner_hue)]
    paper_colour = paper.mean(1)
    return columns(
        ink,
        np.tanh(dark[..., [8, 24, 39]] / strength[..., None] / 1.5),
        *(np.tanh(plane / strength) for plane in hues),
        *directions,
        np.arcsinh(columns(hue, wide_hue, inner_hue, dark[:, :4, [8, 24, 39]].mean(1), ink) * 20),
        np.tanh((inner_hue * directions[1]).sum(1) / (np.linalg.norm(wide_hue, axis=1) + 0.01)),
        np.log(strength),
        paper_colour,
        *chroma(paper_colour),
        np.log(lightness(paper).std(1) + 0.005),
        np.log(lightness(lit[:, -2]).std(1) + 0.005),
        scale_features(blobs),
        _stripes(views, blobs, strength),
    )


def figure_features(views: Views, blobs: Blobs) -> np.ndarray:
    """A small picture of the symbol, which shows its shape even where the contour is rough."""
    light = lightness(views.sample(placed(FIGURE, blobs.centres, blobs.axes), blobs.sizes / 9))
    light = light[:, :12] + light[:, :11:-1, ::-1]
    slope = np.hypot(*np.gradient(light, axis=(1, 2)))
    pictures = [plane.reshape(-1, 6, 2, 12, 2).mean((2, 4)) for plane in (light, slope)]
    pictures = [(p - p.mean((1, 2), keepdims=True)) / (p.std((1, 2), keepdims=True) + 1e-3) for p in pictures]
    return columns(*pictures)


def _rings(views: Views, blobs: Blobs, scales: np.ndarray, stride: int, spacing: np.ndarray) -> np.ndarray:
    """Log colours (n, ring, spoke, 3)."""
    spokes = (blobs.outlines[:, ::stride] @ blobs.axes).view(np.complex64)[..., 0]
    centres = np.ascontiguousarray(blobs.centres).view(np.complex64)
    points = centres[..., None] + spokes[:, None] * scales[:, None]
    return views.sample(points[..., None].view(np.float32), spacing)


def _stripes(views: Views, blobs: Blobs, strength: np.ndarray) -> np.ndarray:
    """The texture inside the symbol by frequency: across the stripes' direction, and in all others."""
    light = lightness(views.sample(placed(INTERIOR, blobs.centres, blobs.axes), blobs.radii[:, 1] / 48))
    light -= light.mean((1, 2), keepdims=True)
    spectrum = np.abs(np.fft.rfftn(light * _WINDOW, axes=(2, 1))) / _WINDOW.sum()
    aligned = np.maximum.reduceat(spectrum[..., [-1, 0, 1]].max(2), STRIPE_BANDS, 1)
    others = spectrum[..., 2:-1]
    spread = [np.maximum.reduceat(part, [0, 3, 8, 15], 1) for part in (others.mean(2), others.max(2))]
    return np.log(columns(aligned, *spread) / strength + 0.002)
