"""The other ways in which people write our words and signs. Everything here is in small letters."""

import re
from enum import Enum

from flowdeck.languages.pseudocode.wording import STRENGTH

OPERATORS = {operator.lower(): operator for operator in STRENGTH}
ARROW = "←"
RULE = re.compile(r"[-=]{4,}")

# Signs that the textbook notation has always taken, and what the parser calls them.
OUR_SIGNS = {"≤": "<=", "≥": ">=", "≠": "!=", "<>": "!=", "×": "*", "÷": "/", "%": "mod"}
OTHER_SIGNS = {
    **dict.fromkeys((":=", "⟵", "⇐", "⬅", "🡐", "🡠", "🡨", "\uf0df", "\uf0ac"), ARROW),  # the last two are Word's
    **dict.fromkeys(("=<", "< ="), "<="),
    **dict.fromkeys(("=>", "> ="), ">="),
    "><": "!=",
    "⩽": "<=",
    "⩾": ">=",
    "=/=": "!=",
    "!==": "!=",
    "===": "==",
    "&&": "and",
    "||": "or",
    "!": "not",
    "**": "^",
    **dict.fromkeys("∗⋅", "*"),
    "::": ".",
    "...": "..",
    **dict.fromkeys(("->", "-->", "—>", "–>", "⇒", "\uf0e0"), "→"),
}
UPDATING_SIGNS = {"+=": "+", "-=": "-", "*=": "*", "/=": "/", "%=": "MOD"}

_COMPARING_WORDS = {
    "==": "equals, equal to, equals to, equal, the same as, eq, =, ==",
    "!=": "not equal to, not equal, not equals, does not equal, not the same as, ne, not =, not ==, !=",
    ">": "greater than, more than, larger than, bigger than, higher than, above, over, exceeds, gt, >",
    "<": "less than, smaller than, lower than, fewer than, below, under, lt, <",
    ">=": "at least, not less than, no less than, not <, ge, >=",
    "<=": "at most, not greater than, not more than, no more than, not >, le, <=",
}
for _sign, _words in ((">=", "greater more larger higher"), ("<=", "less smaller lower")):
    for _form in "X than or equal to, X than or equal, X or equal to, X or equal than, equal to or X than".split(", "):
        _COMPARING_WORDS[_sign] += "".join(f", {_form.replace('X', word)}" for word in _words.split())
COMPARING_WORDS: dict[tuple[str, ...], str] = {}
for _sign, _spellings in _COMPARING_WORDS.items():
    for _spelling in _spellings.split(", "):
        COMPARING_WORDS[("is", *_spelling.split())] = _sign
        if _spelling[0].isalpha():
            COMPARING_WORDS[tuple(_spelling.split())] = _sign

STARTS_COMPARING = {words[0] for words in COMPARING_WORDS} | {"in", "between"}

OR_BEYOND = {  # as in `is 90 or more`
    **dict.fromkeys(("more", "above", "higher", "greater", "over", "older"), ">="),
    **dict.fromkeys(("less", "below", "lower", "fewer", "under", "younger"), "<="),
}
ARITHMETIC_WORDS = {
    ("plus",): "+",
    ("minus",): "-",
    ("x",): "*",
    ("times",): "*",
    ("·",): "*",  # which a name may have inside it
    ("\\",): "DIV",
    ("multiplied", "by"): "*",
    ("divided", "by"): "/",
    ("modulo",): "MOD",
    ("modulus",): "MOD",
}

CURRENCIES = ("$", "£", "€")
FUNCTION_BRACKETS = {"⌊": ("⌋", "floor"), "⌈": ("⌉", "ceil"), "|": ("|", "abs")}
FRACTIONS = {"½": 0.5, "¼": 0.25, "¾": 0.75}
POWERS = {"²": 2, "³": 3, "squared": 2, "cubed": 3}
WORDED_FUNCTIONS = {
    ("√",): "sqrt",
    ("square", "root", "of"): "sqrt",
    ("absolute", "value", "of"): "abs",
    ("length", "of"): "length",
}
CONVERSIONS = {"integer": "toInteger", "int": "toInteger", "real": "toReal", "float": "toReal", "string": "toString"}
CASTS = CONVERSIONS | {"double": "toReal"}
KINDS_OF_NUMBER = {"even": "==", "odd": "!=", "positive": ">", "negative": "<"}  # it, or its remainder, with 0
RANGE_WORDS = (("between",), ("in", "the", "range"), ("within", "the", "range"))
WORD_VALUES = {"true": True, "false": False, "nothing": None, "newline": "\n", "tab": "\t"}

DISPLAY_WORDS = tuple("display print output write show say put echo println writeln prompt msgbox".split())
INPUT_WORDS = ("input", "read", "get", "enter", "accept", "obtain", "scan", "readln")
THE_VALUE_OF = tuple((*the, noun, "of") for the in ((), ("the",)) for noun in ("value", "values"))
THE_NUMBER = tuple((*the, noun) for the in ((), ("the",)) for noun in ("values", "number", "numbers", "variables"))
STARTS_A_LEAD_IN = {words[0] for words in THE_VALUE_OF + THE_NUMBER}
NO_VARIABLES = frozenset("of from for and as in into to the each it them again here entered given chosen".split())
TO_THE_SCREEN = re.compile(r"(to|on) (the )?(screen|console|monitor)", re.IGNORECASE)
LIBRARY_DISPLAYS = {  # each with whether it ends the line
    **dict.fromkeys(("system.out.println", "console.log", "console.writeline", "messagebox.show"), True),
    **dict.fromkeys(("system.out.print", "console.write"), False),
}
ASKING_WORDS = frozenset((*INPUT_WORDS, "ask", "prompt", "inputs", "enters"))
SET_WORDS = ("set", "let", "assign", "initialize", "initialise", "calculate", "compute", "update", "reset")
DECLARE_WORDS = ("declare", "constant", "const", "dim", "var", "variable", "variables", "define", "local")
ACCESS_WORDS = ("public", "protected", "private", "abstract")
MODULE_WORDS = ("module", "procedure", "subroutine", "sub", "subprogram", "void")
FUNCTION_WORDS = ("function", "def", "func", "method", "algorithm")
SETS_OUT = ("define", "declare", "create", "initialize", "initialise", "import")  # once, before the work starts
START_WORDS = ("start", "begin")
CATCH_WORDS = ("catch", "except")
STOP_WORDS = ("halt", "quit", "terminate")
STEPPING_WORDS = {"increment": "+", "increase": "+", "decrement": "-", "decrease": "-", "reduce": "-"}
ROUNDING_WORDS = {"up": "ceil", "down": "floor"}
TO_A_WHOLE_NUMBER = re.compile(r"to (an? |(the )?nearest )(whole number|integer)", re.IGNORECASE)
SCALING_WORDS = {"multiply": "*", "divide": "/"}
LIST_COMMANDS = {"append": 2, "insert": 3, "remove": 2}  # AP's, with how many arguments each takes
FILE_COMMANDS = {"delete": "deleteFile", "rename": "renameFile"}
PARENT_WORDS = ("extends", "extend", "inherits", "inherit", ":")
PARAMETER_LABELS = ("parameters", "parameter", "params", "arguments", "args")
ROUTINE_NOUNS = ("function", "method", "procedure", "module", "subroutine", "subprogram", "constructor")
CONNECTIVES = ("then", "and", "but", "now", "next", "first", "finally", "also", "nested")
SYMBOL_WORDS = ("process", "decision")  # the name of a step's symbol, in front of it
# These start a line that heads or divides a block.
BLOCK_WORDS = frozenset("if else elseif elif otherwise while for foreach until repeat loop when".split())
REFERENCE_WORDS = {"ref": True, "byref": True, "var": True, "byval": False, "byvalue": False}
KINDS_OF_LIST = ("stack", "queue", "collection")
EXTREMES = {"max": "largest", "maximum": "largest", "min": "smallest", "minimum": "smallest"}
ENTRY_FUNCTIONS = ("input", "userinput", "read", "prompt", "inputbox")

# For regular expressions about English.
SHOW, ASK = "display|print|output|show|say", "ask|prompt"
START, PROGRAM = "|".join(START_WORDS), "program|programme|algorithm|pseudocode|main"
ROUTINE = "|".join(ROUTINE_NOUNS)

# A step in English is a parallelogram if it starts with one of these, and a title never starts with a verb.
INPUT_OR_OUTPUT_VERBS = frozenset(
    (*DISPLAY_WORDS, *INPUT_WORDS, *"ask tell request receive greet welcome thank announce report inform".split())
) - {"put"}
VERBS = INPUT_OR_OUTPUT_VERBS | {
    *(
        *SET_WORDS,
        *STEPPING_WORDS.keys() - {"reduce"},
        *STOP_WORDS,
        "declare",
        "call",
        "return",
        "stop",
        "exit",
        "break",
        "continue",
    ),
    *"""add subtract multiply divide find work check count store save swap sort go move turn make take put create
    remove open close choose pick draw deal shuffle determine convert generate compare repeat do wait define
    instantiate include invoke notify throw""".split(),
}

# These start a step too, but are as often part of a name or a condition.
VERBS_OR_NOUNS = frozenset(
    """validate verify parse split load append insert delete search perform run use import apply push pop build clear
    change process select execute format round give place record replace roll send track log keep flip play proceed
    skip jump retrieve fetch grab collect gather extract combine concatenate join reverse copy reduce deduct double
    ensure confirm decide allow provide present alert warn mark initiate attach discard ignore reject deny grant
    evaluate identify obtain arrange prepare pour press click reveal hide render flush strip trim encrypt decrypt
    modify edit enable disable switch see try restart pause leave lower raise charge withdraw transfer
    redirect lock""".split()
)
# These tell what someone or something does, and seldom give an order.
OTHER_VERBS = frozenset(
    """want win lose match exist reach contain exceed fail occur end start begin guess answer type hit pass beat
    remain appear fall light bust agree mean need wish land""".split()
)

# "Inferred" stands for a type that is worked out from the values that the variable is given.
TYPE_WORDS = {
    **dict.fromkeys(("int", "long", "short", "integers"), "Integer"),
    **dict.fromkeys(("float", "double", "decimal", "currency", "single", "reals"), "Real"),
    **dict.fromkeys(("char", "str", "text", "date", "strings"), "String"),
    **dict.fromkeys(("bool",), "Boolean"),
    **dict.fromkeys(("num", "number", "numeric", "var", "variable", "variables"), "Inferred"),
    **dict.fromkeys(("array", "vector", "arraylist"), "List"),
    **dict.fromkeys(("map", "hashmap", "dict"), "Dictionary"),
}


class BlockKind(Enum):
    """Each by the textbook's word for it."""

    IF = "If"
    SELECT = "Select"
    WHILE = "While"
    DO = "Do"
    FOR = "For"
    TRY = "Try"
    WITH = "With"
    MODULE = "Module"
    FUNCTION = "Function"
    CLASS = "Class"
    RECORD = "Record"
    PROGRAM = "Start"


LOOPS = (BlockKind.WHILE, BlockKind.FOR, BlockKind.DO)
ROUTINES = (BlockKind.MODULE, BlockKind.FUNCTION)
DEFINITIONS = (*ROUTINES, BlockKind.CLASS, BlockKind.RECORD)

# What the word after End can close. With the textbook's words, the block that the textbook means comes first.
OUR_ENDINGS: dict[str, tuple[BlockKind, ...]] = {
    "if": (BlockKind.IF,),
    "select": (BlockKind.SELECT,),
    "while": (BlockKind.WHILE,),
    "for": (BlockKind.FOR,),
    "try": (BlockKind.TRY,),
    "with": (BlockKind.WITH,),
    "module": ROUTINES,
    "function": ROUTINES[::-1],
    "class": (BlockKind.CLASS,),
    "record": (BlockKind.RECORD,),
}
ENDINGS = OUR_ENDINGS | {
    **dict.fromkeys(("else", "elseif", "ifelse"), (BlockKind.IF,)),
    **dict.fromkeys(("case", "switch", "selection", "casewhere"), (BlockKind.SELECT,)),
    **dict.fromkeys(("loop", "do", "repeat", "until", "dowhile", "dountil", "whileloop", "forloop"), LOOPS),
    **dict.fromkeys(("foreach",), (BlockKind.FOR,)),
    **dict.fromkeys(
        ("procedure", "proc", "subroutine", "sub", "subprogram", "def", "func", "method", "constructor", "define"),
        ROUTINES,
    ),
    **dict.fromkeys((*PROGRAM.split("|"), "mainprogram"), (*ROUTINES, BlockKind.PROGRAM)),
    **dict.fromkeys(("type", "structure", "struct"), (BlockKind.RECORD,)),
}
ENDING_WORDS = {"wend": "while", "swend": "switch", "fi": "if", "od": "do", "done": "do", "next": "for"}
