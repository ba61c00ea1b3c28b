"""After one visit, with the host gone: every screen, on one phone."""

import base64
import json

import numpy as np
import pypdfium2
import pytest
from playwright.sync_api import expect

from tests.site.conftest import Phone
from tests.site.hosting import INSTALLED, READY, hosting
from tests.web.harness import table_jpeg, write_clip
from tests.web.page.steps import cards, choose, give_photo, go, press, title, verdict
from vision.store import ScoreStore

# A referee that answers about a still view, and never about one that has moved.
BUSY_REFEREE = """async (text) => {
    const { upload } = await import("./js/api.js");
    const { Frames } = await import("./js/site/frames.js");
    const file = await (await fetch(`data:;base64,${text}`)).blob();
    const { table } = await upload("photo", file);
    const view = (x, y) => createImageBitmap(file, -x, -y, table.width, table.height);
    const never = new Promise(() => {});
    const ask = async ({ message }) => (JSON.parse(message).moved ? never : { table, said: "news" });
    const frames = new Frames({ state: "ready", ask });
    performance.now = () => 0; // however slow this machine, the table does not grow old
    const before = await frames.send({}, await view(0, 0));
    while (!frames.hasFollower) await new Promise((resolve) => setTimeout(resolve, 100));
    return [before, await frames.send({ moved: true }, await view(9, 5))];
}"""


@pytest.fixture(scope="module")
def phone(browser):
    with hosting() as host, Phone(browser, host) as phone:
        first = phone.open()
        first.wait_for_function(INSTALLED)
        first.locator(READY).wait_for()
        first.close()
        host.online = False
        phone.context.set_offline(True)
        yield phone


@pytest.fixture
def page(phone):
    with phone.open() as page:
        yield page


def points(page):
    return page.locator(".points")


def test_it_can_be_installed_and_its_files_are_all_there(page):
    manifest = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert not manifest["errors"]
    described = json.loads(manifest["data"])
    assert described["display"] == "standalone"
    width = "async (url) => (await createImageBitmap(await (await fetch(url)).blob())).width"
    assert [page.evaluate(width, icon["src"]) for icon in described["icons"]] == [192, 512]

    page.get_by_role("link", name="Rules").click()
    choose(page, "Letter")
    with page.expect_download() as download:
        go(page, "Download the PDF")
    assert pypdfium2.PdfDocument(download.value.path())[0].get_size() == pytest.approx((612, 792))
    go(page, "Licences")
    for part in ("Mozilla Public License", "Apache License", "PSF LICENSE", "NumPy Developers"):
        expect(page.locator("body")).to_contain_text(part)


def test_a_photo_its_corrections_and_a_before_photo_survive_a_reload(page):
    press(page, "Sample: Wood")
    expect(title(page)).to_contain_text("set")
    give_photo(page)
    expect(title(page)).to_have_text("4 sets")
    press(page, "Card 1:", "Remove")
    expect(title(page)).to_have_text("2 sets")
    go(page, "Dispute")
    press(page, "Card 2:", "Card 11:", "Card 12:")
    expect(verdict(page).get_by_role("heading")).to_have_text("A set")
    choose(page, "Before and after")
    give_photo(page, by="Choose a photo from before")
    expect(page.get_by_role("region", name="Before").get_by_role("button", name="Card 12:")).to_be_visible()

    page.reload()
    give_photo(page, table_jpeg((1, 2, 3)), by="Choose a photo from after")
    expect(verdict(page).get_by_role("heading")).to_have_text("A set")
    go(page, "Photo")
    expect(title(page)).to_have_text("2 sets")

    go(page, "Practice")
    press(page, "Deal")
    expect(cards(page).nth(11)).to_be_visible()


def test_outlines_follow_the_camera_while_the_referee_is_busy(page):
    before, after = page.evaluate(BUSY_REFEREE, base64.b64encode(table_jpeg()).decode())
    moves = np.subtract(*([card["corners"] for card in each["table"]["cards"]] for each in (after, before)))
    assert moves.shape == (12, 4, 2)
    assert np.abs(moves - (9, 5)).max() < 1.5
    assert (before["said"], after.get("said")) == ("news", None)


def test_two_tabs_keep_one_score_which_the_referee_adds_to_and_the_command_can_open(
    phone, page, clip, tmp_path
):
    go(page, "Score")
    for k, player in enumerate(("Ann", "Zoë"), 1):
        page.get_by_role("textbox", name=f"Player {k}").fill(player)
    press(page, "Start the match")
    expect(points(page)).to_have_text(["0", "0"])
    with phone.open("score") as other:
        expect(points(other)).to_have_text(["0", "0"])
        five_sets = """async (player) => {
            const { get, post } = await import("./js/api.js");
            const match = (await get("score")).match.id;
            for (let k = 0; k < 5; k++) post("score", { action: "set", match, player, key: player + k });
        }"""
        page.evaluate(five_sets, "Ann")
        other.evaluate(five_sets, "Zoë")
        expect(points(other)).to_have_text(["5", "5"])

    write_clip(clip, (table_jpeg(), 6), (table_jpeg((1, 2, 3)), 10))
    go(page, "Live")
    press(page, "Start the camera")
    expect(verdict(page).get_by_role("heading")).to_have_text("A set")
    expect(verdict(page).get_by_role("img", name="Close-up")).to_have_count(3)
    verdict(page).get_by_role("button", name="Zoë").click()
    expect(page.get_by_role("list", name="Score")).to_contain_text("Zoë6")

    go(page, "Score")
    page.reload()
    expect(points(page)).to_have_text(["5", "6"])
    press(page, "Past matches")
    sheet, store = page.get_by_role("dialog"), ScoreStore(tmp_path / "scores.json")
    with page.expect_download() as download:
        sheet.get_by_role("button", name="Export", exact=True).click()
    download.value.save_as(store.path)
    assert store.latest().totals == {"Ann": 5, "Zoë": 6}
    store.begin(["Cy", "Di"])
    with page.expect_file_chooser() as chooser:
        sheet.get_by_role("button", name="Import").click()
    chooser.value.set_files(store.path)
    expect(sheet).to_contain_text("Imported 1 match")
