"""Calls of OpenCV that ordinary pictures do not bring about: tiny, odd, empty, strided and out of range."""

import cv2
import numpy as np

random = np.random.default_rng(1)
CASES = []


def case(name, *arguments, **options):
    CASES.append((name, arguments, options))


def noise(*shape):
    return random.integers(0, 256, shape, np.uint8)


def ones(rows, columns):
    return np.ones((rows, columns), np.uint8)


for rows, columns in ((1, 1), (2, 3), (7, 5), (33, 47), (40, 64)):
    grey, other, colour = noise(rows, columns), noise(rows, columns), noise(rows, columns, 3)
    floats = grey.astype(np.float32) + 0.5
    for name in ("absdiff", "add", "subtract", "min", "max"):
        case(name, grey, other)
        case(name, colour, colour[::-1])
    case("multiply", grey, other, scale=1 / 100)
    case("countNonZero", grey // 128)
    case("divide", grey, other // 64 * 60, scale=255)
    case("addWeighted", grey, 1.5, other, -1.5, 128)
    case("convertScaleAbs", grey, alpha=np.float32(1.7), beta=-90)
    case("convertScaleAbs", floats * 2 - 200)
    case("convertScaleAbs", grey.astype(np.uint16) * 257, alpha=1 / 257)
    case("cvtColor", colour, cv2.COLOR_BGR2GRAY)
    case("cvtColor", grey, cv2.COLOR_GRAY2BGR)
    case("cvtColor", noise(rows, columns, 4), cv2.COLOR_RGBA2BGR)
    case("inRange", colour, (20, 40, 60), (255, 200, 220))
    case("log", floats)
    case("LUT", colour, noise(256))
    case("LUT", colour, random.random(256, np.float32))
    case("magnitude", floats, floats[::-1])
    case("norm", grey, other, cv2.NORM_INF)
    case("split", colour)
    case("split", colour.astype(np.float32))
    case("threshold", grey, 100.7, 255, cv2.THRESH_BINARY_INV)
    case("threshold", grey, -1, 1, cv2.THRESH_BINARY)
    case("transform", colour, np.diag([0.5, 1.1, 2]))
    case("flip", colour, -1)
    case("transpose", colour)
    case("medianBlur", grey, 3)
    case("Sobel", floats, -1, 1, 0, scale=0.25)
    case("connectedComponents", grey // 160, connectivity=4)
    case("connectedComponentsWithStats", np.pad(grey // 160, 1))
    for picture in (grey, colour, floats):
        case("blur", picture, (5, 3))
        case("blur", picture, (41, 41))
        case("GaussianBlur", picture, (5, 5), 0.9)
        case("GaussianBlur", picture, (3, 3), 0)
        case("GaussianBlur", picture, (0, 0), 1.7)
        case("erode", picture, ones(3, 3), iterations=2, borderValue=0)
        case("dilate", picture, ones(2, 2), iterations=3)
        case("dilate", picture, np.eye(3, dtype=np.uint8))
        for operation in (cv2.MORPH_OPEN, cv2.MORPH_CLOSE, cv2.MORPH_GRADIENT, cv2.MORPH_BLACKHAT):
            case("morphologyEx", picture, operation, ones(4, 4))
            case("morphologyEx", picture, operation, ones(5, 21))
        for size in ((1, 1), (columns // 2 + 1, rows), (3 * columns + 1, 2 * rows), (columns, rows)):
            case("resize", picture, size)
            case("resize", picture, size, interpolation=cv2.INTER_AREA)
        places = random.uniform(-3, max(rows, columns) + 3, (9, 13, 2)).astype(np.float32)
        case("remap", picture, places, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
        case("remap", picture, places[..., 0], places[..., 1], cv2.INTER_LINEAR)
        tilt = np.array([[0.9, 0.2, -2], [-0.1, 1.1, 3], [1e-3, -2e-3, 1]])
        case("warpAffine", picture, tilt[:2], (21, 18), borderMode=cv2.BORDER_REPLICATE)
        case("warpAffine", picture, tilt[:2], (21, 18))
        case("warpPerspective", picture, tilt, (21, 18))

big = noise(60, 90, 3)
for part in (big, big[:58, 2:88], big[..., 0], big.astype(np.float32)):
    for factor in (2, 3):
        size = part.shape[1] // factor, part.shape[0] // factor
        case("resize", part, size)
        case("resize", part, size, interpolation=cv2.INTER_AREA)

texture = cv2.GaussianBlur(noise(90, 120), (0, 0), 2)
for picture in (texture, texture.astype(np.float32), np.full((30, 40), 7, np.float32)):
    case("matchTemplate", picture[:30, :40], picture[5:21, 9:27], cv2.TM_CCOEFF_NORMED)

for mask in (
    np.zeros((5, 5), np.uint8),
    ones(1, 1),
    (texture > 128).view(np.uint8),
    noise(31, 45) // 128 * 255,
):
    case("findContours", mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)
    case("findContours", mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)

square = np.float32([[0, 0], [20, 1], [22, 18], [-1, 20]])
cloud = random.integers(0, 99, (40, 1, 2), np.int32)
for points in (square, square[::-1], cloud, cloud[:1], cloud[:2]):
    case("contourArea", points)
    case("contourArea", points, oriented=True)
    case("convexHull", points)
    case("arcLength", points, True)
    case("boundingRect", points)
case("minAreaRect", cloud)
case("approxPolyN", cv2.convexHull(cloud), 4)
case("getPerspectiveTransform", square, square[::-1] * 2)
case("perspectiveTransform", square[None], tilt)
lines = [square.astype(np.int32), cloud // 4]
case("polylines", np.zeros((25, 30), np.uint8), lines, True, 1, 3, cv2.LINE_8, 1)
for shift in (3, 100):
    case("pointPolygonTest", square, (shift + 0.5, 4.0), True)
    case("pointPolygonTest", square, (shift, 4), False)
    case("intersectConvexConvex", square, square + shift)
    case("fillConvexPoly", np.zeros((15, 30), np.uint8), square.astype(np.int32) + shift, 1)

corners = cv2.goodFeaturesToTrack(texture, 20, 0.01, 9)
case("goodFeaturesToTrack", texture, 20, 0.01, 9)
case("goodFeaturesToTrack", texture, 20, 0.01, 9, mask=np.zeros_like(texture))
case("calcOpticalFlowPyrLK", texture, np.roll(texture, 2, 1), corners, None, winSize=(13, 13))

old = random.uniform(0, 200, (11, 2)).astype(np.float32)
new = (old @ [[1.0, 0.2], [-0.2, 1.0]] + (5, -3) + random.normal(0, 0.05, old.shape)).astype(np.float32)
new[:3] += 40
case("estimateAffine2D", old, new, ransacReprojThreshold=1.0)
case("estimateAffinePartial2D", old, new, ransacReprojThreshold=1.0)
case("estimateAffinePartial2D", old[4:6], new[4:6])

for left, right in (
    ((50, 3), (3,)),
    ((7,), (7,)),
    ((5, 9), (9, 2)),
    ((9, 70), (70, 21)),
    ((6, 4, 30), (30, 8)),
    ((11, 3), (5, 3, 6)),
    ((2, 1, 5, 4), (3, 4, 9)),
    ((2, 1500), (1500, 5)),
    ((0, 4), (4, 6)),
    ((3, 0), (0, 6)),
):
    a, b = (random.standard_normal(shape, np.float32) for shape in (left, right))
    case("matmul", a, b)
    case("matmul", np.asfortranarray(a), np.asfortranarray(b))
