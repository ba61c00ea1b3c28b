"""Live and a phone's own ways, played by stand-ins: no physical phone is involved."""

import pytest
from playwright.sync_api import expect

from tests.app.scripted import SET
from tests.web.page.evening import CAMERAS, evening_served, start_camera, until
from tests.web.page.steps import button, cards, press

# As in WebKit: the lock goes when the page is hidden, and is granted only just after a tap.
WAKE_LOCK = """
window.locks = [];
let tapped = false;
addEventListener("click", () => { tapped = true; setTimeout(() => (tapped = false)); }, true);
Object.defineProperty(navigator, "wakeLock", {value: {request: async () => {
  if (!tapped) throw new DOMException("", "NotAllowedError");
  const release = async () => lock.dispatchEvent(new Event("release"), locks.pop());
  const lock = Object.assign(new EventTarget(), {release});
  locks.push(lock);
  return lock;
}}});
window.hide = (hidden) => {
  Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
  if (hidden) locks[0].release();
  document.dispatchEvent(new Event("visibilitychange"));
};
"""
SOUND = """
navigator.audioSession = {type: "auto"};
window.heard = 0;
window.AudioContext = class extends AudioContext { constructor() { super(); window.audio = this; } };
OscillatorNode.prototype.start = () => (heard += audio.state === "running");
OscillatorNode.prototype.stop = () => {};
"""


@pytest.fixture
def evening():
    with evening_served() as evening:
        yield evening


@pytest.fixture
def page(visit, evening):
    return start_camera(visit("live", evening.url, before=CAMERAS + WAKE_LOCK + SOUND))


def test_the_camera_and_its_area_are_remembered_and_a_turn_does_not_misplace_the_area(page, evening):
    press(page, "Switch")
    page.wait_for_function("() => track.label === 'wide'")
    expect(cards(page)).to_have_count(12)
    press(page, "Area")
    button(page, "Top left corner").press("ArrowRight")
    until(page, lambda: evening.referee.area)
    drawn, evening.referee.area = evening.referee.area, None
    page.reload()
    start_camera(page)
    assert (page.evaluate("track.label"), evening.referee.area) == ("wide", drawn)
    page.evaluate("turn()")
    expect(page.get_by_text("The view has turned")).to_be_visible()
    until(page, lambda: evening.referee.area is None)
    page.evaluate("turn()")
    until(page, lambda: evening.referee.area == drawn)
    press(page, "Stop")
    page.evaluate("cameras.pop()")
    assert start_camera(page).evaluate("track.label") == "back"


def test_the_wake_lock_and_the_sound_come_back_after_an_interruption(page, evening):
    press(page, "Sound")
    assert page.evaluate("[locks.length, navigator.audioSession.type]") == [1, "playback"]
    page.evaluate("hide(true), hide(false)")
    expect(page.get_by_text("The screen may go to sleep")).to_be_visible()
    page.get_by_text("Play on").first.click()
    expect(page.get_by_text("The screen may go to sleep")).to_be_hidden()
    assert page.evaluate("locks.length") == 1
    page.evaluate("audio.suspend()")
    evening.referee.take(SET)
    page.wait_for_function("() => heard > 0")
    press(page, "Stop")
    page.wait_for_function("() => locks.length === 0")


def test_a_lost_server_and_a_paused_or_muted_camera_are_said_and_clear_the_overlay(page):
    held = []
    page.route("**/api/frame?*", lambda route: held.append(route))
    until(page, lambda: held)
    page.wait_for_timeout(400)
    assert len(held) == 1  # frames do not pile up
    held[0].abort()
    expect(page.get_by_text("Cannot reach setfinder")).to_be_visible()
    expect(cards(page)).to_have_count(0)
    page.unroute("**/api/frame?*")
    expect(cards(page)).to_have_count(12)

    video, advice = page.locator("video"), page.get_by_role("main").get_by_text("Play on")
    assert not video.evaluate("(video) => video.autoplay")
    video.evaluate("(video) => video.pause()")
    page.wait_for_function("() => !document.querySelector('video').paused")
    for fault in (
        "Object.defineProperty(track, 'muted', {value: true})",
        "video.play = () => (delete video.play, Promise.reject()); video.pause()",
    ):
        expect(advice).to_be_visible()
        video.evaluate(f"(video) => {{ {fault} }}")
        expect(page.get_by_text("The camera is paused")).to_be_visible()
        expect(advice).to_be_hidden()
        expect(cards(page)).to_have_count(0)
        press(page, "Start it again")
    expect(cards(page)).to_have_count(12)
