from playwright.sync_api import expect

from tests.web.page.steps import button, choose, give_photo, press, verdict


def answer(page, label):
    page.locator(".lesson").get_by_role("button", name=label, exact=True).press("Enter")


def test_during_a_hint_no_card_is_darkened_and_a_tap_is_a_guess(visit):
    page = visit("photo")
    give_photo(page)
    choose(page, "A pair")
    press(page, "Card 7:")
    expect(verdict(page)).to_contain_text("Not a setTwo are green and one is red.")
    expect(page.get_by_role("main")).not_to_contain_text("purple")  # the answer is not given away
    expect(verdict(page).locator(".caption").last).to_have_text("card 7, green")  # not "7 green"
    expect(page.locator(".veil")).to_have_count(0)
    press(page, "Card 3:")
    expect(verdict(page).get_by_role("heading")).to_have_text("Yes, a set")

    choose(page, "A card")
    expect(verdict(page)).to_be_hidden()
    press(page, "Card 5:", "Card 1:", "Card 9:")  # any set with that card will do
    expect(verdict(page).get_by_role("heading")).to_have_text("Yes, a set")
    expect(page.get_by_role("dialog")).to_be_hidden()


def test_the_third_card_is_taught_feature_by_feature(visit):
    page = visit("photo")
    lesson = page.locator(".lesson")
    give_photo(page)
    choose(page, "A pair")
    press(page, "Teach me")
    answer(page, "3")
    expect(lesson.get_by_role("group")).to_have_accessible_name(
        "One is red and one is green, so the third is…"
    )
    answer(page, "Red")
    expect(lesson).to_contain_text("Two are red and one is green.")
    for label in ("Purple", "Solid", "Diamond"):
        answer(page, label)
    expect(lesson.get_by_text("So look for 3 purple solid diamonds.")).to_be_in_viewport()
    expect(button(page, "Card 3:")).to_be_in_viewport()
    choose(page, "A card")
    choose(page, "A pair")
    expect(lesson).to_contain_text("So look for")
