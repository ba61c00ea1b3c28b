import itertools

from playwright.sync_api import expect

from tests.web.page.steps import LAPTOP, button, cards, press, title, verdict
from vision.core import Card, find_sets, is_set
from vision.core.game import Game

# A literal copy of what version 1 of the page stores.
SAVED = """localStorage.setItem("setfinder.1.practice",
  '{"seed": 3, "beginners": false, "moves": [], "misses": 2, "hints": 1, "milliseconds": 754000}')"""


def on_table(page):
    cards(page).first.wait_for()
    labels = cards(page).evaluate_all("cards => cards.map(card => card.ariaLabel)")
    return [Card.parse(label.removesuffix(", hinted")) for label in labels]


def pick(page, trio):
    with page.expect_response("**/api/practice"):
        press(page, *map(str, trio))
    expect(page.get_by_role("button", pressed=True)).to_have_count(0)


def test_a_beginners_game_is_played_to_its_end(visit):
    page = visit("practice")
    press(page, "Beginners")
    table, found = on_table(page), 0
    assert len({card.colour for card in table}) == 1
    pick(page, next(trio for trio in itertools.combinations(table, 3) if not is_set(*trio)))
    expect(verdict(page)).to_contain_text("Not a setTwo ")
    assert on_table(page) == table
    while cards(page).count():
        pick(page, find_sets(on_table(page))[0])
        found += 1
    expect(title(page)).to_contain_text("Finished in")
    expect(page.get_by_text(f"{found} sets found, 1 wrong pick and 0 hints.")).to_be_visible()


def test_hints_lead_to_a_set_and_a_reload_keeps_the_game(visit):
    page = visit("practice")
    press(page, "Deal 81")
    hint = page.get_by_role("button", name="Hint", exact=True)
    for _ in range(3):
        hint.click()
    expect(hint).to_be_disabled()
    pick(page, [card.get_attribute("aria-label") for card in page.get_by_role("button", name="hinted").all()])
    expect(verdict(page).get_by_role("heading")).to_have_text("A set")
    table = on_table(page)
    page.reload()
    assert on_table(page) == table
    expect(page.get_by_text("1 found")).to_be_visible()


def test_a_saved_game_resumes_with_its_clock_running_and_plays_by_keyboard(visit):
    page = visit("practice", before=SAVED, **LAPTOP)
    table = on_table(page)
    assert table == list(Game.deal(3).table)
    expect(page.get_by_role("timer")).to_contain_text("12:")
    expect(page.get_by_role("timer")).not_to_have_text("12:34")
    cards(page).first.focus()
    for key in ("ArrowRight", "ArrowDown", "Space"):
        page.keyboard.press(key)
    expect(button(page, str(table[4]))).to_have_attribute("aria-pressed", "true")
    expect(button(page, str(table[4]))).to_be_focused()
