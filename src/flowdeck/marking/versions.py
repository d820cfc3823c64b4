"""Which state of a student's work is the latest, where no course system says. If nothing shows, the marker is asked."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import NamedTuple

from flowdeck.marking.copies import contents_id, work_digest
from flowdeck.marking.layering import laid_over, merged
from flowdeck.marking.origins import is_dated_after, is_updated
from flowdeck.marking.platforms import Origin, SentFile, Student, Version
from flowdeck.marking.rows import HandedFile
from flowdeck.marking.settlements import Choice, Question, QuestionKind, Settlements

MOST_NAMED = 3


class Revisit(NamedTuple):
    """How a download compares with what was last marked from the same path."""

    is_unchanged: bool  # for this student
    has_old_work: bool  # of anyone's


def with_state(new: Student, known: Student, revisit: Revisit) -> Student:
    """Of two states of one download. The new one counts unless it is shown to be older, but it may have rivals."""
    versions = [_version_of(known), *known.rivals]
    others = [own for own in versions if _digest(own) != work_digest(new)]
    if twin := next((own for own in versions if own not in others), None):
        is_news = is_dated_after(new.origin, twin.origin)  # to mark the same download again settles nothing
        rivals = [own for own in others if not (is_news and is_dated_after(new.origin, own.origin))]
        if versions[0] in rivals:
            return known
        origin = twin.origin if is_dated_after(twin.origin, new.origin) else new.origin
        return replace(laid_over(new, known), origin=origin, rivals=rivals)
    was_replaced = revisit.is_unchanged or _was_replaced(new, known, versions)
    rivals = []
    for other in others:
        is_later = is_dated_after(new.origin, other.origin)
        is_later |= not revisit.is_unchanged and is_updated(new.origin, other.origin, revisit.has_old_work)
        is_earlier = was_replaced or is_dated_after(other.origin, new.origin)
        if is_earlier and not is_later:
            return laid_over(known, new)
        if is_earlier or not (is_later or _contents(other.files) <= _contents(new.files)):
            rivals.append(other)
    return replace(laid_over(new, known), rivals=rivals)


def _was_replaced(new: Student, known: Student, versions: list[Version]) -> bool:
    """Its files were all seen before, and some have since given way to others."""
    standing = {own for version in versions for own in _contents(version.files)}
    return _contents(new.files) <= _contents(known.files) and not _contents(new.files) <= standing


def may_be_older(new: Student, others: Collection[Student]) -> bool:
    """Than their work in other downloads. A file by email is taken to be late work, unless the dates say not."""
    is_by_email = not new.has_a_systems_id and any(own.has_a_systems_id for own in others)
    if is_by_email:
        return any(is_dated_after(own.origin, new.origin) for own in others)
    return not all(is_dated_after(new.origin, own.origin) for own in others)


def is_superseded(arrived: Student, known: Student) -> bool:
    """Whether the folder, which has taken in their download, has work of theirs that is shown to be later."""
    if arrived.attempts and max(arrived.attempts) < max(known.attempts, default=""):
        return True
    return not known.rivals and not _contents(arrived.files) <= _contents(known.current_files)


def settled(entries: list[Student], settlements: Settlements) -> Student:
    """One student, from every download. Their `rivals` are then all the versions that the marker may choose from."""
    student = merged(entries)
    choices = {work_digest(student): student}
    for place, entry in enumerate(entries):
        variants = [_as_of(entry, rival) for rival in entry.rivals]
        variants += [replace(entry, files=[replace(own, arrival=0) for own in entry.files])] * entry.may_be_older
        for variant in variants:
            other = merged([*entries[:place], variant, *entries[place + 1 :]])
            if _contents(other.current_files) != _contents(student.current_files):
                choices.setdefault(work_digest(other), other)
    rivals = [replace(_version_of(own), origin=Origin()) for own in choices.values()] if len(choices) > 1 else []
    if rivals:
        student = choices.get(settlements.answered(order_question(replace(student, rivals=rivals))).answer, student)
    return replace(student, origin=Origin(), may_be_older=False, rivals=rivals)  # a result rests on neither


def order_question(student: Student, handed: Sequence[HandedFile] = ()) -> Question:
    """Of a student who is `settled`. Each choice is named by those of the `handed` files that set it apart."""
    shared = set.intersection(*(_contents(own.files) for own in student.rivals))
    telling = [(file, held) for file in handed if (held := contents_id(student.files[file.sent])) not in shared]
    choices = []
    for version in student.rivals:
        own = [file.name for file, held in telling if held in _contents(version.files)]
        names = own or [file.name for file, _ in telling]
        listed = ", ".join(names[:MOST_NAMED]) + " …" * (len(names) > MOST_NAMED)
        choices.append(Choice(_digest(version), f"The one {'with' if own else 'without'} {listed}"))
    text = (
        "Their downloads differ, and nothing shows which is the latest. Which one counts? "
        "Until you say, “the earlier” means only that it was marked first."
    )
    keys, contents = [file.key for file, _ in telling], " ".join(sorted(own.value for own in choices))
    return Question(QuestionKind.ORDER, "their files", text, choices, student.id, keys, contents=contents)


def _version_of(student: Student) -> Version:
    return Version([replace(own, home=contents_id(own)) for own in student.current_files], student.origin)


def _as_of(student: Student, version: Version) -> Student:
    homes = {contents_id(own): own.home for own in student.files}
    files = [replace(own, home=homes.get(own.home, "")) for own in version.files]
    return laid_over(replace(student, files=files), student)


def _digest(version: Version) -> str:
    return work_digest(Student("", files=version.files))


def _contents(files: list[SentFile]) -> set[str]:
    return set(map(contents_id, files))
