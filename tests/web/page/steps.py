"""What a player does on the page, by the labels that a screen reader would speak."""

from tests.web.harness import table_jpeg

LAPTOP = {"viewport": {"width": 1280, "height": 760}, "has_touch": False, "is_mobile": False}


def button(page, name):
    return page.get_by_role("button", name=name).first


def press(page, *names):
    for name in names:
        button(page, name).click()


def choose(page, label):
    page.get_by_role("radio", name=label, exact=True).check()


def go(page, tab):
    page.get_by_role("link", name=tab, exact=True).click()


def give_photo(page, content=None, by="Choose a photo", name="table.jpg"):
    with page.expect_file_chooser() as chooser:
        press(page, by)
    chooser.value.set_files({"name": name, "mimeType": "image/jpeg", "buffer": content or table_jpeg()})


def give_reading(page, view):
    """Give a photo that is read as `view`, to get doubts that a better model would not have."""
    page.route(
        "**/api/photo", lambda route: route.fulfill(json=route.fetch().json() | {"table": view}), times=1
    )
    give_photo(page)


def title(page):
    return page.get_by_role("heading", level=1)


def verdict(page):
    return page.get_by_role("region", name="Verdict")


def cards(page):
    return page.get_by_role("group", name="Cards on the table").get_by_role("button")
