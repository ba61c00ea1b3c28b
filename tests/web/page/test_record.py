"""The Score screen's record, and that one intention has one effect on it."""

import pytest
from playwright.sync_api import expect

from tests.web.page.evening import evening_served, lose_answer
from tests.web.page.steps import button, press, title
from vision.core.cards import DECK

# As Safari on a phone gives a tap: not counted, and at this time however slow the machine is.
TAP_AT = """(button, value) => {
    button.dispatchEvent(new PointerEvent("pointerdown", {pointerType: "touch"}));
    button.dispatchEvent(Object.defineProperty(new MouseEvent("click"), "timeStamp", {value}));
}"""


@pytest.fixture
def evening():
    with evening_served() as evening:
        evening.store.begin(["Ann", "Bo"])
        evening.change(lambda match: match.award("Ann", cards=DECK[:3]).award("Ann").penalise("Bo"))
        yield evening


@pytest.fixture
def page(visit, evening):
    page = visit("score", evening.url)
    expect(points(page)).to_have_text(["2", "-1"])
    return page


def points(page):
    return page.locator(".points")


def sheet_button(page, name):
    return page.get_by_role("dialog").get_by_role("button", name=name, exact=True)


def stop_polling(page):
    page.route(
        "**/api/score", lambda route: route.abort() if route.request.method == "GET" else route.fallback()
    )


def test_any_entry_is_reassigned_or_removed_in_this_match_or_a_past_one(page, evening):
    first = page.get_by_role("list", name="Entries").get_by_role("button").last
    expect(first.get_by_role("img")).to_have_count(3)
    first.click()
    sheet_button(page, "Bo").click()
    expect(points(page)).to_have_text(["1", "0"])
    evening.store.begin(["Cy"])
    expect(points(page)).to_have_text(["0"])
    press(page, "Past matches", "Ann 1, Bo 0", "False call by Bo")
    sheet_button(page, "Remove this entry").click()
    expect(page.get_by_role("dialog")).to_contain_text("Ann 1, Bo 1")
    expect(points(page)).to_have_text(["0"])
    press(page, "Play on")
    expect(points(page)).to_have_text(["1", "1"])


def test_exported_scores_are_imported_on_a_new_device(page, visit):
    press(page, "Past matches")
    saved = {}
    for label in ("Export", "Export CSV"):
        with page.expect_download() as download:
            sheet_button(page, label).click()
        saved[download.value.suggested_filename] = download.value.path().read_text("utf-8")
    assert len(saved["scores.csv"].splitlines()) == 4
    with evening_served() as empty:
        other = visit("score", empty.url)
        press(other, "Past matches")
        for name, said in (("scores.csv", "not a setfinder score file"), ("scores.json", "Imported 1 match")):
            with other.expect_file_chooser() as chooser:
                sheet_button(other, "Import").click()
            chooser.value.set_files(
                {"name": name, "mimeType": "text/plain", "buffer": saved[name].encode("utf-16")}
            )
            expect(other.get_by_role("dialog")).to_contain_text(said)
        expect(points(other)).to_have_text(["2", "-1"])
        other.close()


def test_a_double_tap_or_a_second_phone_ends_one_game_and_undoes_one_entry(page, evening):
    for milliseconds in (1000, 1200):
        button(page, "Undo").evaluate(TAP_AT, milliseconds)
        expect(points(page)).to_have_text(["2", "0"])
    for label in ("Set for Bo", "End game"):
        button(page, label).dblclick(delay=100)
    expect(title(page)).to_have_text("Game 2 of 2")
    assert evening.totals == [2, 1]
    stop_polling(page)
    evening.change(lambda match: match.undo())
    press(page, "Undo")
    expect(title(page)).to_have_text("Game 1 of 2")
    evening.change(lambda match: match.end_game())
    press(page, "End game")
    expect(title(page)).to_have_text("Game 2 of 2")
    assert (evening.totals, evening.store.latest().over) == ([2, 1], False)


def test_a_stalled_or_lost_point_is_shown_and_counts_once_when_tapped_again(page, evening):
    stop_polling(page)
    held = []
    page.route(
        "**/api/score",
        lambda route: held.append(route) if route.request.post_data and not held else route.fallback(),
    )
    press(page, "Set for Bo")
    expect(page.get_by_text("Saving…")).to_be_visible()
    press(page, "Set for Bo")
    held[0].fallback()
    expect(page.get_by_text("Saving…")).to_be_hidden()
    for again in ("Try again", "Set for Ann"):
        lose_answer(page, "score")
        button(page, "Set for Ann").press("Enter")
        expect(page.get_by_text("may not have been saved")).to_be_visible()
        press(page, again)
        expect(page.get_by_text("may not have been saved")).to_be_hidden()
    expect(points(page)).to_have_text(["4", "0"])
    assert evening.totals == [4, 0]


def test_a_form_left_open_replaces_no_running_match(page, evening):
    press(page, "New match")
    sheet_button(page, "New match").click()
    stop_polling(page)
    evening.store.begin(["Cy"])
    press(page, "Start the match")
    expect(page.locator("#toast")).to_contain_text("Another match has been started")
    page.unroute("**/api/score")
    expect(points(page)).to_have_text(["0"])
    press(page, "New match")
    evening.change(lambda match: match.award("Cy"))
    expect(points(page)).to_have_text(["1"])
