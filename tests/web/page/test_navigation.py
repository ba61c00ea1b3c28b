from playwright.sync_api import expect

from tests.web.page.steps import button, give_photo, go, press, title


def test_back_closes_a_sheet_and_a_closed_sheet_leaves_no_step_behind(visit):
    page = visit("rules")
    go(page, "Photo")
    give_photo(page)
    press(page, "Card 1:")
    page.go_back()
    expect(page.get_by_role("dialog")).to_be_hidden()
    expect(title(page)).to_have_text("4 sets")
    press(page, "Card 2:", "Close", "Card 3:")
    expect(page.get_by_role("dialog")).to_have_accessible_name("Card 3")
    page.wait_for_function("() => history.state.sheet")
    page.reload()
    page.wait_for_function("() => !history.state.sheet")
    page.go_back()
    expect(title(page)).to_have_text("What makes a set?")


def test_back_returns_to_the_place_that_was_left(visit):
    page = visit("rules")
    page.get_by_role("link", name="Download the PDF").scroll_into_view_if_needed()
    left_at = page.evaluate("scrollY")
    go(page, "Practice")
    expect(button(page, "Deal 81")).to_be_in_viewport()
    page.go_back()
    expect(title(page)).to_have_text("What makes a set?")
    assert page.evaluate("scrollY") == left_at > 0
