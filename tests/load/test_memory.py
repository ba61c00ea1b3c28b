import pytest
from PIL import Image

from tests.load.files import KINDS, claiming, file_of, png_header, saved
from vision.load import PhotoError
from vision.load.memory import memory_needed

SMALL = Image.new("RGB", (64, 64), "red")
CLEAR = Image.new("RGBA", (64, 64), (9, 9, 9, 9))


@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_of_file_needs_at_least_its_own_pixels(kind):
    need = memory_needed(file_of(kind))
    assert need.pixels == 960 * 600
    assert 3 * need.pixels < need.bytes < 50 * need.pixels


@pytest.mark.parametrize(
    ("image", "format", "options", "per_pixel"),
    [
        (SMALL, "JPEG", {}, 0),
        (SMALL, "JPEG", {"progressive": True, "subsampling": 2}, 3),
        (SMALL, "JPEG", {"progressive": True, "subsampling": 0}, 6),
        (SMALL, "WEBP", {}, 9),
        (SMALL, "WEBP", {"save_all": True, "append_images": [CLEAR]}, 14),
        (SMALL, "AVIF", {}, 10),
        (SMALL, "AVIF", {"subsampling": "4:4:4"}, 18),
        (SMALL, "HEIF", {}, 4.7),
        (CLEAR, "HEIF", {}, 14),
    ],
)
def test_the_need_follows_how_the_picture_is_stored(image, format, options, per_pixel):
    assert memory_needed(saved(image, format, **options)).per_pixel == per_pixel


def test_an_ordinary_jpeg_of_200_megapixels_needs_little():
    assert memory_needed(claiming("JPEG", 14_000)).bytes < 60_000_000


@pytest.mark.parametrize(
    "data",
    [b"", b"notes", b"\xff\xd8\xff\xe0 and then nothing", claiming("PNG", 15_000), png_header(10**8, 1)],
)
def test_a_bad_header_is_refused_as_loading_would(data):
    with pytest.raises(PhotoError):
        memory_needed(data)
