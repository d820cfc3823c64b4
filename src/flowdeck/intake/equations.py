"""Word's equations as they would be typed."""

import re
from xml.etree.ElementTree import Element

from flowdeck.intake.document import UNREAD, bracketed
from flowdeck.intake.office import setting

SIGNS = str.maketrans({"−": "-", "∙": "*", "⋅": "*", "·": "*", "∗": "*", "\u2061": ""})
HOLDERS = ("oMath", "oMathPara", "r", "e", "num", "den", "sup", "sub", "deg", "fName", "box", "ins")
FUNCTIONS = {"(": "", "[": "", "|": "abs", "⌊": "floor", "⌈": "ceil"}  # by the bracket that opens


def typed(element: Element) -> str:
    """Whatever has no such form, such as a sum or a matrix, becomes UNREAD."""

    def inner(tag: str) -> str:
        return "".join(map(typed, element.findall(tag))).strip()

    match element.tag:
        case "t":
            return (element.text or "").translate(SIGNS)
        case "f" if setting(element, "fPr/type") != "noBar":
            return f"({bracketed(inner('num'))} / {bracketed(inner('den'))})"
        case "sSup":
            return f"{inner('e')}^{bracketed(inner('sup'))}"
        case "sSub" if re.fullmatch(r"(?!log_)[^\W\d]+_\d+", name := f"{inner('e')}_{inner('sub')}"):
            return name.replace("_", "")
        case "rad":
            base, degree = inner("e"), inner("deg")
            return f"({bracketed(base)}^(1 / {bracketed(degree)}))" if degree else f"sqrt({base})"
        case "d" if (opening := setting(element, "dPr/begChr") or "(") in FUNCTIONS:
            return f"{FUNCTIONS[opening]}({', '.join(map(typed, element.findall('e')))})"
        case "func":
            argument = inner("e")
            return inner("fName") + (argument if element.find("e/d") is not None else f"({argument})")
    if element.tag in HOLDERS:
        return "".join(map(typed, element))
    return "" if element.tag.endswith("Pr") or element.tag == "del" or not len(element) else UNREAD
