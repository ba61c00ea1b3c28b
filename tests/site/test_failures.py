"""A slow or broken download, a browser that lacks something, a crash, and storage that will not store."""

import threading

import pytest
from playwright.sync_api import expect

from tests.site.conftest import Phone
from tests.site.hosting import INSTALLED, READY, SUBFOLDER
from tests.web.page.steps import give_photo, go, press, title

LARGEST = "engine/parts/pyodide.asm.wasm"
WITH_SNAPSHOT = """async () => {
    for (;; await new Promise((resolve) => setTimeout(resolve, 200))) {
        const cache = await caches.open(`setfinder start ${location.pathname}engine/`);
        const [key] = await cache.keys();
        if (key) return %s;
    }
}"""


def notices(page):
    return page.locator(".site-notices")


def begin_match(page):
    go(page, "Score")
    for k, player in enumerate(("Ann", "Bo"), 1):
        page.get_by_role("textbox", name=f"Player {k}").fill(player)
    press(page, "Start the match")


def test_the_page_shows_progress_and_takes_a_photo_while_the_engine_loads(phone, host):
    held = threading.Event()
    host.faults[LARGEST] = lambda content: held.wait(120) and content
    page = phone.open()
    page.wait_for_function("document.querySelector('.site-loading progress').position > 0.2")
    assert (
        page.get_by_role("progressbar", name="Loading the card reader").evaluate("bar => bar.position") < 0.9
    )
    give_photo(page)
    held.set()
    expect(title(page)).to_have_text("4 sets")
    expect(page.locator(".site-loading")).to_be_hidden()
    page.wait_for_function(INSTALLED)
    assert host.asked.count(LARGEST) == 1


def test_a_broken_download_and_then_a_crash_are_explained_and_can_be_tried_again(phone, host):
    host.faults[LARGEST] = lambda content: content[:-1] + b"?"
    page = phone.open()
    expect(notices(page)).to_contain_text("did not arrive whole")
    host.faults.clear()
    with page.expect_worker() as worker:
        notices(page).get_by_role("button", name="Try again").click()
    page.locator(READY).wait_for()
    expect(notices(page)).to_be_empty()

    worker.value.evaluate("setTimeout(() => { throw new Error('out of memory') })")
    expect(notices(page)).to_contain_text("has stopped")
    phone.faults.clear()
    give_photo(page)
    expect(title(page)).to_have_text("4 sets")
    expect(notices(page)).to_be_empty()


@pytest.mark.parametrize(
    ("page_lacks", "worker_lacks", "said"),
    [
        ("delete window.WebAssembly", "", "cannot run the card reader"),
        (
            "",
            "WebAssembly.instantiateStreaming = async () => WebAssembly.compile(new Uint8Array(8));",
            "could not start",
        ),
    ],
)
def test_a_browser_that_cannot_run_it_says_so(browser, host, page_lacks, worker_lacks, said):
    host.faults["engine/files.js"] = lambda script: worker_lacks.encode() + script
    with Phone(browser, host, service_workers="block") as phone:
        page = phone.open(before=page_lacks)
        expect(notices(page)).to_contain_text(said)
        expect(notices(page).get_by_role("button", name="Try again")).to_be_visible()


def test_full_storage_is_said_and_can_be_tried_again_once_there_is_room(phone, host):
    tools = phone.context.new_cdp_session(phone.context.new_page())
    site = {"origin": host.url.removesuffix(SUBFOLDER)}
    tools.send("Storage.overrideQuotaForOrigin", {**site, "quotaSize": 1})
    page = phone.open()
    expect(notices(page)).to_contain_text("offline")
    begin_match(page)
    expect(page.locator("#toast")).to_contain_text("no room left")

    tools.send("Storage.overrideQuotaForOrigin", site)
    press(page, "Start the match")
    expect(page.locator(".points")).to_have_text(["0", "0"])
    notices(page).get_by_role("button", name="Try again").click()
    page.wait_for_function(INSTALLED)
    expect(notices(page)).to_be_empty()


def test_refused_storage_is_said_and_the_score_lasts_for_the_visit(browser, host):
    refusing = b"indexedDB.open = () => { throw new DOMException('', 'SecurityError') };"
    host.faults["engine/files.js"] = lambda script: refusing + script
    with Phone(browser, host, service_workers="block") as phone:
        page = phone.open()
        begin_match(page)
        press(page, "Set for Bo")
        expect(page.locator(".points")).to_have_text(["0", "1"])
        expect(notices(page)).to_contain_text("will not store the score")


def test_a_second_start_uses_the_snapshot_and_a_damaged_one_is_replaced_without_a_word(phone):
    page = phone.open()
    page.wait_for_function(INSTALLED)
    page.evaluate(WITH_SNAPSHOT % "cache.put(key, new Response('x'.repeat(100)))")
    page.reload()
    page.locator(READY).wait_for()
    assert page.workers[-1].evaluate("name") == "again"
    expect(notices(page)).to_be_empty()

    page.evaluate(WITH_SNAPSHOT % "0")
    page.reload()
    give_photo(page)
    expect(title(page)).to_have_text("4 sets")
    assert page.workers[-1].evaluate("name") == "first"
