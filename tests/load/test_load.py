import io
import subprocess
import sys

import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageCms

from tests.load.files import (
    DISPLAY_P3,
    KINDS,
    PROPHOTO,
    claiming,
    clean,
    file_of,
    picture,
    png_header,
    profile,
    saved,
)
from vision.core.flaws import HALF_DECODED, NO_COLOUR, TOO_DARK
from vision.load import MAX_BYTES, PhotoError, load_photo
from vision.load.profiles import to_srgb

pytestmark = pytest.mark.filterwarnings("ignore:::PIL")
FORMATS = ["JPEG", "PNG", "WEBP", "AVIF", "HEIF", "TIFF", "BMP"]


@pytest.fixture(params=["simplejpeg", "pillow"])
def either_decoder(request, monkeypatch):
    if request.param == "pillow":
        monkeypatch.setattr("vision.load.jpeg.simplejpeg", None)


def worst_difference(a, b):
    """In levels, between patches large enough to even out what compression does."""
    a, b = (cv2.resize(pixels, (48, 30), interpolation=cv2.INTER_AREA) for pixels in (a, b))
    return cv2.absdiff(a, b).max()


@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_of_file_loads_as_the_clean_picture(kind, capfd):
    photo = load_photo(file_of(kind))
    assert (photo.width, photo.height, photo.pixels.shape, photo.flaws) == (960, 600, (600, 960, 3), ())
    rows = slice(-40 if "lost" in kind else None)
    assert worst_difference(photo.pixels[rows], clean()[rows]) <= (12 if "palette" in kind else 7)
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize("kind", KINDS[: KINDS.index("png")])
def test_without_simplejpeg_a_jpeg_loads_the_same(kind, monkeypatch):
    usual = load_photo(file_of(kind))
    monkeypatch.setattr("vision.load.jpeg.simplejpeg", None)
    photo = load_photo(file_of(kind))
    assert (photo.flaws, worst_difference(photo.pixels, usual.pixels)) == ((), 0)


@pytest.mark.parametrize("level", [0, 128, 255])
def test_a_flat_edge_is_not_taken_for_damage(level, either_decoder):
    pixels = clean().copy()
    pixels[400:] = level
    assert load_photo(cv2.imencode(".jpg", pixels)[1].tobytes()).flaws == ()


@pytest.mark.parametrize("name", ["my table.jpg", "Стол.JPEG", "no extension", "-.png"])
def test_the_name_does_not_matter(tmp_path, name):
    (tmp_path / name).write_bytes(file_of("webp"))
    photo = load_photo(tmp_path / name)
    assert (photo.source, photo.width) == (str(tmp_path / name), 960)


@pytest.mark.parametrize(("primaries", "gamma"), [(DISPLAY_P3, 2.2), (PROPHOTO, 1.8)])
def test_the_fast_colour_conversion_agrees_with_little_cms(primaries, gamma):
    icc = profile(primaries, gamma)
    colours = np.random.default_rng(1).integers(60, 230, (130, 100, 3), np.uint8)
    exact = ImageCms.profileToProfile(
        Image.fromarray(colours), io.BytesIO(icc), ImageCms.createProfile("sRGB")
    )
    errors = cv2.absdiff(to_srgb(colours[..., ::-1].copy(), icc), np.asarray(exact)[..., ::-1])
    assert errors.mean() < 1 < cv2.absdiff(colours, np.asarray(exact)).mean()


@pytest.mark.parametrize(
    ("width", "kept"), [(3199, 3199), (3200, 1600), (4032, 2016), (8000, 2000), (30000, 1875)]
)
def test_a_large_photo_is_reduced_alike_in_every_form(width, kept):
    large = cv2.resize(clean(), (width, 480))
    for form in (large, *(cv2.imencode(suffix, large)[1].tobytes() for suffix in (".jpg", ".bmp"))):
        photo = load_photo(form)
        assert (photo.width, photo.height, photo.pixels.shape[:2]) == (
            width,
            480,
            (480 * kept // width, kept),
        )
        assert worst_difference(photo.pixels, large) <= 12
        assert load_photo(form, full_size=True).pixels.shape == large.shape


@pytest.mark.parametrize("kind", ["jpeg", "progressive", "restart markers", "cmyk"])
@pytest.mark.parametrize("padding", [b"", bytes(50_000), b"\xff\xd9"], ids=["cut", "zeros", "ended"])
def test_half_a_jpeg_loads_with_a_flaw(kind, padding, either_decoder):
    data = file_of(kind)
    assert load_photo(data[: len(data) // 2] + padding).flaws == (HALF_DECODED,)


@pytest.mark.parametrize("filler", [b"", bytes(8000)], ids=["lost", "zeroed"])
def test_damage_within_a_jpeg_is_a_flaw(filler, either_decoder):
    data = file_of("jpeg")
    assert load_photo(data[:30_000] + filler + data[38_000:]).flaws == (HALF_DECODED,)


def test_black_and_white_is_a_flaw_however_it_is_stored():
    grey = picture().convert("L")
    deep = cv2.imencode(".png", np.asarray(grey).astype(np.uint16) * 257)[1].tobytes()
    for form in (saved(grey), saved(grey.convert("RGB"), "WEBP"), deep, np.asarray(grey)):
        photo = load_photo(form)
        assert photo.flaws == (NO_COLOUR,)
        assert worst_difference(photo.pixels[..., 0], np.asarray(grey)) <= 3


def test_one_thin_line_of_ink_is_colour_and_a_blank_picture_is_not_black_and_white():
    pixels = np.full((960, 960, 3), 200, np.uint8)
    assert load_photo(pixels).flaws == ()
    pixels[101, 101:110] = 0, 0, 255
    assert load_photo(pixels).flaws == ()
    assert load_photo(pixels * 0).flaws == (TOO_DARK,)


def test_what_lies_under_transparency_stays_hidden():
    hidden = np.dstack([clean(), np.zeros((600, 960), np.uint8)])
    for form in (hidden, cv2.imencode(".png", hidden)[1].tobytes()):
        assert np.ptp(load_photo(form).pixels) == 0


def test_arrays_of_other_layouts_load_and_are_left_alone():
    view = np.asarray(picture())[..., ::-1]  # read-only, and not contiguous
    for array in (view, view.astype(np.uint16) * 257, cv2.cvtColor(clean(), cv2.COLOR_BGR2BGRA)):
        pixels = load_photo(array).pixels
        assert np.array_equal(pixels, clean())
        assert pixels.flags.c_contiguous


@pytest.mark.parametrize(
    ("photo", "cause"),
    [
        (b"", "empty"),
        (b"BMW service notes, not a bitmap", "not a picture"),
        (b"\xff\xd8\xff\xe0 and then nothing", "damaged or cut short"),
        (png_header(100, 100), "damaged or cut short"),
        ("nowhere.jpg", "no such file"),
        (".", "folder"),
        (np.zeros((0, 9, 3), np.uint8), "shape"),
        (np.zeros((3, 9, 9), np.uint8), "shape"),
        (np.zeros((9, 9, 3)), "float64"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_no_photo_is_refused_with_the_cause(photo, cause):
    with pytest.raises(PhotoError, match=cause):
        load_photo(photo)


def test_heic_without_the_extra_gives_the_install_command(monkeypatch):
    data = file_of("heic")
    monkeypatch.setitem(sys.modules, "pillow_heif", None)
    with pytest.raises(PhotoError, match=r"pip install .*\[heic\]") as refusal:
        load_photo(data)
    assert "pip" not in refusal.value.cause


@pytest.mark.parametrize("format", FORMATS)
def test_too_many_pixels_are_refused_from_the_header(format):
    with pytest.raises(PhotoError, match="14143 x 14143 pixels is over the limit of 200 megapixels"):
        load_photo(claiming(format, 14143))


@pytest.mark.skipif(sys.platform != "linux", reason="the memory cap is set as Linux does it")
def test_refusals_fit_under_a_memory_cap(tmp_path):
    for format in FORMATS:
        (tmp_path / format).write_bytes(claiming(format, 16383))
    with open(tmp_path / "long.jpg", "wb") as file:
        file.write(file_of("jpeg"))
        file.truncate(15 * MAX_BYTES)  # sparse
    command = [
        "sh",
        "-c",
        'ulimit -v 2000000; exec "$0" -m vision analyse --json "$1"',
        sys.executable,
        tmp_path,
    ]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 2
    assert (done.stderr.count("200 megapixels"), done.stderr.count("200 MB")) == (len(FORMATS), 1)


SMALL = {format: saved(picture().resize((96, 64)), format) for format in FORMATS}


@settings(max_examples=400)
@given(
    st.sampled_from(FORMATS), st.lists(st.tuples(st.integers(0, 700), st.integers(0, 255))), st.floats(0, 2)
)
def test_a_mangled_file_gives_a_photo_or_a_one_line_error(format, changes, share):
    data = bytearray(SMALL[format])
    for position, value in changes:
        data[position % len(data)] = value
    try:
        pixels = load_photo(data[: round(share * len(data))]).pixels
    except PhotoError as error:
        assert len(str(error).splitlines()) == 1
    else:
        assert (pixels.dtype, pixels.shape[2:]) == (np.uint8, (3,))


@given(st.integers(1, 7000), st.integers(1, 20), st.integers(1, 8), st.sampled_from(["JPEG", "PNG"]))
def test_the_full_size_is_the_upright_one_at_any_size(width, height, orientation, format):
    exif = Image.Exif()
    exif[0x0112] = orientation
    photo = load_photo(saved(Image.new("RGB", (width, height), "red"), format, exif=exif))
    assert (photo.width, photo.height) == ((height, width) if orientation > 4 else (width, height))
    assert max(photo.pixels.shape[:2]) >= min(1600, width)
    assert photo.pixels[0, 0].tolist() == pytest.approx([0, 0, 255], abs=3)


@pytest.mark.parametrize("kind", ["jpeg, orientation 6", "tiff, orientation 6", "prophoto", "png, palette"])
def test_a_pillow_image_reads_as_its_file_and_is_left_alone(kind):
    image, untouched = (Image.open(io.BytesIO(file_of(kind))) for _ in range(2))
    photo = load_photo(image)
    assert (photo.width, photo.height) == (960, 600)
    assert worst_difference(photo.pixels, load_photo(file_of(kind)).pixels) <= 1
    assert image.tobytes() == untouched.tobytes()


def test_an_open_file_is_read_from_its_start_and_left_open(tmp_path):
    with open(tmp_path / "table.jpg", "w+b") as file:
        file.write(file_of("jpeg"))
        photo = load_photo(file)
        assert (photo.source, photo.width, file.closed) == (str(tmp_path / "table.jpg"), 960, False)
    with pytest.raises(PhotoError, match="closed"):
        load_photo(file)
    with open(tmp_path / "table.jpg") as text, pytest.raises(TypeError, match="'rb'"):
        load_photo(text)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("kind", ["jpeg", "png", "webp", "avif", "heic", "tiff", "bmp"])
def test_the_pixel_limit_of_pillow_is_neither_applied_nor_changed(kind, monkeypatch):
    data = file_of(kind)
    monkeypatch.setattr("vision.load.raster.STRIP_PIXELS", 20_000)
    monkeypatch.setattr(Image, "MAX_IMAGE_PIXELS", 100_000)
    assert load_photo(data).width == 960
    assert Image.MAX_IMAGE_PIXELS == 100_000
