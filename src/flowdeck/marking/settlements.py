"""What `mark` can't settle, as questions for the marker, and the answers that it then obeys.

A front shows a question's text and choices, and gives the chosen value to `Settlements.settle`. It then reads the
roster again if the question is of kind OWNER, and marks the students whose files or answers have changed.
"""

from dataclasses import dataclass, field
from enum import StrEnum

NO_ONE = "-"  # the value of "no student's", "no part of the work" and "withdrawn"


class QuestionKind(StrEnum):
    OWNER = "whose file"  # in Roster.questions
    PLACE = "which part"  # and which form; in StudentResult.questions
    COUNTS = "which file"  # in StudentResult.questions
    ORDER = "which download"  # is the latest; in StudentResult.questions
    DROPPED = "still counts"  # of the files that only an earlier download has; in StudentResult.questions


@dataclass
class Choice:
    value: str
    label: str


@dataclass
class Question:
    kind: QuestionKind
    subject: str  # a stray's path, a file's key, or a part and a form
    text: str
    choices: list[Choice]
    student: str = ""  # their id; nothing for a stray
    files: list[str] = field(default_factory=list)  # the keys of those to look at
    answer: str = ""  # the marker's, or one that is safe to assume; it is still listed, so that it can be changed
    contents: str = ""  # stands for what those files hold
    guess: str = ""  # the likeliest choice, which counts only once the marker takes it

    @property
    def id(self) -> str:
        """The same in every run. With `student`, it is no other question's."""
        return f"{self.kind}: {self.subject}"

    @property
    def contents_id(self) -> str:
        return f"contents of {self.id}"

    def as_answered(self, value: str) -> dict[str, str]:
        """What to remember."""
        return {self.id: value, self.contents_id: self.contents}


@dataclass
class Settlements:
    answers: dict[str, dict[str, str]] = field(default_factory=dict)  # by Question.student, and then Question.id

    def settle(self, question: Question, value: str) -> None:
        """An empty value opens the question again."""
        self.answers.setdefault(question.student, {}).update(question.as_answered(value))

    def answered(self, question: Question) -> Question:
        """An answer that is no longer among the choices, or was about files that have since changed, is none."""
        answers = self.answers.get(question.student, {})
        value, contents = answers.get(question.id, ""), answers.get(question.contents_id, question.contents)
        if contents == question.contents and any(choice.value == value for choice in question.choices):
            question.answer = value
        return question
