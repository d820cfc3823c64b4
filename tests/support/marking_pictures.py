"""Takes the pictures for docs/manual/marking.md. From tests/, run `python -m support.marking_pictures`."""

import io
import shutil
import tempfile
from pathlib import Path

import pypdfium2
from PIL import Image, ImageChops
from playwright.sync_api import expect, sync_playwright

from flowdeck.course import catalog
from flowdeck.course.hand_ins import Work, hand_in_files
from flowdeck.documents.heading import Heading
from flowdeck.intake.texts import Files
from flowdeck.review.previews import PAGE_WIDTH
from flowdeck.target import Target
from support.answers import NO_ASTERISK, PART1, PART2, PART3, PSEUDOCODE, written, zipped
from support.reviewing import blackboard, gradebook, reviewing, word_file
from support.running import ROOT, flowdeck
from support.workbench import QUIET

PICTURES = ROOT / "docs/manual/marking"
SAMPLES = ROOT / "tests/checking/answers/class"
CLASS_SIZE = 30


def six_pdfs(number, texts):
    work = {}
    for part, text in enumerate(texts, 1):
        name = f"part{part}.py"
        work[f"part{part}"] = Work(Target(Path(name), Files({name: text}), title=f"Card sums, Part {part}"), {})
    heading = Heading(name=f"Student {number:02}")
    return hand_in_files(catalog.find_assignment("card-sums"), heading, lambda warning: None, work=work)


def photo(pdf):
    page = pypdfium2.PdfDocument(pdf)[0].render(2, grayscale=True).to_pil().convert("RGB")
    page = page.rotate(2, Image.Resampling.BICUBIC, fillcolor="white")
    ImageChops.multiply(page, Image.new("RGB", page.size, "#ece6d8")).save(saved := io.BytesIO(), "JPEG")
    return saved.getvalue()


def files_of(number):
    texts = [text.replace("Hello there", f"Hello from table {number}") for text in (PART1, PART2, PART3)]
    if number in (3, 7, 16, 22, 28):
        texts[0] = NO_ASTERISK
    if number in (9, 22, 25):
        texts[1] = texts[1].replace("return 11", "return 1")
    if number in (12, 19):
        texts[2] = (SAMPLES / "s01_part3.py").read_text().replace("total", "total" if number == 12 else "both")
    files = six_pdfs(number, texts)
    charts = [name for name in files if "flowchart" in name]
    if number in (5, 13, 21):
        files |= {f"part{part} flowchart.jpg": photo(files.pop(name)) for part, name in enumerate(charts, 1)}
    if number in (10, 18):
        del files[charts[1]]
    if number == 14:
        files = {name: data for name, data in files.items() if "part1" not in name} | {
            "part1.docx": word_file(PSEUDOCODE, photo(files[charts[0]]))
        }
    if number == 24:
        files = {name: data for name, data in files.items() if "part1-pseudo" not in name}
        files |= {"part1.txt": PSEUDOCODE, "part1 final.txt": PSEUDOCODE.replace("== 21", "== 22")}
    return files


def mixed_class(folder):
    download = zipped(blackboard({number: files_of(number) for number in range(1, CLASS_SIZE + 1)}))
    return written(folder, {"download.zip": download, "gradebook.csv": gradebook(range(1, CLASS_SIZE + 2))})


def take(page, name, words):
    expect(page.locator("main")).to_contain_text(words)
    page.wait_for_timeout(500)  # for the fonts
    picture = Image.open(io.BytesIO(page.screenshot(animations="disabled")))
    picture.convert("RGB").quantize(128, dither=Image.Dither.NONE).save(PICTURES / f"{name}.png", optimize=True)


def follow_the_manual(page, folder):
    expect.set_options(timeout=60_000)
    take(page, "class", "Commonest faults")
    page.get_by_role("link", name="Student 07").click()
    expect(page.locator("#files img").first).to_have_js_property("naturalWidth", PAGE_WIDTH)
    take(page, "student", "Proposed: 4")
    page.get_by_role("link", name="Groups").click()
    page.get_by_role("link", name="asterisk").first.click()
    expect(page.locator("#group h2")).to_contain_text("asterisk")
    page.keyboard.type("4cA total of 21 needs its asterisk.", delay=30)
    take(page, "group", "A small logic error")
    page.keyboard.press("Escape")
    page.keyboard.press("Enter")
    page.get_by_role("link", name="Class").click()
    page.get_by_role("button", name="clear-cut proposals").click()
    page.get_by_role("link", name="Gradebook", exact=True).click()
    page.get_by_label("The exported gradebook").set_input_files(folder / "gradebook.csv")
    take(page, "gradebook", "Download the filled gradebook")


if __name__ == "__main__":
    PICTURES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        folder = mixed_class(Path(scratch))
        print(flowdeck("mark", "card-sums", "download.zip", "--out", "marks", cwd=folder).stderr)
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
        with reviewing(folder / "marks") as server:
            page = browser.new_page(viewport={"width": 1366, "height": 650})
            page.goto(server.address)
            follow_the_manual(page, folder)
