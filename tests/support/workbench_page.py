"""Uses workbench.html as a student would."""

import base64
import json
import zlib
from contextlib import contextmanager

from playwright.sync_api import expect

from support.accessibility import serious_faults
from support.running import ROOT
from support.sweeping import IS_SWEEP
from support.workbench import MOTION, NO_EARLY_RUNNER

LAPTOP = {"viewport": {"width": 1366, "height": 650}}
PHONE = {"viewport": {"width": 375, "height": 667}, "has_touch": True, "is_mobile": True}
PATIENCE = 90_000  # milliseconds; Python starts slowly on a busy machine
PACKS = "**/*.pack"

PERSISTENT = "if (navigator.storage) navigator.storage.persist = navigator.storage.persisted = async () => true"
# Not by a route, which would switch off the browser's cache of compiled scripts.
PACKS_NEVER_COME = """window.fetch = new Proxy(fetch, {
    apply: (real, _, args) => String(args[0]).endsWith(".pack") ? new Promise(() => {}) : real(...args) })"""
PASTE = """(text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    document.activeElement.dispatchEvent(new ClipboardEvent("paste", {clipboardData, bubbles: true, cancelable: true}));
}"""
# Even if the address has that fragment already.
FOLLOW = """(fragment) => new Promise((done) => {
    history.replaceState(null, "", "#");
    addEventListener("hashchange", () => done(), { once: true });
    location.assign(fragment);
})"""
# The editor draws only the lines in view, but copies them all.
COPY = """() => {
    const clipboardData = new DataTransfer();
    document.activeElement.dispatchEvent(new ClipboardEvent("copy", {clipboardData, bubbles: true, cancelable: true}));
    return clipboardData.getData("text/plain");
}"""


def solution_text(part):
    return (ROOT / f"docs/pseudocode/{part}.pseudo").read_text("utf-8")


def share_fragment(text, name="shared.pseudo", title="Shared", part=""):
    work = json.dumps({"title": title, "part": part, "main": name, "files": {name: text}})
    return "#share=1." + base64.urlsafe_b64encode(zlib.compress(work.encode())).decode().rstrip("=")


class WorkbenchTab:
    def __init__(self, page, address):
        self.page, self.address = page, address + "workbench.html"
        self.editor = page.locator("#editor .cm-content")
        self.charts = page.locator("#charts")
        self.notices = page.locator("#notices")
        self.console = page.locator("#terminal")

    def open(self, fragment=""):
        """Loads the page afresh."""
        if self.page.url != "about:blank":
            self.page.goto("about:blank")
        self.page.goto(self.address + fragment)
        expect(self.page.locator("#title")).not_to_have_value("")
        return self

    def reset(self):
        """Readies a tab that tests share: on a laptop, with no drafts and an empty program. It loads only once."""
        if self.page.url == "about:blank":
            self.open()
        expect.set_options(timeout=PATIENCE)
        self.page.set_viewport_size(LAPTOP["viewport"])
        self.page.emulate_media(color_scheme="light")
        self.page.evaluate("document.querySelector('dialog[open]')?.close(); localStorage.clear()")
        self.start_new()
        return self

    def go(self, fragment, title):
        """Follows a link within the page, which keeps its engine."""
        self.page.wait_for_function("!history.state")  # a player that has just been closed is still going back
        self.page.evaluate("(fragment) => location.assign(fragment)", fragment)
        expect(self.page.locator("#title")).to_have_value(title)

    def start_new(self, text="", language="pseudocode"):
        self.page.wait_for_function("!history.state")
        self.page.evaluate(FOLLOW, f"#new={language}")
        expect(self.page.locator("#title")).to_have_value("My program")
        self.editor.focus()
        if text:
            self.paste(text)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def press(self, name):
        self.button(name).click()

    def paste(self, text):
        """Over all that is there."""
        self.editor.press("ControlOrMeta+a")
        self.page.evaluate(PASTE, text)

    def type(self, keys):
        self.editor.focus()
        self.page.keyboard.type(keys)

    def text(self):
        self.editor.press("ControlOrMeta+a")
        text = self.page.evaluate(COPY)
        self.editor.press("ControlOrMeta+End")
        return text

    def line(self, words):
        return self.editor.locator(".cm-line", has_text=words)

    def symbol(self, words):
        return self.charts.locator(".node", has_text=words)

    def enter(self, *entries):
        for entry in entries:
            expect(self.page.locator("#run-pane")).to_have_attribute("data-state", "waiting")
            self.console.get_by_label("Your entry").click()
            self.page.keyboard.type(f"{entry}\n")

    def type_over(self, label, words):
        self.page.get_by_label(label, exact=True).click()
        self.page.keyboard.press("ControlOrMeta+a")
        self.page.keyboard.type(words)

    def open_file(self, path):
        self.press("Open")
        with self.page.expect_file_chooser() as chooser:
            self.press("Open a file…")
        chooser.value.set_files(path)

    def download(self, button):
        with self.page.expect_download() as download:
            self.press(button)
        return download.value

    def serious_findings(self):
        self.page.evaluate("document.getAnimations().forEach((animation) => animation.finish())")
        return serious_faults(self.page)


@contextmanager
def workbench_tabs(browser, address, with_engine=True, **options):
    """Gives a function that makes a tab. They share one storage. A script error, or a request elsewhere, fails.

    Without the engine, its download never ends.
    """
    faults = []
    context = browser.new_context(**LAPTOP | {"service_workers": "block", "reduced_motion": MOTION} | options)
    context.set_default_timeout(PATIENCE)
    expect.set_options(timeout=PATIENCE)
    context.add_init_script(PERSISTENT)
    context.on("weberror", lambda error: faults.append(error.error))
    own = (address, "blob:", "data:")
    context.on("request", lambda request: request.url.startswith(own) or faults.append(request.url))
    if not IS_SWEEP:
        context.add_init_script(NO_EARLY_RUNNER)
    if not with_engine:
        context.add_init_script(PACKS_NEVER_COME)
    try:
        yield lambda: WorkbenchTab(context.new_page(), address)
    finally:
        expect.set_options(timeout=None)
        context.close()
    assert faults == []
