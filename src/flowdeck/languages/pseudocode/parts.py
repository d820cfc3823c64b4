"""What one piece of pseudocode can be: a step, or a part of a block's frame."""

from enum import Enum
from typing import NamedTuple

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.errors import Place
from flowdeck.languages.pseudocode.scanner import Token
from flowdeck.languages.pseudocode.spellings import BlockKind


class Part(t.Node):
    at: Place


class SimpleSteps(Part):
    statements: t.Block


class Jumping(Part):
    keyword: str  # Exit or Continue
    loop: str  # the word after it, if any


class Opening(Part):
    block: BlockKind
    statement: t.Statement  # with no body yet
    before: t.Block = ()
    after_each_pass: t.Block = ()
    as_step: t.Block = ()  # what the line is if it turns out to have no block
    is_endless: bool = False  # a Do that needs no test at its foot


class Repeating(Part):
    """`Repeat n Times`, which needs a counter that the program doesn't use."""

    times: t.Expr


class Testing(Part):
    """A While or Until. Only the lines round it can tell whether it heads a loop or ends one."""

    test: t.Expr
    is_until: bool
    may_head: bool
    may_end: bool
    as_step: t.Block = ()


class SectionKind(Enum):
    ELSE_IF = "Else If"
    ELSE = "Else"
    CASE = "Case"
    DEFAULT = "Default"
    CATCH = "Catch"
    SUCCESS = "On Success"
    FINALLY = "Finally"


class Choice(t.Node):
    """One thing that a Case takes: each comparison, with the subject on its left, must hold.

    With no operator, the value is a whole condition.
    """

    comparisons: tuple[tuple[str, t.Expr, str], ...]  # an operator, a value, and the value's words


class Section(Part):
    kind: SectionKind
    test: t.Expr | None = None
    choices: tuple[Choice, ...] = ()
    catch: t.Catch | None = None


class Closing(Part):
    blocks: tuple[BlockKind, ...]  # those that it can close; the textbook's reading comes first
    name: str = ""  # after End or Next, if it is no keyword
    is_bare: bool = False  # End alone, which can also stop the program
    is_brace: bool = False


class Starting(Part):
    """Start or Begin."""

    name: str = ""


class OpeningBrace(Part):
    pass


class Filler(Part):
    """A word that adds nothing, such as THEN on a line of its own."""


class Line(NamedTuple):
    part: Part
    indent: int
    deviation: str = ""  # how it strays from the textbook's notation
    is_inline: bool = False  # it shares its line with the start of its block
    is_braced: bool = False  # a brace opens its block
    tokens: tuple[Token, ...] = ()  # none, for an end that nobody wrote

    @property
    def at(self) -> Place:
        return self.part.at

    @property
    def block(self) -> BlockKind | None:
        """The kind that it opens."""
        return self.part.block if isinstance(self.part, Opening) else None

    @property
    def statement(self) -> t.Statement | None:
        """The one that it heads."""
        return self.part.statement if isinstance(self.part, Opening) else None

    @property
    def words(self) -> str:
        return self.at.excerpt.words if self.at.excerpt else ""


OWNERS = {
    SectionKind.ELSE_IF: (BlockKind.IF,),
    SectionKind.ELSE: (BlockKind.IF, BlockKind.SELECT),
    SectionKind.CASE: (BlockKind.SELECT,),
    SectionKind.DEFAULT: (BlockKind.SELECT,),
    SectionKind.CATCH: (BlockKind.TRY,),
    SectionKind.SUCCESS: (BlockKind.TRY,),
    SectionKind.FINALLY: (BlockKind.TRY,),
}
