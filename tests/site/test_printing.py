"""Pages as Chromium prints them."""

import io

import pdfplumber
import pytest
from playwright.sync_api import expect

from flowdeck.publishing.site import chart_markup


def printed(page, paper="Letter"):
    """Each sheet's words, and the smallest type on any."""
    with pdfplumber.open(io.BytesIO(page.pdf(format=paper))) as document:
        sheets = [sheet.extract_text_simple() for sheet in document.pages]
        return sheets, min(letter["size"] for sheet in document.pages for letter in sheet.chars)


@pytest.mark.parametrize(
    ("path", "paper"),
    [("assignments/card-sums/part2.html", "Letter"), ("guides/symbols.html", "A4"), ("guides/mistakes.html", "A4")],
)
@pytest.mark.some(1)
def test_nothing_is_printed_under_8_pt(path, paper, visit):
    sheets, smallest = printed(visit(path), paper)
    assert smallest >= 8 and all(sheets)


def test_a_mistake_is_on_one_sheet_with_its_charts(visit):
    sheets, _ = printed(visit("guides/mistakes.html"))
    for heading in ("Everything in rectangles", "No Yes or No", "A missing arrow", "Spaghetti", "A missed path"):
        [sheet] = [sheet for sheet in sheets if heading in sheet]
        assert "Wrong" in sheet.partition(heading)[2]


def test_a_chart_taller_than_a_sheet_is_printed_in_parts(target, visit):
    chart = target("".join(f"print({number})\nx = {number}\n" for number in range(20))).charts.chart("main")
    page = visit("guides/handing-in.html")
    page.locator("article").evaluate("(article, html) => article.innerHTML = html", chart_markup.flowchart(chart, "a"))
    expect(page.locator("article svg:visible")).to_have_count(1)
    sheets, smallest = printed(page)
    assert smallest >= 8 and len(sheets) > 1
    assert [number for number in range(20) if "\n".join(sheets).count(f"Set x = {number}\n") != 1] == []


@pytest.mark.parametrize("paper", ["Letter", "A4"])
@pytest.mark.some(1)
def test_the_trace_exercise_is_on_one_sheet_and_its_answer_on_the_next(paper, visit):
    page = visit("guides/tracing.html")
    total = page.get_by_role("cell", name="Total: 19", include_hidden=True)
    expect(total).to_be_hidden()
    (*_, exercise, answer), _ = printed(page, paper)
    assert "End While" in exercise and "Decision" in exercise and "Total: 19" not in exercise
    assert "Total: 19" in answer and "End While" not in answer
    expect(total).to_be_hidden()
    page.get_by_text("The answer", exact=True).click()
    expect(total).to_be_visible()
