"""Turns the words in a drawing into lines of pseudocode. It is the pseudocode reader that says what is code."""

import re
from difflib import get_close_matches
from functools import lru_cache
from itertools import pairwise

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.errors import FlowdeckError, Place
from flowdeck.drawings import borrowed_code
from flowdeck.flowchart.flow import LONGEST_OTHER_LABEL
from flowdeck.flowchart.labels import QUOTED, RUNS_ON, masked, unwrap
from flowdeck.intake.drawing import Outline, Shape
from flowdeck.languages.pseudocode import lines, parts, spellings
from flowdeck.languages.pseudocode.cursor import Surroundings
from flowdeck.languages.pseudocode.frames.forms import FORMS
from flowdeck.languages.pseudocode.labels import LabelParser
from flowdeck.languages.pseudocode.scanner import TokenKind, scan_label

YES, NO = "Yes", "No"
YESES = """yes y true ture t then si sí sì sim oui ja ya iya benar evet tak ano da verdadero verdadeiro vrai vero wahr v
    да т так 是 예 はい ใช่ نعم đúng ✓ ✔
    dung doğru verdad có จริง bəli hə ha prawda истина верно sant kyllä igen ναι כן بله हाँ 真 참"""
NOES = """no n false flase fasle falese f else otherwise não nâo nao non nein nee nej tidak salah hayır hayir nie ne
    falso faux falsch sai нет ні 否 아니오 いいえ ไม่ ไม่ใช่ لا ✗ ✘
    không yanlış เท็จ xeyr yox yo'q fałsz ложь неверно falskt ei nem όχι לא خیر नहीं 假 거짓 아니요"""
ANSWERS = dict.fromkeys(YESES.split(), YES) | dict.fromkeys(NOES.split(), NO)
ROUND_AN_ANSWER = re.compile(r"""^\W*(?:if\b)?\W*(?=\w\w)|^[\s.(\["“']+|(?<=\w)[\s.!:?)\]"”']+$""")  # `++n` is no N
STARTS = "start|begin|inicio|início|inizio|d[eé]but|mulai|anfang|başla|начало|початок|开始|開始|시작|bắt đầu"
STARTS += "|старт|เริ่มต้น|เริ่ม|başlangıç|başlanğıc|boshlash|początek|začátek|شروع|بداية|はじめ|スタート"
STARTS += "|bat dau|basla|comienzo|inici|početak|αρχή|התחלה"
ENDS = "end|stop|finish(?:ed)?|exit|halt|terminate|quit|done|fin|final|finalizar|terminar|fim|fine|selesai|ende|bitir"
ENDS += "|son|koniec|konec|einde|slut|конец|кінець|结束|結束|終了|끝|종료|kết thúc"
ENDS += "|стоп|สิ้นสุด|จบ|bitiş|tamom|پایان|نهاية|おわり"
ENDS += "|ket thuc|bitis|kraj|τέλος|סוף"
OF_A_PROGRAM = r"(?:\W+(?:of|the|main|program|programme|algorithm|flowchart|process|here|app|application|game))*\W*"
START = re.compile(rf"\W*(?:program\W+)?(?:{STARTS}|main)s?{OF_A_PROGRAM}", re.IGNORECASE)
END = re.compile(rf"\W*(?:program\W+|the\W+)?(?:{ENDS})s?{OF_A_PROGRAM}", re.IGNORECASE)
GAME_OVER = re.compile(r"game ?over\W*", re.IGNORECASE)
STARTING = re.compile(rf"(?:{STARTS})\b[\s:]*(?:of )?", re.IGNORECASE)
ENDING = re.compile(rf"(?:{ENDS}|return|retourner?|retornar?|game ?over)\b", re.IGNORECASE)
OF_THE_FORM = re.compile(f"{STARTS}|{ENDS}|if|is|then|check|switch|case|default|else|other(?:wise)?")
BEFORE_A_TEST = re.compile(
    r"(?:(?:else ?if|elif|(?:check|test)(?!\()|if|whether|is|are|does|while|do|until|пока|поки)\b[\s:]*)+",
    re.IGNORECASE,
)
AFTER_A_TEST = re.compile(r"(?:[\s?:]|\bthen\b|\bdo\b)+$", re.IGNORECASE)
ASKS_AND_READS = re.compile(
    r"(?:prompt|ask)(?: (?:the )?user)?(?: for)?(?:(?: and| ?[&/]) ?(?:read|get|input))? (?P<names>[\w\[\], ]+)"
    r"|(?:prompt|ask|display|print|output) (?P<prompt>[\"“].*[\"”]),? (?:and|then) (?:read|get|input) (?P<into>.+)",
    re.IGNORECASE,
)
STORES_AN_ANSWER = re.compile(r'^(\w+) ?= ?(["“][^"”]*\? ?["”])$')  # `age = "How old?"`
TIMES = re.compile(r"(?<=[\w)\]]) x (?=[\w(])")
CARRIES_ON = frozenset(", + - * / ( [ & = ← < > <= >= == != and or not mod ^ to".split())
IS_A_JUMP = re.compile(r"(?i)(go|jump|loop|repeat|return|back|end|exit|leave|break|continue|skip|stop)\b")
INPUT_OR_OUTPUT = re.compile(
    r"(?i)(display|print|output|input|prompt|ask)\b(?!(\[\w*\])? *([=←<>!]|is\b|valid|correct))"
)
ROUTINE_WORD = re.compile(r"(?i)(module|function|procedure|sub|def|public|private|protected)\b")
ASKING = re.compile(r"[?<>=≤≥≠]")
TESTING = ("<", "<=", ">", ">=", "==", "!=", "AND", "OR")
HERE = Place("", 1)
ALIKE = 0.8  # of their letters
MOST_KEPT = 8192  # labels; each is asked about several times


def answer_of(words: str) -> str:
    """Yes, No, or nothing for any other words."""
    return ANSWERS.get(ROUND_AN_ANSWER.sub("", words.casefold()), "")


def content_of(text: str) -> set[str]:
    """Its words, but for those that a symbol's shape and place say as well."""
    found = [] if START.fullmatch(text) or is_an_end(text) else re.findall(r"\w+", text.casefold())
    return {word for word in found if not OF_THE_FORM.fullmatch(word)}


def after_an_answer(label: str) -> str:
    """What it says besides a Yes or a No that it may begin with."""
    first, *rest = re.split(r"[\s,:;/(]+", label, maxsplit=1)
    return "".join(rest).removesuffix(")") if answer_of(first) and len(first) > 1 else label


@lru_cache(MOST_KEPT)
def parsed(text: str, has_files: bool = False) -> lines.Parsed | None:
    """As a line of pseudocode, which may be one that heads a block."""
    tokens = scan_label(text)
    surroundings = Surroundings(has_files, has_arrows="←" in text or "<-" in text)
    return lines.parse(tokens, HERE, surroundings) if tokens else None


def meaning_of(text: str, has_files: bool = False) -> t.Block:
    """Nothing, unless it is a step, in code or in English."""
    found = parsed(text, has_files)
    return found.part.statements if found and isinstance(found.part, parts.SimpleSteps) else ()


def is_code(text: str) -> bool:
    found, meaning = parsed(text), meaning_of(text)
    return bool(found and meaning and not found.problem and not isinstance(meaning[0], t.EnglishStep))


def as_a_step(text: str) -> str:
    """English that could open, close or leave a block goes in brackets, where it is only a step."""
    first = scan_label(text)[:1]
    has_a_block_word = not first or (
        first[0].key in FORMS and first[0].key not in (*spellings.VERBS, *spellings.START_WORDS)
    )
    is_plain = meaning_of(text) and text[0] not in "#/.'*-" and not has_a_block_word and not IS_A_JUMP.match(text)
    return _with_div(text) if is_code(text) else text if is_plain else f"({text})"


def joined(label: tuple[str, ...] | list[str]) -> str:
    return " ".join(unwrap(label))


@lru_cache(MOST_KEPT)
def _statements(label: tuple[str, ...]) -> tuple[str, ...]:
    """A line break may wrap one statement, or part two."""
    found: list[str] = []
    for line in label:
        if found and (len(found[-1]) > LONGEST_OTHER_LABEL or not _begins_another(found[-1], line)):
            found[-1] = joined([found[-1], line])
        else:
            found.append(line)
    return tuple(part for text in found for part in _parted(text))


def statements_of(shape: Shape) -> list[str]:
    return [_made_exact(text, shape.outline) for text in _statements(shape.lines)]


def begins_with_code(shape: Shape) -> bool:
    return any(map(is_code, statements_of(shape)[:1]))


def _begins_another(before: str, line: str) -> bool:
    tokens, following = scan_label(before), scan_label(line)
    if not tokens or not following or before.endswith(RUNS_ON):
        return False
    is_open = any(token.kind is TokenKind.SIGN and token.text in "\"“'" for token in tokens)
    if is_open or tokens[-1].key in CARRIES_ON and not before.endswith(("++", "--")) or following[0].key in CARRIES_ON:
        return False
    if before.endswith(";") or borrowed_code.BEGINNING.match(line):
        return True
    if (tokens[-1].key, following[0].key) == ("user", "input"):
        return False
    has_a_verb = following[0].key in spellings.VERBS or following[0].key in spellings.DECLARE_WORDS
    is_a_keyword = has_a_verb and len(tokens) > 1 and len(following) > 1 and following[1].key not in CARRIES_ON - {"("}
    if is_code(f"{before} {line}") and not (is_a_keyword and is_code(before) and is_code(line)):
        return False
    is_a_formula = any(token.key in ("=", "←", "+=", "-=") for token in following[1:5])
    if is_code(borrowed_code.as_pseudocode(before)):
        return is_code(line) or is_a_formula or (has_a_verb and line[0].isupper())
    return len(tokens) > 1 and (is_a_formula and is_code(line) or is_a_keyword and line[0].isupper())


def _parted(text: str) -> list[str]:
    """At each semicolon outside quotes."""
    bare = masked(text.replace("“", '"').replace("”", '"'))
    cuts = [-1, *(found.start() for found in re.finditer(";", bare)), len(text)]
    found = [part for start, end in pairwise(cuts) if (part := text[start + 1 : end].strip())]
    return found if found and all(is_code(borrowed_code.as_pseudocode(own)) for own in found) else [text]


def _made_exact(text: str, outline: Outline) -> str:
    """The shape may say what the words leave out."""
    if outline in (Outline.PARALLELOGRAM, Outline.PRINTOUT):
        text = re.sub(r"(?i)^(print|display) ?=(?!=) ?", r"\1 ", text)
    if outline in (Outline.PARALLELOGRAM, Outline.KEYBOARD):
        text = STORES_AN_ANSWER.sub(r"Input \2, \1", text)
    if code := next(filter(is_code, (borrowed_code.as_pseudocode(text), text)), None):
        return _with_div(code)
    choices = [TIMES.sub(" * ", text)] if "=" in text and not QUOTED.search(text) else []
    if found := ASKS_AND_READS.fullmatch(text):
        choices.append(f"Input {found['names']}" if found["names"] else f"Input {found['prompt']}, {found['into']}")
    if outline is Outline.KEYBOARD:
        choices.append(f"Input {text}")
    if outline is Outline.PRINTOUT or (outline is Outline.PARALLELOGRAM and text[0] in '"“'):
        is_a_list = "," in text and not QUOTED.search(text) and "“" not in text  # Display would run numbers together
        choices.append(f"{'Print' if is_a_list else 'Display'} {text}")
    return next(filter(is_code, choices), text)


def _with_div(code: str) -> str:
    """A symbol has no comments, so its `//` divides. In a line of pseudocode it might not."""
    for token in reversed(scan_label(code) if "//" in code else ()):
        if token.text == "//" and token.kind is TokenKind.SIGN:
            code = f"{code[: token.column].rstrip()} DIV {code[token.end :].lstrip()}"
    return code


@lru_cache(MOST_KEPT)
def test_of(text: str) -> t.Expr | None:
    """Nothing, unless it is a condition in code."""
    try:
        test = LabelParser("", [text]).test(text, HERE)
    except FlowdeckError:
        return None
    return None if isinstance(test, t.EnglishTest) else test


def condition_of(words: str) -> str:
    """`Is n > 0?` and `while n > 0:` both ask `n > 0`."""
    words = AFTER_A_TEST.sub("", words) or words
    words = words if QUOTED.search(words) else re.sub(r"([<>=!]) =", r"\1=", words)
    bare = words[found.end() :] if (found := BEFORE_A_TEST.match(words)) else words
    choices = (bare, words) if bare.startswith("(") else (words, bare)  # `is` may be a variable, but `if(x)` is no call
    if code := next(filter(test_of, choices), None):
        return _with_div(code)
    return re.sub(r"(?i)^(?:else ?if|if|while)\s+(?=\S)", "", words)


def comparison_in(text: str) -> str:
    """Its operator, if it is a test that can only be true or false."""
    test = test_of(condition_of(text))
    return test.operator if isinstance(test, t.Binary) and test.operator in TESTING else ""


def compares(text: str) -> bool:
    """Plainly, since `=` may store a value."""
    return comparison_in(text) not in ("", "==")


def is_plainly_a_step(shape: Shape) -> bool:
    """And no question, as `n = 0` might be."""
    texts = statements_of(shape)
    if any("?" in QUOTED.sub("", text) for text in texts):
        return False
    if test := test_of(condition_of(joined(shape.lines))):
        is_a_formula = isinstance(test, t.Binary) and test.operator == "==" and isinstance(test.right, t.Binary)
        return is_a_formula and is_code(texts[0])
    return all(map(is_code, texts)) or bool(INPUT_OR_OUTPUT.match(texts[0]))


def states_a_step(text: str) -> bool:
    """In code that could be no remark or caption, as `Show results` might."""
    return is_code(text) and bool(re.search(r"[=←\"“]|<-|\+\+|--", text))


def is_an_end(text: str) -> bool:
    return bool(END.fullmatch(text) or GAME_OVER.fullmatch(text))


def is_like_start(text: str) -> bool:
    """Misspelt, as `strat` is."""
    return bool(get_close_matches(text.casefold(), STARTS.split("|"), n=1, cutoff=ALIKE))


def has_a_start_line(shape: Shape) -> bool:
    """Above its other words."""
    return any(map(START.fullmatch, shape.lines[:1]))


def steps_after_start(shape: Shape) -> list[str]:
    """In the same symbol, as in `Start: total = 0`."""
    first = STARTING.sub("", shape.lines[0], count=1).lstrip(",;") if shape.lines else ""
    found = statements_of(shape._replace(lines=tuple(filter(None, (first.strip(), *shape.lines[1:])))))
    has_io = any(map(START.fullmatch, shape.lines)) and any(map(INPUT_OR_OUTPUT.match, found))
    return found if has_io or any(map(states_a_step, found)) else []


@lru_cache(MOST_KEPT)
def heading_of(words: str) -> tuple[str, t.Routine] | None:
    """Of a symbol that begins a chart: `Module greet(name)`, `Start greet(name)`, or only `greet`."""
    text = words[found.end() :] if (found := STARTING.match(words)) else words
    name, bracket, parameters = text.partition("(")  # a C++ pointer shares its argument, as a reference does
    text = re.sub(r" ?[*&]+ ?", " ", name) + bracket + re.sub(r"(?<=\w) ?\*[*& ]*(?=\w+[,)\[])", " &", parameters)
    for heading in (text, f"Function {text}"):
        try:
            routine = LabelParser("", [heading]).heading(heading, HERE)
        except FlowdeckError:
            continue
        if "(" not in heading or heading.partition("(")[0].strip() != routine.name:
            return (heading if "(" in heading else f"{heading}()", routine) if " " in heading else None
    return None
