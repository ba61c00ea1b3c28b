import pytest
from playwright.sync_api import expect

from tests.web.page.steps import LAPTOP, button, choose, give_photo, go, press, title, verdict

# Everything that sticks out sideways, is too small for a finger or has no name.
FAULTS = """(width) => {
  const controls = [...document.querySelectorAll("button, a, label")].filter((it) => it.checkVisibility());
  return [
    document.documentElement.scrollWidth > width && "the page scrolls sideways",
    ...controls.map((each) => each.offsetHeight < 40 && `small: ${each.outerHTML}`),
    ...controls.map((each) => !(each.ariaLabel || each.textContent) && `nameless: ${each.outerHTML}`),
  ].filter(Boolean);
}"""
BRIGHTNESS = "Number(getComputedStyle(document.body).backgroundColor.match(/\\d+/)[0])"


@pytest.mark.parametrize(("device", "scheme"), [({}, "dark"), (LAPTOP, "light")], ids=["phone", "laptop"])
def test_every_screen_fits_and_every_control_can_be_tapped_and_named(visit, client, device, scheme):
    client.post("/api/score", json={"action": "begin", "players": ["W" * 40, *"BCDEFGHI"]})
    for game in range(1, 8):
        client.post("/api/score", json={"action": "end game", "match": 1, "game": game})
    page = visit("photo", color_scheme=scheme, **device)

    def check(landmark):
        expect(landmark.first).to_be_visible()
        assert page.evaluate(FAULTS, page.viewport_size["width"]) == []

    assert (page.evaluate(BRIGHTNESS) > 128) == (scheme == "light")
    check(title(page))
    give_photo(page)
    choose(page, "All")
    check(button(page, "Set A"))
    press(page, "Card 1:")
    check(page.get_by_role("dialog"))
    press(page, "Close")
    go(page, "Dispute")
    press(page, "Card 1:", "Card 2:", "Card 4:")
    check(verdict(page))
    go(page, "Live")
    check(button(page, "Start the camera"))
    go(page, "Score")
    check(page.get_by_role("heading", name="Game 8 of 9"))
    go(page, "Practice")
    press(page, "Deal 81")
    check(page.get_by_role("timer"))
    go(page, "Rules & deck")
    check(verdict(page))
