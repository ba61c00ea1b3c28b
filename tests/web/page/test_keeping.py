import pytest
from playwright.sync_api import expect

from tests.web.harness import table_jpeg
from tests.web.page.steps import button, cards, choose, give_photo, go, press, title

KEPT = "async () => (await (await import('./js/storage.js')).keptUnder('shot/')).map(([key]) => key)"
REFUSE = """const refuse = () => { throw new DOMException("no", "%s") };
IDBObjectStore.prototype.put = Storage.prototype.setItem = refuse"""


def reload(page):
    """Transactions run in order, so once this one has read, the earlier ones have written."""
    kept = page.evaluate(KEPT)
    page.reload()
    return kept


def test_a_corrected_photo_comes_back_after_samples_and_after_a_reload(visit):
    page = visit("photo")
    give_photo(page)
    press(page, "Card 1:", "Remove")
    expect(title(page)).to_have_text("2 sets")
    for without in ((1, 2, 3), (1, 2, 3, 4)):
        give_photo(page, table_jpeg(without))
        expect(cards(page)).to_have_count(12 - len(without))
    reload(page)
    expect(cards(page)).to_have_count(8)
    for left in (9, 11):
        button(page, "Back to the previous photo").press("Enter")
        expect(cards(page)).to_have_count(left)
    reload(page)
    press(page, "Undo the last correction")
    expect(title(page)).to_have_text("4 sets")
    assert page.get_by_role("img", name="Your photo").evaluate("image => image.naturalWidth") == 1280
    press(page, "Forget them")
    page.get_by_role("dialog").get_by_role("button", name="Forget").press("Enter")
    assert reload(page) == []


def test_a_before_photo_outlives_a_reload_but_not_a_night(visit):
    page = visit("dispute")
    choose(page, "Before and after")
    give_photo(page, by="Choose a photo from before")
    expect(cards(page)).to_have_count(12)
    assert reload(page) == ["shot/before"]
    expect(cards(page)).to_have_count(12)
    page.clock.set_system_time(page.evaluate("Date.now()") / 1000 + 13 * 3600)
    page.reload()
    expect(page.get_by_text("The table with the three cards still on it.")).to_be_visible()
    page.evaluate(KEPT)  # by its answer the page has read the old photo
    assert page.evaluate(KEPT) == []
    expect(cards(page)).to_have_count(0)


@pytest.mark.parametrize(
    ("error", "words"), [("QuotaExceededError", "is full"), ("SecurityError", "refuses")]
)
def test_storage_that_is_full_or_refused_is_said_and_the_page_goes_on(visit, error, words):
    page = visit("photo", before=REFUSE % error)
    give_photo(page)
    expect(page.locator("#toast")).to_contain_text(words)
    press(page, "Card 1:")
    expect(page.get_by_role("dialog").locator("#toast")).to_be_attached()  # not under the sheet
    press(page, "Close")
    expect(title(page)).to_have_text("4 sets")
    go(page, "Practice")
    press(page, "Deal 81")
    expect(page.get_by_role("timer")).to_be_visible()
    go(page, "Photo")
    go(page, "Practice")
    expect(page.get_by_role("timer")).to_be_visible()
