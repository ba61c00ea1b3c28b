from playwright.sync_api import expect

from tests.web.harness import doubtful_table, table_jpeg
from tests.web.page.steps import (
    alert,
    button,
    cards,
    choose,
    give_photo,
    give_reading,
    go,
    hold,
    press,
    verdict,
)
from vision.app.tables import table_view

ABOVE_THE_TABS = """(name) =>
  name.getBoundingClientRect().bottom <= document.querySelector(".tabs").getBoundingClientRect().top"""


def test_three_tapped_cards_are_judged_feature_by_feature(visit):
    page = visit("dispute")
    give_photo(page)
    press(page, "Card 1:", "Card 2:", "Card 3:")
    expect(verdict(page).get_by_role("heading")).to_have_text("A set")
    press(page, "Card 1:")  # after a verdict a tap starts a new pick, even on one of its cards
    expect(verdict(page)).to_be_hidden()
    press(page, "Card 2:", "Card 7:")
    expect(verdict(page).get_by_role("heading")).to_have_text("Not a set")
    expect(verdict(page).get_by_role("heading")).to_be_in_viewport()
    expect(verdict(page).locator("tbody small")).to_have_text(
        ["all different", "two and one", "all the same", "two and one"]
    )
    expect(verdict(page)).to_contain_text("Two are diamonds and one is an oval.")
    expect(verdict(page)).to_contain_text("With 3 purple solid diamonds in place of")


def test_a_verdict_is_scored_where_it_is_shown(visit, client):
    client.post("/api/score", json={"action": "begin", "players": ["Ann", "Bo"]})
    page = visit("dispute", viewport={"width": 390, "height": 720})
    give_photo(page)
    press(page, "Card 1:", "Card 2:", "Card 4:")
    name = verdict(page).get_by_role("button", name="Bo")
    expect(name).to_be_visible()
    page.wait_for_function(ABOVE_THE_TABS, arg=name.element_handle())
    name.click()
    expect(button(page, "Take back")).to_be_visible()
    choose(page, "Before and after")
    press(page, "Use the picture from Photo")
    give_photo(page, table_jpeg((1, 2, 3)), by="Choose a photo from after")
    verdict(page).get_by_role("button", name="Ann").click()
    expect(button(page, "Take back")).to_be_visible()
    assert client.get("/api/score").json()["match"]["totals"] == {"Ann": 1, "Bo": -1}


def test_a_doubtful_card_withholds_the_verdict_until_it_is_confirmed(visit):
    page = visit("dispute")
    give_reading(page, table_view(doubtful_table()))
    press(page, "Card 1:", "Card 5:", "Card 9:")
    expect(verdict(page).get_by_role("heading")).to_have_text("Cannot tell")
    press(page, "Correct card 5", "This is right")
    expect(verdict(page).get_by_role("heading")).to_have_text("A set")


def test_a_photo_of_three_cards_needs_no_taps(visit):
    page = visit("dispute")
    give_photo(page, table_jpeg((1, 2, 3, 4, 5, 9, 10, 11, 12)))
    expect(verdict(page).get_by_role("heading")).to_have_text("Not a set")


def test_a_wait_for_a_verdict_is_shown_and_ends_and_a_late_one_is_ignored(visit):
    page = visit("dispute")
    give_photo(page)
    request = hold(page, "verdict")
    press(page, "Card 1:", "Card 2:", "Card 3:")
    expect(page.get_by_text("Judging…")).to_be_visible()
    request().abort()
    expect(alert(page)).to_be_visible()
    expect(page.get_by_text("Judging…")).to_be_hidden()
    request = hold(page, "verdict")
    press(page, "Try again")
    late = request()
    press(page, "Card 4:", "Card 5:", "Card 6:")
    expect(verdict(page).get_by_role("heading")).to_have_text("Not a set")
    late.continue_()
    give_photo(page, b"no picture")
    expect(alert(page)).to_contain_text("was not read")
    expect(verdict(page)).to_be_hidden()


def test_a_verdict_goes_when_either_photo_changes_or_fails(visit):
    page = visit("photo")
    give_photo(page)
    go(page, "Dispute")
    choose(page, "Before and after")
    press(page, "Use the picture from Photo")
    give_photo(page, table_jpeg((1, 2, 3)), by="Choose a photo from after")
    expect(verdict(page).get_by_role("heading")).to_have_text("A set")
    give_photo(page, b"no picture", by="Choose a photo from after")
    expect(alert(page)).to_contain_text("was not read")
    expect(verdict(page)).to_be_hidden()
    press(page, "Back to the last photo")
    expect(verdict(page)).to_be_visible()

    upload = hold(page, "photo")
    give_photo(page, table_jpeg((1, 2, 3, 4)), by="Choose a photo from before")
    expect(verdict(page)).to_be_hidden()
    press(page, "Card 1:")  # of the After, which is about to go
    upload().continue_()
    expect(cards(page)).to_have_count(8)
    expect(page.get_by_role("dialog")).to_be_hidden()
    expect(page.get_by_role("region", name="After")).to_contain_text("The table once they have gone.")
    expect(verdict(page)).to_be_hidden()


def test_before_and_after_photos_judge_what_left_call_after_call(visit):
    page = visit("dispute")
    choose(page, "Before and after")
    give_photo(page, table_jpeg((1, 2, 3)), by="Choose a photo from after")
    give_photo(page, by="Choose a photo from before")
    expect(verdict(page).get_by_role("heading")).to_have_text("A set")
    press(page, "Next call")
    expect(verdict(page)).to_be_hidden()
    give_photo(page, table_jpeg((1, 2, 3, 4)), by="Choose a photo from after")
    expect(verdict(page)).to_contain_text("One card has left the table, not three.")
