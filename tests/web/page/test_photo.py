import pytest
from playwright.sync_api import expect

from tests.web.harness import doubtful_table, table_jpeg
from tests.web.page.steps import LAPTOP, button, cards, choose, give_photo, give_reading, press, title
from vision.app.tables import table_view

HAND_OVER = """([kind, bytes]) => {
  const data = new DataTransfer();
  data.items.add(new File([Uint8Array.from(bytes, (byte) => byte.charCodeAt(0))], "table.jpg"));
  const Arrival = kind === "drop" ? DragEvent : ClipboardEvent;
  dispatchEvent(new Arrival(kind, {dataTransfer: data, clipboardData: data}));
}"""


def test_the_count_comes_first_and_sets_are_revealed_on_request(visit):
    page = visit("photo")
    give_photo(page, by="Take a photo")
    outlined = page.locator(".marks .halo + :not(.doubtful)")
    expect(title(page)).to_contain_text("4 sets")
    expect(outlined).to_have_count(0)
    for level, count, words in [
        ("A card", 1, "Card 1 is in"),
        ("A pair", 2, "Cards 1 and 2 are in"),
        ("All", 9, "alone"),
    ]:
        choose(page, level)
        expect(outlined).to_have_count(count)
        expect(page.get_by_role("main")).to_contain_text(words)
    press(page, "Set B: card 1, 1 red solid diamond; card 5")
    expect(page.locator(".marks text", has_text="B")).to_have_count(3)
    expect(outlined).to_have_count(3)


@pytest.mark.parametrize("kind", ["drop", "paste"])
def test_a_photo_can_be_dropped_or_pasted_on_any_screen(visit, kind):
    page = visit("rules", **LAPTOP)
    page.evaluate(HAND_OVER, [kind, table_jpeg().decode("latin-1")])
    expect(title(page)).to_contain_text("4 sets")


def test_a_sample_is_read_and_the_wait_shows_progress(visit):
    page, held = visit("photo"), []
    page.route("**/api/photo", lambda route: held.append(route))
    with page.expect_request("**/api/photo"):
        press(page, "Sample")
    expect(page.get_by_role("progressbar")).to_be_visible()
    held[0].continue_()
    expect(button(page, "Card 9:")).to_be_visible()


def test_a_failure_names_the_file_as_text_and_keeps_the_last_photo(visit):
    page = visit("photo")
    give_photo(page)
    expect(title(page)).to_contain_text("4 sets")
    give_photo(page, b"no picture", name="<img src=x>.jpg")
    expect(page.get_by_role("main").get_by_role("alert")).to_contain_text("“<img src=x>.jpg” was not read.")
    expect(title(page)).to_contain_text("4 sets")
    page.context.set_offline(True)
    give_photo(page)
    expect(page.get_by_role("main").get_by_role("alert")).to_contain_text("Check that it is still running")


def test_doubts_are_marked_and_the_sets_follow_each_correction(visit):
    page = visit("photo")
    give_reading(page, table_view(doubtful_table()))
    expect(title(page)).to_have_text("2 sets found")
    expect(page.get_by_text("Glare on card 5: tilt the camera.")).to_be_visible()
    expect(page.locator(".marks text", has_text="5?")).to_be_visible()
    choose(page, "All")
    expect(button(page, "Tentative set A")).to_be_visible()

    press(page, "Card 5: 2 red striped ovals, doubtful", "Or is it 2 red open ovals?", "This is right")
    expect(button(page, "Card 5: 2 red open ovals")).to_be_visible()
    expect(button(page, "Tentative set")).to_be_hidden()
    press(page, "Undo the last correction", "Card 5:", "This is right", "Unread place 1")
    for value in ("3", "Purple", "Solid", "Diamond"):
        choose(page, value)
    press(page, "Add this card")
    expect(title(page)).to_have_text("4 sets")
    press(page, "Card 1:", "Remove")
    expect(title(page)).to_have_text("2 sets")


def test_a_missed_card_is_added_where_the_player_taps(visit):
    page = visit("photo")
    give_photo(page, table_jpeg((1, 2, 3)))
    press(page, "Add a card")
    spot = page.locator(".placer").bounding_box()
    page.locator(".placer").tap(position={"x": spot["width"] / 4, "y": spot["height"] / 4})
    with page.expect_response("**/api/table") as answer:
        press(page, "Add this card")
    corners = answer.value.json()["cards"][-1]["corners"]
    assert [sum(axis) / 4 for axis in zip(*corners, strict=True)] == pytest.approx([320, 180], abs=8)
    expect(button(page, "Card 10: 1 red open oval")).to_be_visible()


def test_cards_are_corrected_and_added_by_keyboard_alone(visit):
    page = visit("photo", **LAPTOP)
    give_photo(page)
    button(page, "Card 1:").press("Enter")
    for key in ("Tab", "ArrowRight", "ArrowRight", *["Tab"] * 5, "Enter"):
        page.keyboard.press(key)
    expect(button(page, "Card 1: 3 red solid diamonds")).to_be_focused()
    button(page, "Add a card").press("Enter")
    for key in ("ArrowLeft", "Enter"):
        page.keyboard.press(key)
    button(page, "Add this card").press("Enter")
    expect(cards(page).last).to_have_accessible_name("Card 13: 1 red open oval")


def test_a_blue_deck_is_called_blue(visit):
    page = visit("photo")
    give_reading(page, table_view(doubtful_table()) | {"blue": True})
    press(page, "Card 8: 1 blue solid squiggle")
    expect(page.get_by_role("radio", name="Blue")).to_be_checked()
