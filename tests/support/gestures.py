"""Points at a chart as the page does: by what the engine says is there."""

import re
from functools import cached_property
from itertools import count

from flowdeck.flowchart.charts import Charts
from flowdeck.flowchart.labels import unwrap
from flowdeck.languages.pseudocode.reader import examine
from flowdeck.workbench import drawing
from support.workbench import program_of


def unmarked(lines):
    """A symbol's statements, without any doubt that a change elsewhere has cast on them."""
    return [re.sub(r" \[(unsure|note): .*\]$", "", label) for label in unwrap(lines)]


class Refused(Exception):
    pass


class Drawing:
    """A text and its charts. Each gesture gives a new one, which knows its `focus`."""

    def __init__(self, text="", focus=None, remark=None):
        self.text, self._focus, self.remark = text, focus, remark
        self.reading = examine(text, "program.pseudo")

    @cached_property
    def charts(self):
        return Charts(self.reading.listing)

    @cached_property
    def handles(self):
        by_chart = drawing.for_editing(program_of(self.text), self.reading, self.charts)["handles"]
        return [handle | {"chart": name} for name, handles in by_chart.items() for handle in handles]

    @property
    def focus(self):
        return next(handle for handle in self.handles if handle["key"] == self._focus)

    def of_kind(self, kind):
        return [handle for handle in self.handles if handle["is"] == kind]

    def find(self, words):
        exact = [handle for handle in self.handles if handle["words"] == words]
        return (exact or [handle for handle in self.handles if words in handle["words"]])[0]

    def labels(self):
        symbols = [symbol for name in self.charts.names for symbol in self.charts.chart(name).symbols]
        return [label for symbol in symbols if symbol.figure.places for label in unmarked(symbol.figure.lines)]

    def make(self, action, symbol=None, gap=None, kind="", **answers):
        symbol, gap = (self.find(own) if isinstance(own, str) else own for own in (symbol, gap))
        gesture = {"action": action, "kind": kind, "answers": answers}
        gesture |= {"symbol": symbol["key"], "statements": symbol["statements"]} if symbol else {}
        outcome = drawing.edit(program_of(self.text), gesture | ({"gap": gap["key"]} if gap else {}))
        if not outcome["made"]:
            raise Refused("{message}. {hint}".format(**outcome["remark"]))
        return Drawing(outcome["made"]["text"], outcome["made"]["focus"], outcome["remark"])

    def add(self, gap, kind, **answers):
        return self.make("add", gap=gap, kind=kind, **answers)


class RandomHand:
    """Chooses gestures. The words of each have a name like `zq7` that nothing else has."""

    def __init__(self, chance):
        self.chance = chance
        self.numbers = count()

    def addition(self, name):
        test = self.chance.choice([f"{name} > 1", f"{name} = 2 OR 1 < 0", f"the {name} is ready"])
        return self.chance.choice(
            [
                ("input", {"variable": name}),
                ("output", {"items": f'"{name} // not a comment"'}),
                ("step", {"words": f"{name} = 1"}),
                ("step", {"words": f"Stir {name} well"}),
                ("decision", {"condition": test}),
                ("while", {"condition": test}),
                ("do", {"condition": test, "keyword": self.chance.choice(["While", "Until"])}),
                ("for", {"counter": name, "last": "3", "times": name}),
                ("call", {"call": f"{name}(1)"}),
            ]
        )

    def gesture(self, chart):
        """The action, what it points at, and its answers."""
        pick, name = self.chance.choice, f"zq{next(self.numbers)}"
        gaps, symbols, functions = chart.of_kind("gap"), chart.of_kind("symbol"), chart.of_kind("function")
        action = pick(["add"] * 4 + ["reword", "delete", "delete", "move", "move", "copy", "add_branch", "function"])
        symbol, gap = pick(symbols or [None]), pick(gaps)
        if action == "function":
            if functions and self.chance.random() < 0.7:
                return pick([("reword", {"name": name}), ("delete", {})]) + ({"symbol": pick(functions)},)
            return "add_function", {"name": name, "parameters": pick(["", "p, q"]), "result": pick(["", "1"])}, {}
        if action == "add_branch" and (decisions := [own for own in symbols if "branch" in own]):
            return action, {"condition": name}, {"symbol": pick(decisions)}
        if action == "reword" and symbol:
            blank = symbol["blanks"][0]
            if blank["name"] in ("condition", "counter"):
                return action, {blank["name"]: name}, {"symbol": symbol}
            if symbol["shape"] in ("step", "io") and re.search(r"\d", blank["value"]):
                return action, {blank["name"]: re.sub(r"\b\d+", "77", blank["value"])}, {"symbol": symbol}
        if action == "delete" and symbol:
            return action, {}, {"symbol": symbol}
        if action in ("move", "copy") and symbol:
            low, high = symbol["within"]
            if action == "copy" or not low <= gap["key"] <= high:
                return action, {}, {"symbol": symbol, "gap": gap}
        kind, answers = self.addition(name)
        return "add", answers, {"gap": gap, "kind": kind}
