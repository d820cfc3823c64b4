"""Drives the player on a program's page."""

import re

from playwright.sync_api import expect

from flowdeck.course import catalog

LAPTOP = {"viewport": {"width": 1366, "height": 650}}
PHONE = {"viewport": {"width": 375, "height": 667}, "is_mobile": True, "has_touch": True}


def page_of(name):
    return f"assignments/{catalog.find_program(name).assignment.name}/{name}.html"


def with_only_player(html):
    """The rest of the article gives way to blank space, so the page still scrolls."""
    before, article, after = re.split(r"(?s)(?<=md-typeset\">)(.*)(?=</article>)", html)
    [player] = re.findall(r'(?s)<div class="player".*?</div>', article)
    space = '<div style="height: 100vh"></div>'
    return before + space + player + space + after


class PlayerPage:
    def __init__(self, page):
        self.page = page
        self.root = page.locator(".player")
        self.status = page.locator(".player-status")
        self.examples = page.get_by_label("Worked example", exact=True)
        self.slider = page.get_by_label("Step number")

    @classmethod
    def opened(cls, visit, name, window=LAPTOP):
        player = cls(visit(page_of(name), **window))
        player.root.evaluate("root => root.scrollIntoView()")
        player.expect_step(1)
        return player

    def expect_step(self, number):
        expect(self.status).to_contain_text(f"Step {number} of", timeout=20_000)

    @property
    def step(self):
        return int(self.slider.input_value()) + 1

    def pane(self, name):
        return self.root.locator(f'[data-pane="{name}"]')

    def button(self, name):
        return self.root.get_by_role("button", name=name, exact=True)

    def press(self, *names):
        for name in names:
            self.button(name).click()

    def key(self, *keys):
        for key in keys:
            self.root.press(key)

    def lit(self):
        """The words of the lit symbol, line of pseudocode and line of Python."""
        symbol = self.root.locator(".node.lit text:not(.number)").all_text_contents()
        lines = (self.pane(name).locator(".line.lit").all_text_contents() for name in ("pseudocode", "python"))
        return " ".join(symbol), *(" ".join(line.strip() for line in texts) for texts in lines)

    def choose(self, chart, words):
        self.page.get_by_label("Chart shown").select_option(chart)
        self.root.locator(".node", has_text=words).first.click()

    def run_to(self, chart, words):
        self.choose(chart, words)
        self.press("Run to symbol")

    def variables(self):
        return self.pane("variables").locator(".scope, .variable").all_text_contents()

    def variable(self, start):
        return self.pane("variables").locator(".variable").filter(has=self.page.get_by_text(start, exact=True))
