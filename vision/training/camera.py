"""What light, a lens and a sensor do to a scene."""

from __future__ import annotations

from dataclasses import dataclass

import cv2
import numpy as np

from vision.training.surfaces import Rng, Size, noise

Gains = tuple[float, float, float]  # of blue, green and red
NEUTRAL = (1.0, 1.0, 1.0)
SEPIA = (0.72, 0.9, 1.0)


@dataclass(frozen=True)
class Camera:
    """The default is a fair phone picture in even light."""

    exposure: float = 0.97
    cast: Gains = (0.96, 0.99, 1.0)  # the colour of the light
    second_cast: Gains | None = None  # of another lamp, which takes over towards the right
    unevenness: float = 0.04
    shadow: float = 0.0  # share of the light that shadows take
    shadow_blur: float = 14.0  # pixels
    glares: int = 0
    white_glare: bool = False  # it comes from a window, whatever the colour of the lamp
    haze: float = 0.0
    blur: float = 0.55  # pixels
    shake: int = 0  # length of the motion blur in pixels
    chroma_blur: float = 0.0  # pixels
    bleed: float = 0.0  # share of each colour that noise reduction smears far and wide
    local_contrast: float = 0.0
    sharpening: float = 0.0
    saturation: float = 1.0
    gamma: float = 1.0
    toning: Gains = NEUTRAL  # a filter on the finished picture
    grain: float = 0.006
    quality: int = 90


def random_camera(rng: Rng, screenshot: bool = False) -> Camera:
    def sometimes(share: float, low: float, high: float, otherwise: float = 0.0) -> float:
        return rng.uniform(low, high) if rng.random() < share else otherwise

    if screenshot:
        return Camera(
            exposure=1.1, cast=(1, 1, 1), unevenness=0, blur=rng.uniform(0.2, 0.9), grain=0, quality=95
        )
    colouring = rng.choice(["none", "lamp", "filter"], p=[0.78, 0.12, 0.1])
    plain = colouring == "none"  # warm or dim light on top of a strong colour would leave nothing to see
    warmth = sometimes(0.38 * plain, -0.25, 0.8, rng.normal(0.04, 0.06))
    cast = _gains(np.array([-warmth, -0.3 * warmth, 0]) + rng.normal(0, 0.05, 3))
    return Camera(
        exposure=sometimes(0.22 * plain, 0.24, 0.6, rng.uniform(0.6, 1.1)),
        cast=_any_hue(rng) if colouring == "lamp" else cast,
        second_cast=_any_hue(rng) if rng.random() < 0.04 else None,
        toning=_any_hue(rng) if colouring == "filter" else NEUTRAL,
        white_glare=rng.random() < 0.4,
        unevenness=rng.uniform(0, 0.18),
        shadow=sometimes(0.45, 0.15, 0.7),
        shadow_blur=float(np.exp(rng.uniform(-1, 3))),
        glares=int(sometimes(0.3, 1, 7)),
        haze=sometimes(0.25, 0, 0.2),
        blur=sometimes(0.2, 0.8, 1.9, rng.uniform(0.2, 0.8)),
        shake=int(sometimes(0.1, 3, 8)),
        chroma_blur=sometimes(0.5, 0.5, 2.4),
        bleed=sometimes(0.5, 0, 0.45),
        local_contrast=sometimes(0.4, -0.2, 0.35),
        sharpening=sometimes(0.6, 0.2, 1.8),
        saturation=sometimes(0.03, 0.25, 0.6, rng.uniform(0.6, 1.3)),
        gamma=float(np.exp(rng.normal(0.08, 0.17))),
        grain=sometimes(0.28, 0.01, 0.035, rng.uniform(0, 0.01)),
        quality=int(rng.uniform(45, 97)),
    )


def _any_hue(rng: Rng) -> Gains:
    """A party bulb or a screen's glow, whose weakest channel may have under a third of the strongest."""
    logs = np.cos(rng.uniform(0, 2 * np.pi) + np.arange(3) * 2 * np.pi / 3)
    return _gains(logs / np.ptp(logs) * rng.uniform(0.2, 1.25))


def _gains(logs: np.ndarray) -> Gains:
    blue, green, red = np.exp(logs - logs.max()).tolist()
    return blue, green, red


def expose(scene: np.ndarray, camera: Camera, rng: Rng) -> np.ndarray:
    """Turn float32 reflectances into the uint8 picture that the camera saves."""
    size = scene.shape[1], scene.shape[0]
    if camera.haze:
        scene = scene * (1 - camera.haze) + camera.haze * 0.9
    glare = _glare(camera, rng, size)[..., None] if camera.glares else None
    if glare is not None and not camera.white_glare:
        scene = scene + glare * (1.25 - scene)
    lit = cv2.multiply(scene, _light(camera, rng, size))
    if camera.second_cast:
        share = np.clip(np.linspace(-0.5, 1.5, size[0]), 0, 1)[:, None]
        lit *= 1 + share * (np.divide(camera.second_cast, camera.cast) - 1)
    if glare is not None and camera.white_glare:
        lit += glare * (1.02 - lit)
    picture = _through_lens(lit, camera, rng)
    if camera.grain:
        tile = rng.standard_normal((256, 256, 3), np.float32) * camera.grain
        picture += np.tile(tile, (size[1] // 256 + 1, size[0] // 256 + 1, 1))[: size[1], : size[0]]
    return _developed(cv2.convertScaleAbs(np.maximum(picture, 0), alpha=255), camera)


def _light(camera: Camera, rng: Rng, size: Size) -> np.ndarray:
    level = camera.exposure * np.exp(noise(rng, size, max(size) / 1.5) * camera.unevenness)
    if not camera.shadow:
        return cv2.merge([level * float(gain) for gain in camera.cast])
    field = noise(rng, size, rng.uniform(0.2, 0.7) * size[0], rng.uniform(0.05, 0.7) * size[1])
    if rng.random() < 0.5:  # the straight shadows of a blind, a window frame or an arm
        field[:] = field[:, :1]
    turn = cv2.getRotationMatrix2D((size[0] / 2, size[1] / 2), rng.uniform(0, 180), 1)
    shade = (cv2.warpAffine(field, turn, size, borderMode=cv2.BORDER_REFLECT) > 0.3).astype(np.float32)
    box = (int(camera.shadow_blur * 2) | 1,) * 2
    shade = cv2.blur(cv2.blur(shade, box), box) * camera.shadow
    # Shadows are lit by other light than the lamp's, so they have their own colour.
    depths = 1 + rng.normal(0, 0.1) * np.array([1, 0, -1]) + rng.normal(0, 0.02, 3)
    return cv2.merge(
        [level * float(g) * (1 - shade * float(d)) for g, d in zip(camera.cast, depths, strict=True)]
    )


def _glare(camera: Camera, rng: Rng, size: Size) -> np.ndarray:
    glare = np.zeros(size[::-1], np.float32)
    for _ in range(camera.glares):
        spread = (
            min(size) * rng.uniform(0.025, 0.22 if camera.white_glare else 0.13) * rng.uniform(0.6, 1.5, 2)
        )
        x, y = (
            np.exp(-(((np.arange(n, dtype=np.float32) - rng.uniform(0.1, 0.9) * n) / s) ** 2))
            for n, s in zip(size, spread, strict=True)
        )
        glare += rng.uniform(0.35, 1.25) * np.outer(y, x)
    return np.clip(glare * (1 + noise(rng, size, 2.5) * rng.uniform(0, 0.15)), 0, 1)


def _through_lens(picture: np.ndarray, camera: Camera, rng: Rng) -> np.ndarray:
    """Blur adds light, not pixel values, so it works on their squares."""
    light = cv2.GaussianBlur(picture * picture, (int(camera.blur * 4) | 1,) * 2, camera.blur)
    if camera.shake:
        path = np.zeros((camera.shake, camera.shake), np.float32)
        start, last = int(rng.integers(camera.shake)), camera.shake - 1
        cv2.line(path, (0, start), (last, last - start), 1)
        light = cv2.filter2D(light, -1, (path if rng.random() < 0.5 else path.T) / path.sum())
    return np.sqrt(np.maximum(light, 0))


def _smeared(plane: np.ndarray) -> np.ndarray:
    return cv2.blur(cv2.blur(plane, (13, 13)), (21, 21))


def _developed(picture: np.ndarray, camera: Camera) -> np.ndarray:
    picture = cv2.LUT(picture, np.round(255 * np.linspace(0, 1, 256) ** camera.gamma).astype(np.uint8))
    luma, *chroma = cv2.split(cv2.cvtColor(picture, cv2.COLOR_BGR2YCrCb))
    if camera.sharpening:
        soft = cv2.GaussianBlur(luma, (0, 0), 1 + camera.blur)
        luma = cv2.addWeighted(luma, 1 + camera.sharpening, soft, -camera.sharpening, 0)
    if camera.local_contrast:
        luma = cv2.addWeighted(luma, 1 + camera.local_contrast, _smeared(luma), -camera.local_contrast, 0)
    if camera.bleed:
        chroma = [cv2.addWeighted(c, 1 - camera.bleed, _smeared(c), camera.bleed, 0) for c in chroma]
    if camera.chroma_blur:
        chroma = [cv2.GaussianBlur(plane, (0, 0), camera.chroma_blur) for plane in chroma]
    chroma = [cv2.addWeighted(c, camera.saturation, c, 0, 128 * (1 - camera.saturation)) for c in chroma]
    picture = cv2.cvtColor(cv2.merge([luma, *chroma]), cv2.COLOR_YCrCb2BGR)
    if camera.toning != NEUTRAL:
        picture = cv2.transform(picture, np.diag(camera.toning))
    saved = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, camera.quality])[1]
    return np.asarray(cv2.imdecode(saved, cv2.IMREAD_COLOR))
