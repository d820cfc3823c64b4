"""Finds a document's headings, and what each says is under it."""

import re
from itertools import pairwise

from flowdeck.intake.document import Line
from flowdeck.languages.finding.kinds import (
    DEFINITION,
    QUOTED,
    SIGNATURE,
    START,
    Entry,
    Kind,
    Topic,
    pattern,
    sorted_by_kind,
)
from flowdeck.languages.finding.numbering import numbered_steps, with_exercises
from flowdeck.languages.finding.prominence import (
    LONGEST_HEADING,
    with_ruled_titles,
    with_styles_as_meant,
    with_subheadings,
)
from flowdeck.languages.pseudocode.spellings import VERBS

FEWEST_IN_A_PLAN = 4  # steps
LONGEST_TITLE, SAMPLE_OF_CODE = 4, 20  # lines

TOPICS = {
    Topic.PSEUDOCODE: r"(?!end\b).*\b(p?s[eu]{1,3}de?o)[-\ ]?codes?\b.* | ps[eu]{2}do",
    Topic.ALGORITHM: r"(the\ |my\ )?al\w{3,6}[ht]ms?(\ (for|to)\ .*|\ design|\ steps)?",
    Topic.CHART: r"""([\w'’-]+\ ){0,4}(flow[-\ ]?charts?|diagrams?|(hierarchy|structure)\ chart|flow(?=\ of))
            (\ (for|of)\b.*|\ ?[-–:(].*|\ \d+)?
        | shortened\ labels\ in\ full.* | declarations\ that\ the\ charts\ use""",
    Topic.SOURCE: r"""((python|sou?rc\w*|program|java|c\+\+|my|the|final|actual)\ ){0,2}(code|coding|implementation)
        (\ (for|in)\b.*)? | python(\ program|\ version|\ script)?""",
    Topic.ASIDE: r"""(sample|example|expected|program|test)\ (outputs?|runs?|results?) | trace\ table | aim
        | (\w+\ )?notes?
        | test(ing|s|\ (plan|data|cases?|table)) | desk\ check(ing)? | reflection | explanation | conclusion
        | references | works\ cited | summary | instructions | introduction | ([\w-]+\ )?overview | requirements
        | storyboard.* | (problem\ |program\ )?(description|analysis) | (problem|program)\ statement
        | ipo(\ chart|\ table)? | assumptions | data\ dictionary
        | evaluation(\ of\ .*)? | (dis)?advantages(\W.{0,30})? | recommendations?
        | (\w+\ ){0,3}(run\ ?time|complexity|big\ o(\(n\))?)(\ and\ memory)?\ analysis
        | objectives? | screen\ ?shots?\b.* | (code\ )?execution | git(hub)?(\ (repo\w*|link)\b.*)?""",
}
TOPIC_PATTERNS = {topic: pattern(text) for topic, text in TOPICS.items()}
LONG_TITLE = pattern(r"([\w-]+\ ){0,3}pseudo-?code\ ?[-–—:]\ |([\w-]+\ ){1,5}[-–—]\ pseudo-?code\ (to|for)\b")
ANSWER = pattern(r"(my\ |model\ |sample\ )?(solution|answer)\ ?:")
IMPORT = pattern(r"\#\ ?include\ ?[<\"] | package\ [\w.]+; | import\ java\S+; | using\ system;")
STYLED_ASIDE = pattern(r"results?|examples?|problem|(run\ time|runtime|complexity|time\ complexity).*")
# `Display Basket` and `End Screen` read as code, but not in a heading's style.
LIKE_CODE = pattern(
    r"""(?!if|else|while|until|for|return|start|begin|stop)
        (?!end\ (if|while|for|loop|case|do|main|prog|func|proc|module|sub|class))
        (end\ \w+ | [a-z]+\ ((?-i:[A-Z][a-z]+)|[a-z]+s))"""
)
FIELD = pattern(r"(purpose|description|inputs?|outputs?|parameters?|returns?|(time|space)\ complexity)\ ?:")
SAMPLE_OUTPUT = pattern(r"(outputs?|results?)(\ of\ (the\ )?(code|program)\b.*)?\ ?[-:]?")
NUMBERS = {
    word: number
    for words in ("one two three four five six seven eight nine", "i ii iii iv v vi vii viii ix", "a b c d e f g h")
    for number, word in enumerate(words.split(), 1)
}
ORDINALS = "first second third fourth fifth sixth".split()
PART = pattern(
    rf"""\b(?:(?P<ordinal>{"|".join(ORDINALS)})\ part\b(?!\ of)
      | (?P<label>part|question|problem|task|exercise|program|activity|q|algorithm(?=\ no\b|-\d|\ \d+$)
           |(?:example|scenario)(?=\ \d+:\ .{{20}}))
        (?:[ -]?(?:\#|no\.?|:(?=\ ?\d+$))?\ ?(?P<figure>\d\d?)|\ (?P<word>{"|".join(NUMBERS)}))\b
        (?!\.\d|\ ?(?:[-–,&]|and|to)\ ?(?:part\ )?\d|\ ?[=←\[]|\())"""
)


def entries(lines: list[Line], is_plain: bool = True) -> list[Entry]:
    found = with_styles_as_meant(with_ruled_titles(_with_signatures(list(sorted_by_kind(lines)))))
    steps = numbered_steps(found)
    margin = min((entry.indent for entry in found if entry.kind is Kind.CODE), default=0)
    remarks = _remarks_in_blocks(found, margin)
    found = [
        entry if entry.number in remarks else _as_heading(entry, margin, before, after)
        for before, entry, after in zip([None, *found], found, found[1:] + found[-1:], strict=False)
    ]
    if any(entry.is_listed for entry in found):
        found = with_exercises(found)
    if any(entry.kind is Kind.HEADING for entry in found):
        found = _with_outer_topics(_with_asides_ended(_with_specifications(found)))
    found = _with_source_code(_with_sample_output(found))
    return [steps.get(entry.number, entry) for entry in with_subheadings(_with_titles(found), is_plain)]


def uncommented(found: list[Entry]) -> list[Entry]:
    """Of a plan that is written wholly in comments. Otherwise nothing."""
    if any(entry.is_step for entry in found) or not any(entry.kind is Kind.COMMENT for entry in found):
        return []
    marks = re.compile(r"^(\s*)(//+|#+|/\*+|\*+/?)|\*/\s*$")
    plan = entries([entry.line._replace(text=marks.sub(r"\1", entry.line.text)) for entry in found])
    return plan if sum(entry.is_step for entry in plan) >= FEWEST_IN_A_PLAN else []


def _with_signatures(found: list[Entry]) -> list[Entry]:
    """`area(width, height)` over a Begin is no call."""
    marked = list(found)
    for entry, after in pairwise(found):
        is_over_a_start = ")" in entry.words and START.match(after.words)
        if is_over_a_start and SIGNATURE.fullmatch(entry.words) and not DEFINITION.match(entry.words):
            words = f"Function {entry.words}"
            line = entry.line._replace(text=" " * entry.indent + words)
            marked[entry.number - 1] = entry._replace(line=line, kind=Kind.CODE, words=words)
    return marked


def _remarks_in_blocks(found: list[Entry], margin: int) -> set[int]:
    """A sentence between two steps of a block heads nothing, whatever it mentions."""
    worded = [entry for entry in found if entry.words and entry.kind is not Kind.COMMENT]
    return {
        entry.number
        for before, entry, after in zip(worded, worded[1:], worded[2:], strict=False)
        if before.is_step and after.is_step and margin < after.indent <= entry.indent and margin < before.indent
        if entry.kind in (Kind.SENTENCE, Kind.PROSE) or (before.opens_a_block and before.indent < entry.indent)
        if not (entry.line.is_heading or PART.match(entry.words))
    }


def _with_titles(found: list[Entry]) -> list[Entry]:
    """A few lines with no step, set apart above a routine, are about it if the first is a name or names it."""
    titles: set[int] = set()
    for position, routine in enumerate(found):
        if routine.kind is not Kind.CODE or not DEFINITION.match(routine.words):
            continue
        above = found[max(0, position - 2 * LONGEST_TITLE) : position]
        while above and above[-1].kind in (Kind.BLANK, Kind.COMMENT):
            above.pop()
        title: list[Entry] = []
        while above and above[-1].kind in (Kind.OTHER, Kind.NAME, Kind.LABEL):
            title.insert(0, above.pop())
        is_set_apart = not above or above[-1].kind in (Kind.BLANK, Kind.HEADING)
        if title and is_set_apart and _is_a_title(title, routine):
            titles.update(entry.number for entry in title)
    return [entry._replace(kind=Kind.TITLE) if entry.number in titles else entry for entry in found]


def _is_a_title(lines: list[Entry], routine: Entry) -> bool:
    first = lines[0]
    if len(lines) > LONGEST_TITLE or first.indent > routine.indent or not first.words[0].isupper():
        return False
    if any(re.search(r'(?i)[=←"“{}]|<-|^(begin|start|main|class|global|public|private)\b', own.words) for own in lines):
        return False
    names_it = re.search(rf"(?i)\b{re.escape(first.words.replace(' ', ''))}\b", routine.words)
    is_about_it = re.match(r"(?i)(\w+ ){0,3}(algorithm|function|procedure|routine)s?( \d+)?(:|$)", first.words)
    return bool(names_it or is_about_it or (first.kind is Kind.NAME and not first.words.isupper()))


def _with_specifications(found: list[Entry]) -> list[Entry]:
    """What stands over the heading Pseudocode, with a purpose, inputs and outputs but no logic, is about it."""
    about: set[int] = set()
    above: list[Entry] = []
    for entry in found:
        if entry.topic is Topic.PSEUDOCODE and any(FIELD.match(own.words) for own in above):
            has_logic = any(own.opens_a_block or "=" in own.words for own in above)
            about.update(own.number for own in above if own.words and not has_logic)
        if entry.kind is Kind.HEADING or (entry.kind is Kind.CODE and entry.words.lower().startswith("end")):
            above = []
        else:
            above.append(entry)
    return [entry._replace(kind=Kind.LABEL) if entry.number in about else entry for entry in found]


def _with_asides_ended(found: list[Entry]) -> list[Entry]:
    """Under a heading such as INSTRUCTIONS, the next word in capitals after a gap is a heading too."""
    marked, is_aside = list(found), False
    for before, entry in pairwise([*found[:1], *found]):
        if is_aside and entry.kind is Kind.OTHER and re.fullmatch("[A-Z]+:?", entry.words) and not before.words:
            marked[entry.number - 1] = entry = entry._replace(kind=Kind.HEADING)
        is_aside = entry.topic is Topic.ASIDE and entry.words.isupper() if entry.kind is Kind.HEADING else is_aside
    return marked


def _with_sample_output(found: list[Entry]) -> list[Entry]:
    """`Output:` heads a sample run, unless `Input:` heads steps too, or a block hangs from it."""
    if any(re.fullmatch(r"(?i)inputs?\W*|process(ing)?\W*", entry.words) for entry in found):
        return found
    worded = [entry for entry in found if entry.words]
    heads = {
        entry.number
        for before, entry, after in zip(worded, worded[1:], [*worded[2:], *worded[-1:]], strict=False)
        if SAMPLE_OUTPUT.fullmatch(entry.words) and after.indent <= entry.indent <= before.indent
    }
    return [own._replace(kind=Kind.HEADING, topic=Topic.ASIDE) if own.number in heads else own for own in found]


def _with_source_code(found: list[Entry]) -> list[Entry]:
    """Java or C that follows the steps needs no heading: it starts with its imports, and goes on with semicolons."""
    worded = [entry for entry in found if entry.words]
    first = next((position for position, entry in enumerate(worded) if IMPORT.match(entry.words)), 0)
    after = [entry for entry in worded[first:] if entry.kind is not Kind.COMMENT][:SAMPLE_OF_CODE]
    is_code = sum(entry.words.endswith(tuple(";{}")) for entry in after) > len(after) / 2
    if not is_code or sum(entry.is_step for entry in worded[:first]) < FEWEST_IN_A_PLAN:
        return found
    return [own._replace(kind=Kind.HEADING, topic=Topic.SOURCE) if own is worded[first] else own for own in found]


def _with_outer_topics(found: list[Entry]) -> list[Entry]:
    """Parts may be the subheadings: Pseudocode, Part 1, Part 2, and then Source code, Part 1, Part 2."""
    result, outer, above, last = [], Topic.UNKNOWN, Topic.UNKNOWN, 0
    for entry in found:
        if entry.kind is Kind.HEADING and entry.part:
            if entry.part[1] < last or (not last and above is Topic.PSEUDOCODE):
                outer = above
            last = entry.part[1]
            entry = entry._replace(topic=outer) if entry.topic is Topic.UNKNOWN else entry
        if entry.is_step or entry.part or entry.topic is not Topic.UNKNOWN:
            above = Topic.UNKNOWN if entry.part else entry.topic
        result.append(entry)
    return result


def _as_heading(entry: Entry, margin: int, before: Entry | None, after: Entry) -> Entry:
    """A heading has a heading's style, or else a heading's words and no place in a block."""
    words = entry.words.strip("=-–—*_#/:.' ")
    if entry.kind is Kind.COMMENT:
        return entry._replace(part=_part(words) if PART.match(words) and entry.indent <= margin else None)
    is_in_a_block = entry.indent > margin and before is not None and before.kind is Kind.CODE
    is_styled = entry.line.is_heading
    if entry.indent <= margin and not (entry.line.is_fenced or entry.is_listed):
        if LONG_TITLE.match(words) and not PART.search(words) and words.split()[0].lower() not in VERBS:
            return entry._replace(kind=Kind.HEADING, topic=Topic.PSEUDOCODE)
        is_styled |= bool(ANSWER.fullmatch(entry.words))
    has_a_body = entry.opens_a_block and after.is_step and not DEFINITION.match(after.words)
    is_code = entry.kind is Kind.CODE and (has_a_body or not (is_styled and LIKE_CODE.fullmatch(entry.words)))
    if entry.kind is Kind.BLANK or is_code or (is_in_a_block and not is_styled):
        return entry
    is_short = len(words) <= LONGEST_HEADING and (not QUOTED.search(words) or words.lower().startswith("ps"))
    names_pseudocode = words.istitle() and words.endswith(" Pseudocode")  # though it may start with a verb
    is_a_title = is_styled or (is_short and (entry.kind is not Kind.STEP or names_pseudocode))
    is_a_phrase = is_a_title and (is_styled or not entry.words.endswith(".") or entry.kind is not Kind.SENTENCE)
    is_a_mention = entry.is_listed and not is_styled and not TOPIC_PATTERNS[Topic.PSEUDOCODE].fullmatch(words)
    part = _part(words) if (is_a_phrase and not is_a_mention) or PART.match(words) else None
    about = PART.sub("", words).strip("-–—:.() ") if part else words
    topic = next((topic for topic, own in TOPIC_PATTERNS.items() if is_a_title and own.fullmatch(about)), None)
    topic = topic or (Topic.ASIDE if is_styled and STYLED_ASIDE.fullmatch(about) else None)
    topic = None if part and topic is Topic.SOURCE and len(about.split()) > 3 else topic  # it is the task's title
    if is_styled or part or topic:
        return entry._replace(kind=Kind.HEADING, topic=topic or Topic.UNKNOWN, part=part)
    return entry


def _part(words: str) -> tuple[str, int] | None:
    """In `Program 1, Part 2` it is the part that counts."""
    found = sorted(PART.finditer(words), key=lambda own: (own["label"] or "part").lower() != "part")
    if not found:
        return None
    label, figure, word, ordinal = found[0].group("label", "figure", "word", "ordinal")
    if ordinal:
        return "part", ORDINALS.index(ordinal.lower()) + 1
    if word in ("a", "i") and re.match(r" \w", words[found[0].end() :]):  # Program a robot
        return None
    label = "question" if label.lower() == "q" else label
    return label.lower(), int(figure) if figure else NUMBERS[word.lower()]
