"""C++ in the workbench."""

from playwright.sync_api import expect
from support.cpp import SAMPLES

TYPED = """#include <iostream>
int main() {
int n; // the é is one character
std::cin >> n;
if (n > 1) {
std::cout << "Half: " << n / 2;
}
}"""


def test_cpp_is_typed_charted_run_stepped_through_and_opened(tab):
    tab.press("Open")
    tab.press("New C++")
    expect(tab.page.locator("#language")).to_have_value("cpp")
    tab.type(TYPED)
    assert tab.text().splitlines()[5:] == ['        std::cout << "Half: " << n / 2;', "    }", "}"]
    expect(tab.line("n > 1").locator(".keyword")).to_have_text("if")
    expect(tab.symbol("n DIV 2")).to_be_visible()
    tab.press("Run")
    tab.enter("7")
    expect(tab.console).to_contain_text("Half: 3")
    tab.press("Step through")
    player = tab.page.locator("#player")
    expect(player).to_have_attribute("data-state", "ready")
    for _ in range(2):
        tab.page.keyboard.press("ArrowRight")
    expect(player.locator("[data-pane=python]")).to_contain_text("C++: program.cpp")
    expect(player.locator("[data-pane=python] .lit")).to_contain_text("std::cin >> n;")
    tab.press("Close")

    tab.start_new(TYPED.replace("int n;", "int n"))  # pasted where pseudocode was expected
    expect(tab.page.locator("#problems")).to_contain_text("a ; is missing")

    tab.open_file(sorted((SAMPLES / "multi").iterdir(), reverse=True))
    expect(tab.page.locator("#title")).to_have_value("main")
    tab.page.get_by_role("tab", name="As pseudocode").click()
    expect(tab.page.locator("#other")).to_contain_text("Constant Integer MAX_LAPS = 10")
