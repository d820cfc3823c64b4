"""Makes draw.io files for tests, a shape or a line at a time."""

import base64
import io
import zlib
from pathlib import Path
from urllib.parse import quote
from xml.sax.saxutils import quoteattr

from PIL import Image, PngImagePlugin

from flowdeck.intake.texts import Files
from flowdeck.runner.console import Inputs
from flowdeck.runner.runs import of_runnable
from flowdeck.target import Target

OVAL, BOX, SLANTED, DIAMOND = "ellipse", "rounded=0", "shape=parallelogram;fixedSize=1", "rhombus"
HEXAGON, TEXT = "shape=hexagon;fixedSize=1", "text"
WIDTH, HEIGHT, ROW = 120, 60, 120


def usual_shape(words):
    if words.lower().startswith(("start", "begin", "end", "stop", "module", "function", "return")):
        return OVAL
    if words.lower().startswith(("input", "display", "print", "get", "prompt", "ask")):
        return SLANTED
    return DIAMOND if words.endswith("?") else BOX


class Sketch:
    def __init__(self, name="Page-1"):
        self.name, self.cells, self.rows = name, [], 0

    def _add(self, words, style, more, geometry):
        name = f"c{len(self.cells)}"
        self.cells.append(
            f'<mxCell id="{name}" value={quoteattr(words)} style="{style}" parent="1" {more}>{geometry}</mxCell>'
        )
        return name

    def shape(self, words, style=None, at=None, size=(WIDTH, HEIGHT)):
        """By default it goes under the last."""
        x, y = at or (0, self.rows * ROW)
        self.rows += not at
        geometry = f'<mxGeometry x="{x}" y="{y}" width="{size[0]}" height="{size[1]}" as="geometry"/>'
        return self._add(words, style or usual_shape(words), 'vertex="1"', geometry)

    def line(self, source, target, label="", style="jumpStyle=arc", via=()):
        """Each end is a shape, or a point."""
        ends = {"source": source, "target": target}
        glue = " ".join(f'{end}="{own}"' for end, own in ends.items() if isinstance(own, str))
        points = [
            f'<mxPoint x="{own[0]}" y="{own[1]}" as="{end}Point"/>'
            for end, own in ends.items()
            if not isinstance(own, str)
        ]
        bends = "".join(f'<mxPoint x="{x}" y="{y}"/>' for x, y in via)
        geometry = (
            f'<mxGeometry relative="1" as="geometry">{"".join(points)}<Array as="points">{bends}</Array></mxGeometry>'
        )
        return self._add(label, style, f'edge="1" {glue}', geometry)

    def chain(self, *steps):
        """Each is a shape, or the words of a new one. It gives the shapes."""
        shapes = [step if step[:1] == "c" and step[1:].isdecimal() else self.shape(step) for step in steps]
        for source, target in zip(shapes, shapes[1:], strict=False):
            self.line(source, target)
        return shapes

    @property
    def model(self):
        layers = '<mxCell id="0"/><mxCell id="1" parent="0"/>'
        return f"<mxGraphModel><root>{layers}{''.join(self.cells)}</root></mxGraphModel>"


def decision(question="n > 0?"):
    """The diamond is at (0, 240), with `Display 1` below it and `Display 2` to its right. Its exits are not drawn."""
    sketch = Sketch()
    *_, diamond = sketch.chain("Start", "Input n", sketch.shape(question, DIAMOND, (0, 240)))
    sketch.rows += 1
    below, end = sketch.chain("Display 1", "End")
    beside, _ = sketch.chain(sketch.shape("Display 2", at=(240, 240)), end)
    return sketch, diamond, below, beside


def random_graph(chance):
    """Each node's ways out. A node shows its number, and one with two ways then asks which to take."""
    size = chance.randint(2, 9)

    def anywhere(node):
        return chance.randint(0, size) if chance.random() < 0.45 else chance.randint(node + 1, size)

    return [
        [node + 1, anywhere(node)][:: chance.choice([1, -1])]
        if chance.random() < 0.7
        else [chance.randint(node + 1, size)]
        for node in range(size)
    ]


def compressed(xml):
    return base64.b64encode(zlib.compress(quote(xml).encode(), wbits=-15)).decode()


def file_of(*sketches, pack=str):
    pages = "".join(f"<diagram name={quoteattr(own.name)}>{pack(own.model)}</diagram>" for own in sketches)
    return f"<mxfile>{pages}</mxfile>"


def png_with(text=None, is_packed=False):
    details, out = PngImagePlugin.PngInfo(), io.BytesIO()
    if text:
        details.add_text("mxfile", text, zip=is_packed)
    Image.new("L", (1, 1)).save(out, "png", pnginfo=details)
    return out.getvalue()


def drawn(*sketches, **options):
    return Target(Path("chart.drawio"), Files({"chart.drawio": file_of(*sketches).encode()}), **options)


def printed(target, *entries, form="flowchart"):
    run = of_runnable(target.runnable(form), Inputs(tuple(map(str, entries))))
    assert not run.error, run.error
    return run.output.split()


def faults(target):
    return [fault.kind for fault in target.drawn.faults]
