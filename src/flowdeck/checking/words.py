"""The words of a label or a message, made comparable."""

import re
from collections.abc import Set
from functools import lru_cache
from os.path import commonprefix

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.walk import walk

WORD = re.compile(r"[A-F][+-](?![\w-])|[^\W\d_]+(?:['’]t\b)?")
LITTLE_WORDS = frozenset(
    "a an the is are was were be been it its s this that these those of in on at to for from by as and or so your you "
    "yours my our we i have has had will would do does did get gets there here please enter type what which how".split()
)
SAME_LABEL = {
    word: words[0]
    for words in map(
        str.split,
        (
            "highest high max maximum largest biggest greatest top best warmest hottest longest",
            "lowest low min minimum smallest least worst coldest coolest shortest",
            "average averaging avg mean",
            "total sum",
            "count many",
            "winner win wins won champion",
        ),
    )
    for word in words
}
ASIDE = re.compile(r"\b(after|before|with|without|including|incl|excluding|plus|less|minus|from|on) +(the +)?\w+")


def singular(word: str) -> str:
    return re.sub(r"ies$", "y", word) if word.endswith("ies") else word[:-1] if re.search("..[^s]s$", word) else word


@lru_cache(maxsize=4096)
def label_words(text: str) -> frozenset[str]:
    """`Pay after tax` is a kind of pay, and no kind of tax."""
    words = WORD.findall(ASIDE.sub("", text.casefold()))
    return frozenset(SAME_LABEL.get(word, singular(word)) for word in words if word not in LITTLE_WORDS and word[1:])


def words_of_program(program: t.Program) -> set[str]:
    """Those of its own texts. Any other word that it prints was typed in, or worked out."""
    texts = [str(node.value) for node in walk(program) if isinstance(node, t.Literal)]
    texts += [node.text for node in walk(program) if isinstance(node, t.Foreign)]
    return {
        "true",
        "false",
        *WORD.findall(" ".join(texts).casefold()),
        *map(str.casefold, WORD.findall(" ".join(texts))),
    }


def nearest(word: str, known: Set[str]) -> str:
    """`obesity` as `obese`. But `Go lower` is not `Too low`."""

    def is_like(other: str) -> bool:
        shared = len(commonprefix([word, other]))
        return shared >= max(4, min(len(word), len(other)) - 2) and word[shared:] != "er" != other[shared:]

    alike = [] if word in known else list(filter(is_like, known))
    return alike[0] if len(alike) == 1 else word
