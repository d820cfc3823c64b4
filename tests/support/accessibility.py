"""Runs axe. Contrast is most of its time, so in an article each look of text is measured until it passes."""

from axe_playwright_python.sync_playwright import Axe

WHOLE_PAGE = """async () => {
  const { violations } = await axe.run({ resultTypes: ["violations"], selectors: false });
  const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
  return serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => [id, html.slice(0, 120)]));
}"""
ARTICLE = """async (passed) => {
  const backdrop = (element) => {
    if (!element) return "";
    const { background, opacity, filter } = getComputedStyle(element);
    const isClear = background.startsWith("rgba(0, 0, 0, 0) none") && opacity === "1" && filter === "none";
    return (isClear ? "" : [background, opacity, filter].join()) + backdrop(element.parentElement);
  };
  const look = (element) => {
    const { color, fontSize, fontWeight } = getComputedStyle(element);
    return [color, fontSize, fontWeight, backdrop(element)].join();
  };
  const hasWords = (element) => [...element.childNodes].some((node) => node.nodeType === 3 && node.data.trim());
  const texts = [...document.querySelectorAll("article :not(svg *)")].filter((e) => hasWords(e) && e.checkVisibility());
  const untried = Map.groupBy(texts, look);
  for (const known of passed) untried.delete(known);

  const others = { resultTypes: ["violations"], rules: { "color-contrast": { enabled: false } } };
  const { violations } = await axe.run("article", others);
  // Axe can't judge every element, so a look that one sample leaves open gets all its elements tried.
  for (const count of [1, Infinity]) {
    const samples = [...untried.values()].flatMap((elements) => elements.splice(0, count));
    if (!samples.length) break;
    const result = await axe.run(samples, { runOnly: ["color-contrast"], elementRef: true, selectors: false });
    violations.push(...result.violations);
    for (const { element } of result.passes.flatMap((rule) => rule.nodes)) {
      if (untried.delete(look(element))) passed.push(look(element));
    }
  }
  const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
  return { passed, faults: Object.fromEntries(serious.map(({ id, nodes }) => [id, nodes[0].html.slice(0, 120)])) };
}"""


def with_axe(page):
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    return page


def serious_faults(page):
    """Each rule that it breaks, with each element that does."""
    return with_axe(page).evaluate(WHOLE_PAGE)


class Audit:
    def __init__(self, page):
        self.page = page
        self.passed_looks = []

    def serious_faults(self):
        """Each rule that the open page breaks, with the first element to break it."""
        result = with_axe(self.page).evaluate(ARTICLE, self.passed_looks)
        self.passed_looks = result["passed"]
        return result["faults"]
