"""Calls on the Live screen: their queue, their evidence and their way into the score."""

import pytest
from playwright.sync_api import expect

from tests.app.scripted import FALSE, OTHER_SET, SET, TABLE, THIRD_SET
from tests.web.page.evening import CAMERAS, evening_served, lose_answer, start_camera
from tests.web.page.steps import button, cards, choose, go, press, verdict
from vision.core import Card

NAMES = ["Alexandria", "Bartholomew", "Christopher", "Dee", "Evangeline", "Fitzgerald"]
UNCOVERED = """(element) => {
    const box = element.getBoundingClientRect();
    const shown = (y) => element.contains(document.elementFromPoint(box.x + 20, y));
    return shown(box.top + 2) && shown(box.bottom - 2);
}"""


@pytest.fixture
def evening():
    with evening_served() as evening:
        evening.store.begin(["Ann", "Bo"])
        yield evening


@pytest.fixture
def page(visit, evening):
    return start_camera(visit("live", evening.url, before=CAMERAS))


def name(page, player):
    return verdict(page).get_by_role("button", name=player, exact=True)


def ruling(page):
    return verdict(page).get_by_role("heading")


def standing(page):
    return page.get_by_role("list", name="Score").get_by_role("listitem")


def test_calls_wait_with_their_evidence_through_a_turn_a_restart_and_a_reload(page, evening):
    close_ups = verdict(page).get_by_role("img", name="Close-up")
    for ids, headline in ((FALSE, "Not a set"), (SET, "A set")):
        evening.referee.take(ids, proved=True)
        expect(ruling(page)).to_have_text(headline)
        expect(close_ups).to_have_count(3)
    page.evaluate("turn()")
    evening.referee.new_game()
    expect(page.get_by_text("69 in the deck")).to_be_visible()
    evening.restart()
    expect(page.get_by_text("Deck not counted")).to_be_visible()
    expect(page.get_by_role("main")).to_contain_text("The table was not watched for a while")
    evening.restart()
    page.reload()
    expect(button(page, "1 more waiting")).to_be_in_viewport()
    name(page, "Bo").dblclick(delay=60)
    expect(ruling(page)).to_have_text("Not a set")
    expect(verdict(page).locator(".ring")).to_have_count(3)
    name(page, "Ann").click()
    expect(verdict(page)).to_contain_text("A point for Bo")
    assert evening.totals == [-1, 1]

    press(page, "Earlier")
    expect(verdict(page)).to_contain_text("A false call by Ann")
    expect(close_ups).to_have_count(3)
    press(page, "Delete the pictures")
    page.get_by_role("dialog").get_by_role("button", name="Delete").click()
    expect(close_ups).to_have_count(0)
    assert page.evaluate("import('./js/storage.js').then((s) => s.keptUnder('evidence'))") == []


def test_a_lost_answer_and_a_second_phone_score_a_set_once(page, visit, evening):
    first = evening.referee
    other = start_camera(visit("live", evening.url, before=CAMERAS))
    other.route(
        "**/api/frame?*", lambda route: route.abort() if name(other, "Bo").count() else route.fallback()
    )
    other.route("**/api/score", lambda route: route.abort())
    first.take(SET), evening.referee.take(SET)
    expect(name(other, "Bo")).to_be_visible()
    lose_answer(page, "sitting")
    name(page, "Ann").click()
    expect(verdict(page)).to_contain_text("A point for Ann")
    name(other, "Bo").click()
    expect(verdict(other)).to_contain_text("A point for Ann")
    assert evening.totals == [1, 0]


def test_names_are_proposed_hands_free_is_undoable_and_a_withdrawn_penalty_is_taken_back(page, evening):
    evening.referee.take(SET, side=90)
    name(page, "Bo").click()
    expect(standing(page)).to_have_text(["Ann0Dealer", "Bo1"])
    page.get_by_role("checkbox", name="Hands-free").check()
    call = evening.referee.take(FALSE, side=80)
    expect(verdict(page).locator(".primary")).to_have_text("Bo")
    assert evening.totals == [0, 1]
    page.keyboard.press("Enter")
    expect(verdict(page)).to_contain_text("A false call by Bo")

    evening.referee.take(OTHER_SET, side=100)
    expect(verdict(page)).to_contain_text("A point for Bo, who sits on that side")
    expect(standing(page)).to_have_text(["Ann0Dealer", "Bo1"])
    press(page, "Undo")
    expect(name(page, "Ann")).to_be_enabled()
    page.keyboard.press("1")
    expect(standing(page)).to_have_text(["Ann1Dealer", "Bo0"])

    evening.referee.report("withdrawn", call)
    expect(verdict(page)).to_contain_text("Take back Bo's penalty?")
    press(page, "Take it back")
    expect(standing(page).last).to_have_text("Bo1")


def test_tapped_cards_score_go_when_replaced_and_are_a_guess_during_a_hint(page, evening):
    lit = page.locator(".marks .veil")
    press(page, "Card 1:", "Card 2:", "Card 3:")
    expect(lit).to_have_count(1)
    expect(verdict(page)).to_contain_text("Whose set?")
    name(page, "Bo").click()
    expect(standing(page).last).to_have_text("Bo1")
    evening.referee.deal(1, Card.parse("1 red open oval"))
    expect(lit).to_have_count(0)
    expect(verdict(page)).to_be_hidden()
    press(page, "Card 5:")
    expect(cards(page).and_(page.locator("[aria-pressed=true]"))).to_have_count(1)
    evening.referee.deal(5, Card.parse("2 red open ovals"))
    expect(page.locator(".marks .picked")).to_have_count(0)

    evening.referee.table = TABLE
    choose(page, "A pair")
    expect(page.get_by_text("Cards 1 and 2 are in a set")).to_be_visible()
    for card, headline in ((4, "Not a set"), (3, "A set")):
        press(page, f"Card {card}:")
        expect(ruling(page)).to_have_text(headline)
    expect(page.locator(".marks .veil")).to_have_count(0)
    expect(button(page, "more waiting")).to_be_hidden()


def test_the_referee_goes_on_while_score_is_open_and_a_new_match_hides_the_sets(page, evening):
    referee = evening.referee
    choose(page, "All")
    go(page, "Score")
    expect(page.get_by_text("Still refereeing")).to_be_visible()
    evening.referee.take(THIRD_SET)
    name(page, "Ann").click()
    expect(page.locator(".points")).to_have_text(["1", "0"])
    evening.store.begin(["Cy"])
    go(page, "Live")
    expect(page.get_by_role("radio", name="None")).to_be_checked()
    expect(cards(page)).to_have_count(12)
    assert evening.referee is referee
    go(page, "Practice")
    page.wait_for_function("() => track.readyState === 'ended'")


def test_every_name_for_a_false_call_is_in_sight_on_a_small_phone(page, evening):
    evening.store.begin(NAMES)
    for width, height in ((390, 720), (640, 360)):
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("turn(), scrollTo(0, 0)")
        expect(standing(page)).to_have_count(len(NAMES))
        evening.referee.take(FALSE, proved=True)
        expect(verdict(page).get_by_role("img", name="Close-up")).to_have_count(3)
        assert all(name(page, player).evaluate(UNCOVERED) for player in NAMES)
        assert ruling(page).evaluate(UNCOVERED)
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        press(page, "Put the verdict away")
        expect(verdict(page)).to_be_hidden()
