from playwright.sync_api import expect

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


def test_a_refused_form_keeps_its_names_over_a_reload_and_its_rules_take_effect(visit):
    page = visit("score")
    begin(page, "Ann", "ann")
    expect(page.locator("#toast")).to_contain_text("Two players are called")
    page.reload()
    expect(page.get_by_role("textbox", name="Player 2")).to_have_value("ann")
    choose(page, "Nothing")
    page.get_by_role("checkbox", name="The dealer may not call").check()
    begin(page, "Ann", "Bo")
    press(page, "False call by Bo", "Set for Ann")
    page.get_by_role("button", name="No", exact=True).click()
    expect(page.locator("#toast")).to_contain_text("Ann is dealing")
    press(page, "Set for Ann", "Yes")
    expect(points(page)).to_have_text(["1", "0"])


def test_another_phones_points_show_and_names_stay_whole_on_a_phone_on_its_side(visit, client):
    page = visit("score", viewport={"width": 640, "height": 360})
    begin(page, "Bartholomew", "Maximiliana-Wilhelmina")
    button(page, "Set for Bartholomew").press("Enter")
    client.post("/api/score", json={"action": "set", "match": 1, "player": "Maximiliana-Wilhelmina"})
    expect(points(page)).to_have_text(["1", "1"])
    expect(button(page, "Set for Bartholomew")).to_be_focused()
    lines = page.locator(".player bdi").evaluate_all(
        "(all) => all.map((name) => name.getClientRects().length)"
    )
    assert lines == [1, 1]
