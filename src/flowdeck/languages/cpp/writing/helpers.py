"""What C++ lacks, from helpers.hpp, where each helper starts with a comment. A program is given only those it uses.

`Integer` there stands for `int` or `long long`.
"""

import re
from pathlib import Path
from typing import NamedTuple

SOURCE = Path(__file__).with_name("helpers.hpp").read_text("utf-8")
NON_ENGLISH_WARNING = re.compile(r"    for \(char letter : line.*?\n    }\n", re.DOTALL)  # in read_line
OPERATOR = re.compile(r"    friend .*\n")  # in Number, for those in lists
THROW = re.compile(r"throw std::(invalid_argument|out_of_range|domain_error)")  # what a Catch could catch


class Helper(NamedTuple):
    name: str
    source: str
    needs_classes: bool = False  # and so can't be declared above them

    @property
    def is_type(self) -> bool:
        return self.source.endswith("};")

    @property
    def prototype(self) -> str:
        return self.source.split("\n", 1)[1].split(" {\n")[0].replace("\n", " ") + ";"


def _by_key() -> dict[str, Helper]:
    """Each by its name; an overload of to_text, with the type that it takes, like `to_text/vector`."""
    helpers = {}
    for source in re.split(r"\n\n(?=//)", SOURCE.strip()):
        found = re.search(
            r"^struct (\w+)|^\S+ (\w+)\((?:const )?(?:std::)?(\w*)", source.split("\n", 1)[1], re.MULTILINE
        )
        assert found
        name = found[1] or found[2]
        helpers[f"{name}/{found[3]}" if name == "to_text" else name] = Helper(name, source)
    return helpers


HELPERS = _by_key()
# A helper's name, where it is not a member or a word in a text or a comment.
MENTION = re.compile(
    rf"(?<![\w.:])({'|'.join({own.name for own in HELPERS.values()} - {'Number'})})(?=[(<])|\bNumber\b"
)
HEADERS = {
    "algorithm": "max min reverse stable_sort",
    "cctype": "isalpha tolower toupper",
    "cmath": "acos asin atan atan2 ceil copysign cos exp fabs floor fmod log log10 log2 nearbyint pow round sin "
    "sqrt tan trunc",
    "cstdlib": "abs atof exit rand srand",
    "ctime": "time",
    "fstream": "fstream",
    "iomanip": "setprecision setw",
    "iostream": "cerr cin cout",
    "numeric": "gcd",
    "sstream": "istringstream ostringstream",
    "stdexcept": "domain_error invalid_argument logic_error out_of_range overflow_error runtime_error",
    "string": "getline stod string to_string",
    "tuple": "apply get tie tuple",
    "vector": "vector",
}


def includes(text: str) -> list[str]:
    used = set(re.findall(r"\bstd::(\w+)", text))
    return [f"#include <{header}>" for header, names in HEADERS.items() if used.intersection(names.split())]
