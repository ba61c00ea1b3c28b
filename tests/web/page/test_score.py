from playwright.sync_api import expect

from tests.web.harness import serving
from tests.web.page.steps import button, choose, press, title

MARKUP = "<img src=x onerror=alert(1)>"


def begin(page, *players):
    for k, player in enumerate(players, 1):
        page.get_by_role("textbox", name=f"Player {k}").fill(player)
    press(page, "Start the match")


def points(page):
    return page.locator(".points")


def test_a_whole_match_with_false_calls_undo_and_the_deal_passing(visit):
    page = visit("score")
    begin(page, "Ann", MARKUP)
    press(page, "Set for Ann", "Set for Ann", f"False call by {MARKUP}")
    expect(points(page)).to_have_text(["2", "-1"])
    press(page, "Undo", "End game")
    expect(title(page)).to_have_text("Game 2 of 2")
    expect(page.get_by_text(f"{MARKUP} deals")).to_be_visible()
    press(page, "End the match")
    expect(title(page)).to_have_text("Ann wins")
    expect(points(page)).to_have_text(["2", "0"])
    expect(page.get_by_role("main").locator("img")).to_have_count(0)


def test_the_rule_options_take_effect(visit):
    page = visit("score")
    choose(page, "Nothing")
    page.get_by_role("checkbox", name="The dealer may not call").check()
    begin(page, "Ann", "Bo")
    press(page, "False call by Bo", "Set for Ann")
    page.get_by_role("button", name="No", exact=True).click()
    expect(page.locator("#toast")).to_contain_text("Ann is dealing")
    press(page, "Set for Ann", "Yes")
    expect(points(page)).to_have_text(["1", "0"])


def test_a_refused_form_keeps_what_was_typed_even_over_a_reload(visit):
    page = visit("score")
    begin(page, "Ann", "ann")
    expect(page.locator("#toast")).to_contain_text("Two players are called")
    page.reload()
    expect(page.get_by_role("textbox", name="Player 2")).to_have_value("ann")


def test_the_score_reaches_other_phones_and_outlives_a_killed_server(visit, tmp_path):
    with serving(tmp_path) as first:
        page, other = visit("score", first.url), visit("score", first.url)
        begin(page, "Ann", "Bo")
        button(page, "Set for Bo").press("Enter")
        expect(points(other)).to_have_text(["0", "1"])
        expect(button(page, "Set for Bo")).to_be_focused()
        first.process.kill()
    with serving(tmp_path, "--port", str(first.port)):
        page.reload()
        expect(points(page)).to_have_text(["0", "1"])
