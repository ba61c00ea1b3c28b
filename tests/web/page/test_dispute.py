from playwright.sync_api import expect

from tests.web.harness import doubtful_table, table_jpeg
from tests.web.page.steps import choose, give_photo, give_reading, press, verdict
from vision.app.tables import table_view


def test_three_tapped_cards_are_judged_feature_by_feature(visit):
    page = visit("dispute")
    give_photo(page)
    press(page, "Card 1:", "Card 2:", "Card 3:")
    expect(verdict(page).get_by_role("heading")).to_have_text("A set")
    press(page, "Card 3:", "Card 7:")
    expect(verdict(page).get_by_role("heading")).to_have_text("Not a set")
    expect(verdict(page).get_by_role("heading")).to_be_in_viewport()
    expect(verdict(page).locator("tbody small")).to_have_text(
        ["all different", "two and one", "all the same", "two and one"]
    )
    expect(verdict(page)).to_contain_text("Two are diamonds and one is an oval.")
    expect(verdict(page)).to_contain_text("With 3 purple solid diamonds in place of")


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


def test_before_and_after_photos_judge_what_left_call_after_call(visit):
    page = visit("dispute")
    choose(page, "Before and after")
    give_photo(page, by="Choose a photo from before")
    give_photo(page, table_jpeg((1, 2, 3)), by="Choose a photo from after")
    expect(verdict(page).get_by_role("heading")).to_have_text("A set")
    press(page, "Next call")
    expect(verdict(page)).to_be_hidden()
    give_photo(page, table_jpeg((1, 2, 3, 4)), by="Choose a photo from after")
    expect(verdict(page)).to_contain_text("One card has left the table, not three.")
