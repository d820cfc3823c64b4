"""One student's visit, in Safari's engine."""

import pytest
from support.webkit import webkit


@pytest.mark.some(0)
def test_a_program_is_written_charted_run_stepped_checked_and_printed(system_program, address, tmp_path):
    with webkit(system_program("WebKitWebDriver"), system_program("xvfb-run"), tmp_path) as browser:
        browser.go(f"{address}workbench.html#part=part1")
        browser.click("#editor .cm-content")
        browser.type("input n\nprint n * 2")
        browser.find("#charts .node", "n * 2")
        browser.go(f"{address}workbench.html")  # which opens the last draft
        browser.find("#charts .node", "n * 2")

        browser.click("#run")
        browser.click("#entry")
        browser.type("21\n")
        browser.find("#transcript", "42")
        browser.click("#step")
        browser.find('#player[data-state="ready"]')
        browser.click("#stepper [data-close]")

        browser.click("#check")
        browser.find(".verdict", "not met")
        browser.click("#download")
        browser.click('[aria-label="Flowchart as PDF"]')
        browser.find("#made", "Downloaded part1-flowchart.pdf")
