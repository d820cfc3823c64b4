"""Edits a chart in the workbench by pointing at it, as a student would."""

from playwright.sync_api import expect


class ChartHands:
    def __init__(self, tab, by_touch=False):
        self.tab, self.page, self.by_touch = tab, tab.page, by_touch
        self.card = tab.page.locator("#drawing-card")

    def press(self, locator):
        locator.tap() if self.by_touch else locator.click()

    def handle(self, name):
        return self.tab.charts.get_by_role("button", name=name).last

    def settled(self):
        expect(self.card).to_be_hidden()
        expect(self.tab.charts).not_to_have_attribute("aria-busy", "true")

    def choose(self, name):
        self.press(self.card.get_by_role("button", name=name, exact=True))

    def fill(self, *answers):
        for blank, answer in zip(self.card.get_by_role("textbox").all(), answers, strict=False):
            blank.press("ControlOrMeta+a")
            blank.press("Backspace")
            self.page.keyboard.type(answer)

    def begin(self, where, kind):
        self.press(self.handle(f"Add {where}"))
        self.press(self.card.locator(".palette button", has=self.page.get_by_text(kind, exact=True)))

    def add(self, where, kind, *answers):
        self.begin(where, kind)
        self.fill(*answers)
        self.choose("Add")
        self.settled()

    def retype(self, words, *answers):
        self.press(self.handle(f"Change {words}"))
        self.fill(*answers)

    def change(self, words, button, *answers):
        self.retype(words, *answers)
        self.choose(button)

    def carry(self, words, button, where):
        self.change(words, button)
        self.press(self.handle(f"Put it {where}"))
        self.settled()

    def focused(self):
        return self.page.evaluate("document.activeElement.ariaLabel")
