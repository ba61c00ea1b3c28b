"""Files as the browser decodes them, against the command's reading of the same."""

import base64
import io

import cv2
import numpy as np
import pytest
from PIL import Image

import vision
from benchmarks.hosting import SITE, analyse
from tests.load.files import KINDS, claiming, clean, file_of, picture, saved
from vision.installation import data_folder

BEYOND_CHROMIUM = ("heic", "heif", "tiff", "webp, orientation")  # it reads the last, as stored
PHOTO = """async (text) => {
    const { upload } = await import("./js/api.js");
    const file = new Blob([Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0))]);
    return upload("photo", file).catch((error) => ({ error: error.message }));
}"""


@pytest.fixture(params=["ImageDecoder", "createImageBitmap"])
def decoder(request, page):
    """Both ways to decode a JPEG. Safari has only the second."""
    if request.param == "createImageBitmap":
        page.workers[0].evaluate("self.hidden = ImageDecoder; self.ImageDecoder = null")
    yield
    page.workers[0].evaluate("self.ImageDecoder ??= self.hidden; 0")


def read(page, content):
    return page.evaluate(PHOTO, base64.b64encode(content).decode())


def names(table):
    return [str(vision.Card.from_dict(card)) for card in table["cards"]]


def codes(table):
    return [doubt["code"] for doubt in table["doubts"]]


@pytest.mark.parametrize("sample", sorted(data_folder("samples").glob("*.jpg")), ids=lambda file: file.name)
def test_analyse_gives_the_json_of_the_command_for_the_sites_lighter_copy_of_a_sample(page, sample):
    ours, native = analyse(page, SITE / "api/samples" / sample.name), vision.analyse(sample).to_dict()
    assert ours.keys() == native.keys()
    for key in ("width", "height", "sets", "sure", "doubts"):
        assert ours[key] == native[key]
    assert names(ours) == names(native)
    corners = [[card["corners"] for card in table["cards"]] for table in (ours, native)]
    assert np.median(np.abs(np.subtract(*corners))) <= 1


@pytest.mark.parametrize("kind", [kind for kind in KINDS if not kind.startswith(BEYOND_CHROMIUM)])
def test_a_file_as_people_save_it_is_read_upright_and_in_its_true_colours(page, kind):
    assert_read_truly(page, kind)


@pytest.mark.parametrize("decoder", ["createImageBitmap"], indirect=True)
@pytest.mark.parametrize("kind", ["display p3", "prophoto", "jpeg, orientation 5", "jpeg, orientation 6"])
def test_so_is_a_jpeg_by_the_other_way(page, decoder, kind):
    assert_read_truly(page, kind)


def assert_read_truly(page, kind):
    answer = read(page, file_of(kind))
    assert "error" not in answer
    native = vision.analyse(file_of(kind)).to_dict()
    assert (names(answer["table"]), answer["table"]["sure"]) == (names(native), native["sure"])
    preview = np.frombuffer(base64.b64decode(answer["preview"].partition(",")[2]), np.uint8)
    small, true = (
        cv2.resize(each, (48, 30), interpolation=cv2.INTER_AREA)
        for each in (cv2.imdecode(preview, 1), clean())
    )
    assert cv2.absdiff(small, true).mean() < 3


@pytest.mark.parametrize("kind", ["heic", "tiff"])
def test_a_format_that_this_browser_lacks_is_named_with_a_way_out(page, kind):
    assert f"cannot open this {kind.upper()} picture. Save it as JPEG" in read(page, file_of(kind))["error"]


def test_a_turned_photo_of_48_megapixels_is_read_in_its_full_size(page, decoder, tmp_path):
    exif = Image.Exif()
    exif[0x0112] = 6
    path = tmp_path / "large.jpg"
    Image.fromarray(cv2.resize(clean()[..., ::-1], (8761, 5477))).save(path, exif=exif)
    ours, native = analyse(page, path), vision.analyse(path).to_dict()
    assert (ours["width"], ours["height"], names(ours)) == (native["width"], native["height"], names(native))
    assert len(ours["cards"]) == 12


def turned(content):
    exif = Image.Exif()
    exif[0x0112] = 8
    return saved(Image.open(io.BytesIO(content)), exif=exif.tobytes())


@pytest.mark.parametrize(
    "make",
    [
        pytest.param(lambda: saved(picture().convert("L")), id="black and white"),
        pytest.param(lambda: saved(Image.new("RGB", (640, 480))), id="black"),
        pytest.param(lambda: file_of("jpeg")[: len(file_of("jpeg")) * 2 // 3], id="cut short"),
        pytest.param(lambda: turned(file_of("jpeg"))[: len(file_of("jpeg")) // 2], id="cut short and turned"),
        pytest.param(lambda: file_of("progressive")[: len(file_of("progressive")) // 2], id="unrefined"),
    ],
)
def test_a_flawed_picture_is_doubted_as_by_the_command(page, make):
    table, native = read(page, make())["table"], vision.analyse(make())
    assert not table["sure"]
    assert native.flaws
    assert {flaw.code for flaw in native.flaws} <= set(codes(table))


@pytest.mark.parametrize(
    ("make", "said"),
    [
        (lambda: b"", "empty"),
        (lambda: b"<svg xmlns='http://www.w3.org/2000/svg'/>", "not a picture"),
        (lambda: b"\xff\xd8\xff\xe0", "damaged"),
        (lambda: file_of("png")[:40], "damaged"),
        (lambda: file_of("png")[: len(file_of("png")) // 2], "damaged"),
        *(
            (lambda kind=kind: claiming(kind, 16_000), "200 megapixels")
            for kind in ("JPEG", "PNG", "AVIF", "WEBP", "BMP")
        ),
    ],
)
def test_a_file_that_cannot_be_read_is_refused_with_its_cause(page, make, said):
    assert said in read(page, make())["error"]


SMALL_COPIES = """async (turn) => {
    const { smallCopy } = await import("./js/site/small-copy.js");
    const [codedWidth, codedHeight] = [640, 360], planes = new Uint8Array(640 * 360 * 1.5).fill(128);
    for (let k = 0; k < 640 * 360; k++) planes[k] = k % 640 < 200 && k < 640 * 100 ? 235 : 16;
    const frame = new VideoFrame(planes, { format: "I420", codedWidth, codedHeight, timestamp: 0, ...turn });
    const size = [frame.displayWidth, frame.displayHeight];
    const bitmap = await createImageBitmap(frame);
    const copies = [await smallCopy(frame, ...size), await smallCopy(bitmap, ...size)];
    frame.close();
    return copies.map(({ data }) => Array.from(data, (level) => level > 128));
}"""


@pytest.mark.parametrize(("rotation", "flip"), [(0, False), (90, False), (180, False), (270, True)])
def test_a_frame_that_is_copied_past_the_canvas_lies_as_it_is_shown(page, rotation, flip):
    sampled, painted = np.array(page.evaluate(SMALL_COPIES, {"rotation": rotation, "flip": flip}))
    assert (sampled & painted).sum() > 0.95 * (sampled | painted).sum() > 4000
