"""Sorts a document's lines into kinds, each by its own words."""

import re
from collections.abc import Iterable, Iterator
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from flowdeck.intake.document import Line
from flowdeck.languages.pseudocode import spellings as s

LONGEST_READ = 400  # characters
SENTENCE_WORDS, PARAGRAPH_WORDS = 5, 20


class Kind(Enum):
    BLANK = auto()
    COMMENT = auto()
    CODE = auto()  # it has a program's keywords or signs
    STEP = auto()  # English that starts with a verb
    OTHER = auto()  # a few words, which may be a step or a title
    NAME = auto()  # a few words with capitals
    LABEL = auto()  # an author, a date or a course
    SENTENCE = auto()
    PROSE = auto()  # it is about the program
    ARROWS = auto()  # of a chart made of characters
    HEADING = auto()
    SUBHEADING = auto()  # only by its look, so it may part steps, but puts none aside
    TITLE = auto()  # of the routine under it


class Topic(Enum):
    """What a heading says is under it, from the likeliest to be the program to the least."""

    PSEUDOCODE = auto()
    ALGORITHM = auto()
    UNKNOWN = auto()
    SOURCE = auto()
    ASIDE = auto()
    CHART = auto()


class Entry(NamedTuple):
    number: int  # of its line
    line: Line
    kind: Kind
    words: str  # without its number or bullet
    indent: int
    is_listed: bool
    topic: Topic = Topic.UNKNOWN
    part: tuple[str, int] | None = None  # as in ("part", 2)
    may_be_a_heading: bool = False  # though it is taken as a step

    @property
    def is_step(self) -> bool:
        return self.kind in (Kind.CODE, Kind.STEP)

    @property
    def is_a_heading(self) -> bool:
        return self.kind in (Kind.HEADING, Kind.SUBHEADING, Kind.TITLE)

    @property
    def ordinal(self) -> int:
        """The number that it is listed by, or else 0."""
        found = ORDINAL.match(self.line.text) if self.is_listed else None
        return int(found[1]) if found else 0

    @property
    def opens_a_block(self) -> bool:
        is_keyword = BLOCK_WORD.match(self.words) and not self.words.lower().startswith(("end", "return", "until"))
        return bool(is_keyword or DEFINITION.match(self.words))


def pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE | re.VERBOSE)


MARKER = pattern(
    r"""(?: step[ -]?\d+(?:\.\d+)*\ ?[-–—−.:)]+ | \d+[-.):](?=\ ?[^\W\d]{2}) )\s*
      | (?: step\ ?\d+ | \(?\d+(?:\.\d+)*[.):|>]? | \(?(?:[a-z]|[ivx]+)[.)] | [^\w\s{}/\#"'“(] | o(?=\t|\ \ ) )\s+"""
)
ORDINAL = pattern(r"\s*(?:step[ -]?)?\(?(\d{1,3})(?!\.?\d)")
QUOTED = re.compile(r"""["“”][^"“”]*["“”]|(?<!\w)['‘][^'’]*['’]""")
COMMENT = pattern(r"//|\\\\|\#|/\*|--\ |rem\ |'[^']*$|```|[-=_*]{4,}$")
START = pattern(rf"\{{?({s.START})(\ (the\ )?({s.PROGRAM}))?[:.;}}]?$")
END = pattern(rf"(end|stop)(\ ?(of\ )?(the\ )?({s.PROGRAM}))?[.;]?$")
DEFINITION = pattern(
    r"""((public|private|static|define|void|integer|real|string|boolean|int|bool|double|float)\ )*
        (def|func(tion)?|module|procedure|sub(-?routine|program)?|method|class|record)
        \ [^\W\d](\w+\.(?=\w))?[\w ]{0,60}(\(|[:{]?$)
      | (define|(public|private|void)\ )\b.*(\b(function|method|that\ takes)\b|\() | algorithm\ \w+\ ?\(
      | (int|bool|double|float|string)\ \w+\ ?\([^"“=()]*\)$
      | struct(ure)?\ (?!chart|diagram)\w+\ ?[:{]?$ | main\ module$
      | \w+\(.*\)\ ?[:{]$ | (?!else|for|while|if)[\w<>*&\[\]]+\ (?!if\b)[\w:]+\ ?\([\w ,\[\]<>&*]*\)\ ?\{$
      | (?!(else)?if|elif|while|for|until|switch|case|when|input|output)\w+\ \([\w ,\[\]<>&*]*\)\ ?[:{]$"""
)
SIGNATURE = pattern(
    r"""(?<![\w.]) ([^\W\d]\w+(\((?!s\))|\ \((?=\ ?\))) | (function|method)\ \() ([^()"“]|\([^()]*\))* \)(?=\ ?:?$)"""
)
ROUTINE = pattern(rf"{SIGNATURE.pattern} | \b(function|method|procedure|subroutine)\W*$")  # of a title that names one
CODE = pattern(
    r"""[^\W\d][\w.]*(\[.*\])?(,\ ?\w+)*\s*([-+*/:]?=|←|⟵|<-|\+\+) | [^\W\d][\w.]*\(.*[(),;]$ | [{}]
      | (if|(or\ )?else|elif|elseif|while|until|repeat|do|switch|case|otherwise|return|try|except|next\ \w+$|end
           |end_?(if|while|for|loop|case|function|procedure|module|sub\w*|class|type|switch|select|main|program|do))\b
      | loop\ (until|while|through|over|for)\b
      | for\b.*(=|←|\b(each|in|from|to)\b) | select\ (case\ )?\w+$ | (from\ \S+\ )?import\ [\w., ]+$
      | (display|print|output|write|input|read|get|prompt|call)\b\s*(.*""|\(|[\w.\[\]]+([,;].*|\ ?[-+*/^(].*)?$)
      | \w+(,\ ?\w+)*\ ?:\ ?(string|integer|real|boolean|char);?$
      | (set|let)\ \S+\ ?(=|to\b) | (declare|constant|dim)\ | ([\w<>\[\]:*&]+\ ){1,4}[\w*\[\]]+(,\ ?\w+)*;$"""
)
MAIN = pattern(r"\bmain\b")
BLOCK_WORD = pattern(r"(if|for|while|do|until|case|end|repeat|return|otherwise|try|else)\b")
TASK = pattern(
    r"""(write|design|create|develop|draw|construct|implement)\ (an?\ |the\ )?(\w+\ )?
        (program|algorithm|pseudo\ ?code|flow\ ?chart)\b"""
)
PROSE = pattern(
    r"""(this|the\ following|my|our)\ (\w+\ )?(program|pseudo\ ?code|algorithm|code|document|assignment|design
            |flow\ ?chart|solution|answer|section|part|module|function|version|project|lab)\b
      | (i|i['’]\w+|we)\ (?!is|equals|gets|becomes|goes|mod|div)[a-z]{2} | here(\ is|\ are|['’]s)\b | (below|above)\b
      | for\ (this|my|our)\ (\w+\ )?(assignment|project|lab|program|task|exercise)\b
      | in\ this\b | (note|n\.?b\.?)\ ?: | (fig(ure|\.)?|table)\ \d | thanks?\b(\ you)?(\W*$|\ for)
      | (a\ )?program\ (to|that|which|for)\b | to\ (check|find|calculate|compute|print|display|convert|determine)\b
      | write\ (\w+\ ){0,2}(sub-?(routine|program)|function|procedure|module|method)s?:$
      | \[[a-z]+\ [a-z]+\ [^\]]{15,}\]$"""
)
PLAN = pattern(r"(i|we)(['’]ll|\ (will|shall|must|should|(need|want|have)\ to))\ ")  # a step, told as an intention
LABEL = pattern(
    r"""((student|full|course|program)\ )?(name|author|student|date|course|class|section|title|instructor|professor
            |teacher|lecturer|assignment|lab|topic|subject|purpose|description|id|by|e-?mail|(matric|roll|reg)\w*
            |problem(\ statement)?)\b
            (\ (name|id|no\.?|number|code|\#?\ ?\d+))?\ ?:(?!=|\ ?(string|integer|real|boolean|char|date|array)\b)
      | ([a-z ]{1,20}:\ )?\d{1,4}[-/.]\d\d?[-/.]\d{2,4}(\ \d\d?:\d\d\ ?([ap]m)?)?$
      | (\d\d?\w{0,2}\ )?(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\w*\.?\ (\d\d?\w{0,2},?\ )?\d{4}$
      | (?-i:(?!END|FOR|SET|GET|LET|ADD|IF|CASE|GOTO|WAIT|MOVE|TURN|SHOW|STEP|WHEN)[A-Z]{2,4})[-\ ]?\d{3,4}\b(?!\ ?[=←])
      | (?-i:O)\ ?\([\w\ ^*+()]{1,20}\)$ | .*\.{8}\ ?\d+$
      | \S+@\S+\.\w+$ | https?:// | >>>\  | (prof(essor|\.)|dr\.|mrs?\.|ms\.)\ \w
      | (module|week|unit|assignment|lab|homework|project|chapter|page)
            \ \#?(\d|(one|two|three|four|five|six|seven)\b)"""
)
# A stray stop before a comment, or `Answer:` before the first step.
BEFORE_THE_WORDS = pattern(
    rf"(\s*)(?:[.,](?=//) | (?:ans(?:wer)?|solution)\ ?[:.]-?\s*(?=(?:{s.START})\s*$|(?:step\ ?)?1[.):]))"
)
ARROWS = pattern(r"(?=.*[|↓↑→─-◿])[|/\\v^<>+\-\s←-⇿─-◿]+$|(yes|no)(\ (yes|no))*$")


def sorted_by_kind(lines: Iterable[Line]) -> Iterator[Entry]:
    is_in_comment = False
    for number, line in enumerate(lines, 1):
        if lead := BEFORE_THE_WORDS.match(line.text):
            line = line._replace(text=lead[1] + line.text[lead.end() :])
        text = line.text[:LONGEST_READ].replace("\xa0", " ")
        marker = None if COMMENT.match(text.strip()) else MARKER.match(text.lstrip())
        words = " ".join(text.lstrip()[marker.end() if marker else 0 :].split())
        kind = Kind.COMMENT if is_in_comment and words else _kind(words)
        kind = Kind.OTHER if kind is Kind.ARROWS and marker and words.isalpha() else kind  # a listed Yes or No
        is_numbered_a_step = marker and re.match(r"(?i)(\d+\.\s+)?step ?\d", text.lstrip())
        kind = Kind.STEP if is_numbered_a_step and kind in (Kind.SENTENCE, Kind.OTHER, Kind.NAME) else kind
        is_in_comment = (is_in_comment or words.startswith("/*")) and "*/" not in line.text
        indent = len(text[: len(text) - len(text.lstrip())].expandtabs(4))
        yield Entry(number, line, kind, words, indent, bool(marker))


@lru_cache(maxsize=1024)  # lines are sorted again once the broken ones are joined
def _kind(words: str) -> Kind:
    if not words or COMMENT.match(words):
        return Kind.COMMENT if words else Kind.BLANK
    bare = re.sub(r"\s(//|#).*", "", QUOTED.sub('""', words))
    if ARROWS.match(bare):
        return Kind.ARROWS
    if PLAN.match(bare) and not is_a_paragraph(bare):
        return Kind.SENTENCE
    if PROSE.match(bare) or TASK.match(bare):
        return Kind.PROSE
    if LABEL.match(bare):
        return Kind.LABEL
    first, *others = re.findall(r"[\w'’]+", bare) or [""]
    is_sentence = len(others) + 1 >= SENTENCE_WORDS and bare.endswith(tuple(".:?!"))
    is_code = bool(CODE.match(bare) or DEFINITION.match(bare) or START.match(bare) or END.match(bare))
    is_loose = is_sentence and (bare.endswith(".") or is_a_paragraph(bare)) and not first.isupper()
    is_code &= not bare.lower().startswith("pseudocode")
    if is_code and not (is_loose and BLOCK_WORD.match(bare) and "=" not in bare):
        return Kind.CODE
    is_an_order = first.lower() in s.VERBS and (len(others) < PARAGRAPH_WORDS or bare.startswith(f"{first}:"))
    if is_a_paragraph(bare) and not first.isupper() and not is_an_order:
        return Kind.SENTENCE
    if first.lower() in s.VERBS and others or is_code:
        return Kind.STEP
    if is_sentence:
        return Kind.SENTENCE
    has_capitals = first.istitle() and all(not word[0].islower() or len(word) < 4 for word in others)
    is_a_name = has_capitals and any(word[0].isupper() for word in others) and not re.search(r'["=({]', bare)
    return Kind.NAME if is_a_name else Kind.OTHER


def is_a_paragraph(words: str) -> bool:
    bare = QUOTED.sub('""', words)
    count = len(bare.split())
    return count >= PARAGRAPH_WORDS * 1.5 or (
        count >= PARAGRAPH_WORDS * 0.6 and bool(re.search(r"[a-z)][.?!] [A-Z]", bare))
    )
