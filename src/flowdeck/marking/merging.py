"""Adds a download to those that a marking folder has had, and gives the class that they make together.

The states of one download make one entry for each student, and any other download makes another. No file is lost.
"""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import count
from pathlib import Path, PurePosixPath

from flowdeck.algorithm.errors import FlowdeckError
from flowdeck.course.part_names import PartNames
from flowdeck.intake.uploads import close_zips, safe_name, shortened
from flowdeck.marking.copies import COPIES, contents_id, copy_files, work_digest
from flowdeck.marking.downloads import are_numbered, is_outdated, replaced_sources
from flowdeck.marking.identities import Identities, identified
from flowdeck.marking.layering import is_more_late_work, laid_over, shares_a_file, with_arrivals
from flowdeck.marking.origins import origin_of
from flowdeck.marking.platforms import Platform, SentFile, Student
from flowdeck.marking.roster import Roster, settled_roster
from flowdeck.marking.store import Entry, Store
from flowdeck.marking.versions import Revisit, may_be_older, settled, with_state
from flowdeck.saving import checksum

FEEDBACK = "feedback"


@contextmanager
def copied(roster: Roster, source: Path, folder: Path) -> Iterator[Roster]:
    """The download, with the folder's own copies of its files. They are removed if it is then refused."""
    before = set((folder / COPIES).glob("work/*"))
    origin = origin_of(source, (file for own in roster.students for file in own.files))
    students = [
        replace(own, files=copy_files(own.files, folder), parts_in_strays=[], origin=origin) for own in roster.students
    ]
    strays = {path: copy_files([file], folder)[0] for path, file in roster.stray_files.items()}
    close_zips()
    try:
        yield roster._replace(students=students, stray_files=strays)
    except FlowdeckError:
        for path in set((folder / COPIES).glob("work/*")) - before:
            path.unlink()
        raise


def add_download(store: Store, download: Roster, path: Path, said: Identities) -> list[Student]:
    """Gives its students, under their ids in the folder. It must have been `copied`."""
    place, entries, students = checksum(bytes(path.resolve())), store.entries(), download.students
    fact = f"last at {place}"
    last = json.loads(store.fact(fact) or "{}")  # for each id there, its source and its work
    from_here = {source for source, _ in last.values()} or {place}
    replaced = replaced_sources(students, entries, from_here, are_others=said.are_same is False)
    found = identified(students, entries, replaced, said, safe_name(path.resolve().stem))
    students = [student for student, _ in found]
    _forget_filed_strays(store, students)
    _forget_misfiled(store, students, [entry for entry in entries if entry.source in replaced])
    arrival = 1 + max((file.arrival for entry in entries for file in entry.student.files), default=0)
    sources, now = {own.platform: source for source, own in entries if source in replaced}, {}
    has_old_work = not {work for _, work in last.values()}.isdisjoint(map(work_digest, students))
    for student, old in found:
        source = old.source if old else sources.get(student.platform, f"{student.platform} {place} {len(entries)}")
        now[student.download_id] = [source, work_digest(student)]
        elsewhere = [own for its, own in entries if own.id == student.id and its != source]
        student = replace(student, may_be_older=may_be_older(student, elsewhere))
        if not old or old.student.id != student.id:
            is_joined = any(not own.is_joined for own in elsewhere)
            if old:  # the instructor has put an answer right, or has used the folder again for a namesake
                store.forget_entry(old)
                is_reused = is_joined and student.platform is Platform.NONE and not shares_a_file(student, old.student)
                if is_reused or not old.student.is_joined:
                    store.add_entry(old._replace(source=f"{source} {arrival}"))
            store.add_entry(Entry(source, with_arrivals(replace(student, is_joined=is_joined), [], arrival)))
        else:
            revisit = Revisit(now[student.download_id] == last.get(student.download_id), has_old_work)
            _add_state(store, old, replace(student, is_joined=old.student.is_joined), revisit, arrival)
    store.set_fact(fact, json.dumps(now))
    _name_pages(store, students)
    _add_strays(store, download.stray_files)
    return students


def _add_state(store: Store, old: Entry, student: Student, revisit: Revisit, arrival: int) -> None:
    """Of a student whom an earlier or a later state of this download had too."""
    source, known = old
    student = with_arrivals(student, known.current_files, arrival)
    if work_digest(student) == work_digest(known):  # marking it again can end a doubt, but not start one
        student = replace(student, may_be_older=known.may_be_older and student.may_be_older)
    if are_numbered(student, known):
        is_old = is_outdated(student, known, revisit.is_unchanged)
        student = laid_over(known, student) if is_old else laid_over(student, known)
    elif is_more_late_work(student, known) and not revisit.is_unchanged:
        store.add_entry(Entry(f"{source} {arrival}", known))
    else:
        student = with_state(student, known, revisit)
    if student != known:
        store.add_entry(Entry(source, student))


def _forget_misfiled(store: Store, students: list[Student], replaced: list[Entry]) -> None:
    """Late work that the instructor has since moved to another student's folder."""
    ids, works = {own.id for own in students}, set(map(work_digest, students))
    for entry in replaced:
        if entry.student.is_joined and entry.student.id not in ids and work_digest(entry.student) in works:
            store.forget_entry(entry)


def roster_of(store: Store) -> Roster:
    with store.transaction(writes=False):
        by_id: dict[str, list[Student]] = defaultdict(list)
        for _, student in store.entries():
            by_id[student.id].append(student)
        settlements, names = store.settlements(), PartNames(store.assignment)
        students = [settled(own, settlements) for own in by_id.values()]
        return settled_roster(store.fact("layout"), students, store.strays(), names, settlements)


def downloads_of(store: Store) -> list[set[str]]:
    """The ids of those who first came in each."""
    downloads: dict[str, set[str]] = defaultdict(set)
    for source, student in store.entries():
        if not student.is_joined:
            downloads[source].add(student.id)
    return list(downloads.values())


def _name_pages(store: Store, students: list[Student]) -> None:
    """Each name is different, even on a system that doesn't tell capitals apart, and stays its student's."""
    page_of = store.pages()
    taken = {page.casefold() for page in page_of.values()}
    for student in (own for own in students if own.id not in page_of):
        words = re.findall(r"\w+", " ".join(dict.fromkeys([student.name, student.id])))
        stem = safe_name(shortened("-".join(words) or "student"))
        names = (f"{FEEDBACK}/{stem}{f'-{number}' if number > 1 else ''}.html" for number in count(1))
        page = next(name for name in names if name.casefold() not in taken)
        taken.add(page.casefold())
        store.add_page(student.id, page)


def _forget_filed_strays(store: Store, students: list[Student]) -> None:
    """Those that the instructor has since moved into a student's folder."""
    roster, filed = roster_of(store), {contents_id(file) for student in students for file in student.files}
    for path in roster.strays:
        if contents_id(roster.stray_files[path]) in filed:
            store.forget_stray(path)


def _add_strays(store: Store, strays: dict[str, SentFile]) -> None:
    """Another file with an earlier stray's name may be another student's, so it doesn't inherit the answer."""
    known = {path: contents_id(file) for path, file in store.strays().items()}
    for path, file in strays.items():
        first, contents = PurePosixPath(path), contents_id(file)
        names = (str(first.with_stem(f"{first.stem} ({number})")) if number > 1 else path for number in count(1))
        store.add_stray(next(name for name in names if known.setdefault(name, contents) == contents), file)
