import pypdfium2
import pytest
from playwright.sync_api import expect

from tests.web.page.steps import choose, go, verdict


def test_the_rules_have_examples_and_the_deck_can_be_downloaded(visit):
    page = visit("rules")
    expect(verdict(page).get_by_role("heading")).to_have_text(["A set", "A set", "Not a set"])
    choose(page, "Beginners’ 27")  # noqa: RUF001
    choose(page, "Letter")
    go(page, "Photo")
    page.go_back()
    with page.expect_download() as download:
        go(page, "Download the PDF")
    pdf = pypdfium2.PdfDocument(download.value.path())
    assert (len(pdf), pdf[0].get_size()) == (3, pytest.approx((612, 792)))
