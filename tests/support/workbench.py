"""Builds the workbench alone, and drives its engine with no page in the way."""

import re
import tempfile
from contextlib import contextmanager
from pathlib import Path

from flowdeck.course import catalog
from flowdeck.files import write_all
from flowdeck.publishing.bundling.tools import esbuild
from flowdeck.publishing.edition import Edition
from flowdeck.publishing.workbench.page import site_files
from support.running import ROOT
from support.sweeping import IS_SWEEP

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
# The shell opens a page for under half the work, and a short visit never repays optimising WebAssembly.
BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
NO_OTHER_HOSTS = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"
FOR_TESTS = [*QUIET, NO_OTHER_HOSTS, "--js-flags=--liftoff-only"]
IDLE_WORKERS = "window.Worker = class extends EventTarget { postMessage() {} }"
# The page starts a second Python after this many idle milliseconds, so that the first run needn't wait for it.
NO_EARLY_RUNNER = """window.setTimeout = new Proxy(setTimeout, {
    apply: (real, _, args) => args[1] === 1500 ? 0 : real(...args) })"""
MOTION = "no-preference" if IS_SWEEP else "reduce"  # animations are a fifth of the work of drawing a program


def built_workbench(folder, student=False, course=None):
    write_all(folder, site_files(Edition(course or catalog.built_in(), student), ROOT / "docs/examples"))
    return folder


def add_bare_page(site):
    """bare.html has only `flowdeck`, which is the module engine.js, and `engine`, which has not been started."""
    with tempfile.TemporaryDirectory() as scratch:
        esbuild(ROOT / "web/workbench/engine/engine.js", Path(scratch), "--global-name=flowdeck")
        (site / "bare.js").write_text(Path(scratch, "engine.js").read_text() + "var engine = new flowdeck.Engine();")
    page = (site / "workbench.html").read_text()
    policy = re.search('<meta http-equiv="Content-Security-Policy".*?>', page)[0]
    data = re.search('<script type="application/json" id="built">.*?</script>', page)[0]
    head = f'<!doctype html><meta charset="utf-8">{policy}<link rel="icon" href="data:,">'
    (site / "bare.html").write_text(f'{head}{data}<script src="bare.js"></script>')


class BareEngine:
    """Each method is the Engine's. A refusal is given as its fields, under "refused"."""

    CALL = """([name, args]) => engine[name](...args).catch(
        ({kind, message, hint, problems, needsRealPython}) =>
            ({refused: {kind, message, hint, problems, needsRealPython}}))"""
    DOWNLOAD = f"""(call) => ({CALL})(call).then((made) => made.refused ? made : ({{
        ...made,
        files: Object.fromEntries(made.files.map(({{name, bytes}}) => [name, bytes.toBase64()])),
        zip: made.zip?.name,
    }}))"""

    def __init__(self, page):
        self.page = page

    def __getattr__(self, name):
        script = self.DOWNLOAD if name.startswith(("export", "handIn")) else self.CALL
        return lambda *arguments: self.page.evaluate(script, [name, list(arguments)])


@contextmanager
def bare_engine(browser, site, address):
    if not (site / "bare.html").exists():
        add_bare_page(site)
    with browser.new_context(service_workers="block") as context:
        page = context.new_page()
        page.on("console", lambda message: print(message.text))  # a crash's traceback
        page.goto(address + "bare.html")
        yield BareEngine(page)


def popup_of(opener):
    """A blank tab, with empty storage. It shares its opener's process, which has the scripts compiled already."""
    opener.evaluate("localStorage.clear()")
    with opener.expect_popup() as popup:
        opener.evaluate("void open()")
    return popup.value


def program_of(text, name="program.pseudo"):
    return {"main": name, "files": {name: text}}
