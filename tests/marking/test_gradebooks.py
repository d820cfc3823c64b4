"""From decisions to the files that a course system takes back. The exports are written to match the sources."""

import csv
import io
import random
import zipfile

import docx
import pypdfium2
import pytest
from PIL import Image
from support.running import flowdeck

from flowdeck.algorithm.errors import FlowdeckError
from flowdeck.checking.results import Verdict
from flowdeck.course.catalog import find_assignment
from flowdeck.marking import pages, whole_class
from flowdeck.marking.copies import work_digest
from flowdeck.marking.grade import grades_of
from flowdeck.marking.gradebooks.export import export
from flowdeck.marking.gradebooks.filling import ChoiceNeeded, Choices
from flowdeck.marking.gradebooks.table import Table
from flowdeck.marking.platforms import Platform, SentFile, Student
from flowdeck.marking.records import Decision
from flowdeck.marking.rows import (
    CheckOutcome,
    Form,
    FormResult,
    PartResult,
    PartStatus,
    Presence,
    Standard,
    StandardFault,
    StudentResult,
)
from flowdeck.marking.store import Entry, PackedResult, ResultKey, Store


def result(last_chart=Presence.PRESENT):
    charts = [Presence.PRESENT, Presence.PRESENT, last_chart]
    forms = [[FormResult(Form.FLOWCHART, chart), FormResult(Form.PSEUDOCODE, Presence.PRESENT)] for chart in charts]
    return StudentResult([PartResult(PartStatus.MET, forms=own) for own in forms])


def folder_of(path, platform, *students):
    """Each is an id, a name, a Decision or a mark, and perhaps whether Part 3's flowchart is there."""
    store = Store.create(path)
    with store.transaction():
        store.set_fact("assignment", str(find_assignment("card-sums").folder))
        for own_id, name, decision, *chart in students:
            student = own_id if isinstance(own_id, Student) else Student(own_id, name, platform)
            store.add_entry(Entry(platform, student))
            store.add_page(student.id, f"feedback/{student.id}.html")
            store.save_result(student, "work", ResultKey("", ""), PackedResult.of(result(*chart), []))
            if decision is not None:
                store.decide({student.id: decision if isinstance(decision, Decision) else given(decision)})
    return store


def given(mark, comment="", work="work"):
    return Decision(mark, comment, out_of=5, work=work)


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


# Ann's mark goes at {}, and her comment at {comment}. Bob has handed in nothing.
BLACKBOARD = (
    '\ufeff"Last Name","First Name","Username","Total [Total Pts: up to 1,499 Score] |7",'
    '"Card sums [Total Pts: 5 Score] |409578","Grading Notes","Notes Format","Feedback to Learner","Feedback Format"\n'
    '"Lee","Ann","ALee","3.00","{}","a ""note""\nof mine","","{comment}","{format}"\n'
    '"Ray","Bob","bray","","","","","",""\n'
)
CANVAS = (
    "Student,ID,SIS User ID,SIS Login ID,Section,Quiz (11),Lab 2: Card Sums (12),Labs Current Score (Fall 1)\n"
    ",,,,,,Manual Posting,\n"
    "    Points Possible,,,,,10.00,5.00,(read only)\n"
    '"Lee, Ann",71,0072,alee,A,7.50,{},75.00\n"Ray, Bob",72,71,bray,A,EX,,\n"Student, Test",99,,f3a,A,,,\n'
)
WORKSHEET = (
    '\ufeffIdentifier,"Full name","Email address",Status,Grade,"Maximum Grade","Grade can be changed",'
    '"Last modified (submission)","Last modified (grade)","Feedback comments"\n'
    '"Participant 71","Ann Lee",a@example.org,Submitted,{},5.00,Yes,"Monday, 3 May 2027, 9:00 AM",-,{comment}\n'
    '"Participant 72","Bob Ray",b@example.org,"No submission",,5.00,Yes,-,-,\n'
)
IN_DUTCH = (
    "Identificatie;Volledige naam;ID-nummer;Status;Cijfer;Maximum;Laatste wijziging (cijfer);Feedback opmerkingen\r\n"
    "Deelnemer71;Ann Lee;1001;Ingestuurd;{};5,00;-;{comment}\r\nDeelnemer72;Bob Ray;1002;Geen;;5,00;-;"
)
MOODLE = (
    '"First name","Last name","ID number","Email address","Assignment: Card sums (Real)",'
    '"Assignment: Card sums (Percentage)","Assignment: Card sums (Feedback)","Course total (Real)",'
    '"Last downloaded from this course"\n'
    "Ann,Lee,,a@example.org,{},-,{comment},-,1798690000\nBob,Ray,,b@example.org,-,-,,-,1798690000\n"
)
BRIGHTSPACE = (
    "OrgDefinedId,Username,Last Name,First Name,Quiz Points Grade <Numeric MaxPoints:9>,"
    "Card sums Points Grade <Numeric MaxPoints:5 Weight:10 Category:Labs>,End-of-Line Indicator\r\n"
    "#0072,#alee,Lee,Ann,8,{},#\r\n#71,#bray,Ray,Bob,,,#\r\n"
)


def book(text, mark="", comment="", format="", encoding="utf-8"):
    return text.format(mark, comment=comment, format=format).encode(encoding)


@pytest.mark.parametrize(
    ("platform", "ann", "text", "encoding", "before", "after"),
    [
        (Platform.BLACKBOARD, "alee", BLACKBOARD, "utf-8", "Needs Grading", "4.5"),
        (Platform.BLACKBOARD, "alee", BLACKBOARD.replace('","', '"\t"'), "utf-16-le", "", "4.5"),
        (Platform.CANVAS, "71", CANVAS, "utf-8", "", "4.5"),
        (Platform.NONE, "alee", CANVAS, "utf-8", "", "4.5"),
        (Platform.MOODLE, "71", WORKSHEET, "utf-8", "", "4.5"),
        (Platform.MOODLE, "71", IN_DUTCH, "cp1252", "", '"4,5"'),
        (Platform.MOODLE, "71", MOODLE, "utf-8", "-", "4.5"),
        (Platform.BRIGHTSPACE, "71", BRIGHTSPACE, "utf-8", "", "4.5"),
        (Platform.BRIGHTSPACE, "71", "sep=;\r\n" + BRIGHTSPACE.replace(",", ";") + ";;;\r\n", "utf-8", "", "4.5"),
    ],
    ids=lambda value: value if isinstance(value, Platform) else "",
)
def test_only_the_students_own_cells_change(platform, ann, text, encoding, before, after, tmp_path):
    store = folder_of(tmp_path, platform, (ann, "Ann Lee", given(4.5, "Très_bien")))
    made = export(store, book(text, before, encoding=encoding), Choices(out_of=5 if text is MOODLE else None))
    assert made.gradebook == book(text, after, '"Tr&#232;s_bien"' if text.isascii() else "Très_bien", "HTML", encoding)
    assert list(made.report.filled) == [ann]
    assert ["Bob" in who for who in made.report.absent] == [True]
    assert export(store, made.gradebook, Choices(out_of=5)).report.problems.keys() == made.report.problems.keys()


def test_a_new_cell_is_quoted_if_the_rest_of_its_row_is():
    table = Table(b'"a","b"\n"c",\nd,\n')
    for row in table.rows:
        table.set_cell(row, 1, "4")
    assert bytes(table) == b'"a","b"\n"c","4"\nd,4\n'


def test_any_table_reads_as_csv_does_and_keeps_its_bytes():
    chance = random.Random(1)
    for _ in range(200):
        rows = [["a", "b", "c"]] + [["x", *("".join(chance.choices('é",;\t\n y', k=3)) for _ in "bc")] for _ in "12"]
        text, separator = io.StringIO(), chance.choice(",;\t")
        csv.writer(text, delimiter=separator, quoting=chance.choice([csv.QUOTE_ALL, csv.QUOTE_MINIMAL])).writerows(rows)
        encoding = chance.choice(["utf-8", "utf-8-sig", "utf-16", "cp1252"])
        table = Table(data := text.getvalue().encode(encoding))
        assert bytes(table) == data
        assert [table.cell(2, column) for column in range(3)] == [cell.strip() for cell in rows[2]]
        table.set_cell(1, 1, rows[2][2])
        rows[1][1] = rows[2][2]
        assert list(csv.reader(io.StringIO(bytes(table).decode(encoding)), delimiter=separator)) == rows


def canvas(*marks, points="5"):
    rows = [f'"S{number}, T",{number},A,{mark}\n' for number, mark in enumerate(marks, 1)]
    return "".join([f"Student,ID,Section,Card sums (1)\n    Points Possible,,,{points}\n", *rows]).encode()


def test_only_confirmed_marks_go_in_or_else_proposals_that_need_no_eyes(tmp_path):
    students = [
        ("1", "", 3),
        ("2", "", None, Presence.MISSING),
        ("3", "", None, Presence.NEEDS_EYES),
        ("4", "", given(2, work="since changed")),
        ("5", "", 0),
    ]
    store = folder_of(tmp_path, Platform.CANVAS, *students)
    assert export(store, canvas(*[""] * 5), Choices()).gradebook == canvas(3, "", "", "", 0)
    made = export(store, canvas(*[""] * 5), Choices(accept_proposed=True))
    assert made.gradebook == canvas(3, 1, "", "", 0)
    assert "at most 5" in made.report.undecided["3"] and "have changed" in made.report.undecided["4"]


def test_a_mark_that_is_there_stays_unless_it_is_to_be_overwritten(tmp_path):
    store = folder_of(tmp_path, Platform.CANVAS, ("1", "", 4), ("2", "", 4), ("3", "", 4))
    made = export(store, before := canvas("3.00", "4.00", "EX"), Choices())
    assert (made.gradebook, list(made.report.kept)) == (before, ["1", "3"])
    assert export(store, before, Choices(overwrite=True)).gradebook == canvas(4, "4.00", "EX")


def test_a_locked_grade_stays_and_its_student_is_not_sent_another(tmp_path):
    locked = book(WORKSHEET.replace("Yes", "No"))
    made = export(folder_of(tmp_path, Platform.MOODLE, ("71", "Ann Lee", 4)), locked, Choices(overwrite=True))
    assert (made.gradebook, made.feedback, list(made.report.kept)) == (locked, b"", ["71"])


def test_a_column_with_other_points_is_filled_only_as_the_instructor_says(tmp_path):
    store = folder_of(tmp_path, Platform.CANVAS, ("1", "Ann Lee", 4))
    for data in (canvas("", points="100.00"), book(MOODLE)):
        with pytest.raises(ChoiceNeeded, match="100") as raised:
            export(store, data, Choices())
        assert (raised.value.choice, set(raised.value.values)) == ("out_of", {"5", "100"})
    for out_of, mark in ((100, 80), (5, 4), (12, 9.6)):
        assert export(store, canvas("", points=100), Choices(out_of=out_of)).gradebook == canvas(mark, points=100)


def test_a_column_is_never_guessed(tmp_path):
    store, two = folder_of(tmp_path, Platform.CANVAS, ("71", "", 4)), CANVAS.replace("Quiz", "Card sums, again")
    two = two.replace("Card sums, again (11)", '"Card sums, again (11)"')
    for choices in (Choices(), Choices("Lab 3")):
        with pytest.raises(ChoiceNeeded) as raised:
            export(store, book(two), choices)
        assert raised.value.values == ["Card sums, again", "Lab 2: Card Sums"]
    for name in ("lab 2: card sums", "12"):
        assert export(store, book(two), Choices(name)).gradebook == book(two, 4)


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"PK\3\4", "workbook"),
        (b"", "empty"),
        (b"name,mark\nann,\n", "not one that Blackboard"),
        (b'Student,ID\n"Lee,71\n', "line 2"),
        (book(BLACKBOARD, encoding="utf-16-le")[:-1], "cut short"),
        (book(BLACKBOARD.replace("5 Score", "5 Letter")), "does not hold points"),
        (book(WORKSHEET.replace("Maximum Grade", "Scale").replace("5.00", "Pass Fail")), "does not hold points"),
        (canvas("", points="(read only)"), "no column that takes marks"),
    ],
    ids=range(8),
)
def test_a_file_that_cannot_be_filled_is_refused(data, words, tmp_path):
    with pytest.raises(FlowdeckError, match=words):
        export(folder_of(tmp_path, Platform.CANVAS), data, Choices())


def brightspace(*marks):
    names = ["jn,Núñez,José", "al1,Lee,Ann", "al2,Lee,Ann", "kw,Wu,Katherine", "mo,O'Neil,Max", "zz,Zed,Zoe"]
    rows = [f"#{name},{mark},#\n" for name, mark in zip(names, marks, strict=True)]
    return "".join(["Username,Last Name,First Name,Card sums Points Grade,End-of-Line Indicator\n", *rows]).encode()


def test_names_join_only_when_they_are_certain_and_the_instructor_settles_the_rest(tmp_path):
    students = [("1", "Nunez, Jose", 1), ("2", "Ann Lee", 2), ("3", "Kate Wu", 3), ("4", "Max O’Neil", 4)]
    store, empty = folder_of(tmp_path, Platform.BRIGHTSPACE, *students, ("5", "Max Oneil", 5)), brightspace(*[""] * 6)
    made = export(store, empty, Choices())
    assert made.gradebook == brightspace(1, "", "", "", "", "")
    suggested = {own.student: [entry.key for entry in own.candidates] for own in made.report.unmatched}
    assert suggested == {"2": ["al1", "al2"], "3": ["kw"], "4": ["mo"], "5": ["mo"]}
    assert made.report.absent == ["Zoe Zed (zz)"]
    with pytest.raises(FlowdeckError, match="no rows"):
        export(store, empty, Choices(matches={"2": "al3"}))
    export(store, empty, Choices(matches={"2": "#AL2", "3": "kw", "4": "mo"}))
    assert export(store, empty, Choices()).gradebook == brightspace(1, "", 2, 3, 4, "")
    assert export(store, empty, Choices(matches={"2": "kw", "4": ""})).gradebook == brightspace(1, "", "", "", "", "")


def test_a_folders_number_is_not_taken_for_a_systems_own_id(tmp_path):
    made = export(folder_of(tmp_path, Platform.NONE, ("1", "", 4)), canvas(""), Choices())
    assert (made.gradebook, made.report.unmatched[0].candidates[0].key) == (canvas(""), "1")


def test_a_comment_stays_text_and_replaces_no_other(tmp_path):
    store = folder_of(tmp_path, Platform.MOODLE, ("71", "Ann Lee", given(4, '=1+1;@x "<b>" & ✓\nagain')))
    made = export(store, book(IN_DUTCH.replace("Geen", "Géén"), encoding="cp1252"), Choices())
    [_, ann, _] = csv.reader(io.StringIO(made.gradebook.decode("cp1252")), delimiter=";")
    assert ann[-1] == '&#61;1+1;&#64;x "&lt;b&gt;" &amp; &#10003;<br>again'
    assert b"<b>" not in unzipped(made.feedback)["71.html"].partition(b"comment</h2>")[2]
    made = export(store, book(WORKSHEET, comment="Mine"), Choices())
    assert (made.gradebook, list(made.report.uncommented)) == (book(WORKSHEET, 4, "Mine"), ["71"])


def test_feedback_has_each_students_own_mark_and_no_other_students_name(tmp_path):
    def student(number, name, decision):
        return Student(number, name, Platform.MOODLE, f"{name}_{number}_assignsubmission_file"), "", decision

    students = student("71", "Ann Lee", given(4, "As for Bob Ray.")), student("72", "Bob Ray", given(3, "Hm, Bob Ray"))
    made = export(folder_of(tmp_path, None, *students, student("73", "Cy Dee", None)), book(WORKSHEET), Choices())
    ann, bob = (files := unzipped(made.feedback)).values()
    assert list(files) == [f"{own}_assignsubmission_file/feedback.html" for own in ("Ann Lee_71", "Bob Ray_72")]
    assert b"4 out of 5" in ann and b"Bob" not in ann and b"As for" not in made.gradebook
    assert b"3 out of 5" in bob and b"Hm, Bob Ray" in bob and b"Ann" not in bob
    assert made.report.uncommented == {"71": "Ann Lee (71): it names Bob Ray"}


@pytest.mark.parametrize(
    ("comment", "named"),
    [
        ("Indent, as Dana Diaz did.", "Dana Diaz"),
        ("See diazdana's.", "diazdana"),
        ("As RAY, BOB did", "RAY, BOB"),  # who is only in the gradebook
        ("Like José O'Neil's", "José O'Neil"),
        ("Good, Ann Lee. Ask Dana, or Bob.", ""),
    ],
)
def test_a_name_is_found_however_canvas_or_its_gradebook_spells_it(tmp_path, comment, named):
    store = folder_of(tmp_path, Platform.CANVAS, ("71", "leeann", given(4, comment)), ("73", "diazdana", 5))
    more = '"O\'Neil, Jose Luis",74,,jo,A,,,\n"Lee, Ann",75,,al2,A,,,\n'
    report = export(store, book(CANVAS + more), Choices()).report
    assert report.uncommented == ({"71": f"Lee, Ann (71): it names {named}"} if named else {})


def test_canvas_gets_feedback_of_the_same_type_as_a_file_of_the_students(tmp_path):
    def student(number, *names):
        files = [SentFile([own], "", original=[f"st_{number}_9{own}"], attachment_id="9") for own in names]
        return Student(str(number), "st", Platform.CANVAS, files=files), "", given(4, "#panic() is ünsafe")

    types = ["_a.py", "_b.PDF"], ["_c.docx"], ["_d.py"], ["_e.jpg"], ["_f.heic"]
    store = folder_of(tmp_path, None, *(student(number, *names) for number, names in enumerate(types, 1)))
    made = export(store, canvas(*[""] * 5), Choices())
    files = unzipped(made.feedback)
    assert list(files) == ["st_1_9_b.PDF", "st_2_9_c.docx", "st_3_9_d.py", "st_4_9_e.jpg"]
    pdf, word, python, photo = files.values()
    paragraphs = docx.Document(io.BytesIO(word)).paragraphs
    texts = pypdfium2.PdfDocument(pdf)[0].get_textpage().get_text_range(), " ".join(own.text for own in paragraphs)
    for text in (*texts, python.decode()):
        assert "Mark: 4 out of 5" in text and "#panic() is ünsafe" in text
    assert all(line.startswith(b"#") for line in python.splitlines())
    assert Image.open(io.BytesIO(photo)).format == "JPEG"
    assert list(made.report.no_feedback) == ["5"]


def test_the_folders_files_follow_each_decision_and_show_a_student_no_proposal(tmp_path):
    store = folder_of(tmp_path, Platform.CANVAS, ("1", "", None, Presence.MISSING))
    for decision, mark in ((Decision(), ""), (given(2), "2"), (given(3), "3"), (given(3, work="since changed"), "")):
        store.decide({"1": decision})
        whole_class.write_pages(store)
        [row] = csv.DictReader(io.StringIO((tmp_path / "marks.csv").read_text("utf-8-sig")))
        assert (row["mark"], row["proposed mark"], row["evidence"]) == (mark, "1", "Part 3's flowchart is missing")
        assert "<b>1 student</b>: The flowchart is missing" in (tmp_path / "summary.html").read_text()
        page = (tmp_path / "feedback/1.html").read_text()
        assert f"Mark: {mark} out of 5" in page if mark else "out of" not in page


def test_the_command_keeps_the_export_even_when_told_to_write_over_it(tmp_path):
    folder_of(tmp_path, Platform.BLACKBOARD, ("ann.lee", "Ann Lee", given(4, work=work_digest(Student("")))))
    (tmp_path / "gc.csv").write_bytes(book(BLACKBOARD))
    ran = flowdeck("grades", ".", "--gradebook", "gc.csv", "--match", "ann.lee=alee", "--out", "gc.csv", cwd=tmp_path)
    assert (ran.returncode, ran.stdout.split()) == (0, ["gc.csv", "gc-feedback.zip"])
    assert "Handed in nothing, and left as they were (1):\n  Bob Ray (bray)" in ran.stderr
    assert (tmp_path / "gc.csv").read_bytes() == book(BLACKBOARD, 4)
    assert (tmp_path / "gc.kept-1.csv").read_bytes() == book(BLACKBOARD)


def test_a_namesake_in_another_sections_gradebook_gets_no_mark(tmp_path):
    folder_of(tmp_path, Platform.NONE, ("Bob Ray", "", 3))
    store = folder_of(tmp_path, Platform.BRIGHTSPACE, ("5", "Ann Lee", 4), ("6", "Cy Wu", 4), ("7", "Di Ng", 4))
    report = export(store, book(BRIGHTSPACE), Choices()).report
    reasons = {own.student: own.reason for own in report.unmatched}
    assert not report.filled and "hardly anyone else" in reasons["5"] and "came alone" in reasons["Bob Ray"]
    assert "5" in export(store, book(BRIGHTSPACE), Choices(matches={"5": "alee"})).report.filled


def test_one_students_mark_goes_to_no_second_person_of_that_name(tmp_path):
    store = folder_of(tmp_path, Platform.BRIGHTSPACE, ("5", "Ann Lee", 4), ("6", "Bob Ray", 4))
    export(store, book(BRIGHTSPACE), Choices())
    other = book(BRIGHTSPACE.replace("#0072,#alee", "#0099,#alee2"))
    report = export(store, other, Choices()).report
    assert list(report.filled) == ["6"] and "in an earlier gradebook" in report.unmatched[0].reason
    assert "5" in export(store, book(BRIGHTSPACE), Choices()).report.filled
    assert "5" in export(store, other, Choices(matches={"5": "alee2"})).report.filled


def test_one_sections_gradebook_takes_no_name_from_a_download_of_two_sections(tmp_path):
    students = [("5", "Ann Lee", 4), ("6", "Bob Ray", 4), ("7", "Cy Wu", 4), ("8", "Di Ng", 4)]
    store = folder_of(tmp_path, Platform.BRIGHTSPACE, *students)
    report = export(store, book(BRIGHTSPACE), Choices()).report
    assert not report.filled and "other sections too" in report.unmatched[0].reason
    but_one_who_left = book(BRIGHTSPACE + "#73,#cwu,Wu,Cy,,,#\r\n")
    assert list(export(store, but_one_who_left, Choices()).report.filled) == ["5", "6", "7"]


def test_the_feedback_zip_holds_no_other_sections_students(tmp_path):
    store = folder_of(tmp_path, Platform.MOODLE, ("71", "Ann Lee", 4), ("81", "Ann Lee", 2))
    assert list(unzipped(export(store, book(WORKSHEET), Choices()).feedback)) == ["71.html"]


def test_another_sections_download_is_only_counted(tmp_path):
    folder_of(tmp_path, Platform.NONE, ("Kim Ray", "", 3), ("Kim Orr", "", 3))  # one may be Bob Ray
    store = folder_of(tmp_path, Platform.MOODLE, ("71", "Ann Lee", 4), ("73", "Cy Wu", 4))
    for student in folder_of(tmp_path, Platform.MOODLE, ("81", "Di Ng", 4), ("82", "Ed Ray", None)).entries()[-2:]:
        store.forget_entry(student)
        store.add_entry(student._replace(source="another section"))
    report = export(store, book(WORKSHEET), Choices()).report
    assert [own.student for own in report.unmatched] == ["73", "Kim Ray"] and not report.undecided
    assert sum("3 students of another download" in note for note in report.notes) == 1
    of_neither = book(WORKSHEET.replace("Participant 71", "Participant 91"))
    assert len(export(store, of_neither, Choices()).report.unmatched) == 6


def test_a_moodle_number_with_another_persons_name_gets_no_mark(tmp_path):
    store = folder_of(tmp_path, Platform.MOODLE, ("71", "Di Orr", 4), ("72", "Robert Ray", 4))
    assert list(export(store, book(WORKSHEET), Choices()).report.filled) == ["72"]
    assert "71" in export(store, book(WORKSHEET), Choices(matches={"71": "71"})).report.filled


def test_the_example_of_a_match_gives_no_row_that_may_be_a_namesakes(tmp_path):
    folder_of(tmp_path, Platform.BRIGHTSPACE, ("5", "Ann Lee", 4), ("6", "Ann Lee", 2))
    (tmp_path / "gc.csv").write_bytes(book(BRIGHTSPACE))
    ran = flowdeck("grades", ".", "--gradebook", "gc.csv", "--out", "filled.csv", cwd=tmp_path)
    assert '--match "5=USERNAME"' in ran.stderr


def test_a_comment_on_earlier_files_is_taken_out_of_the_gradebook(tmp_path):
    decision = Decision(5, "Ace is 11", out_of=5, work="work", comment_work="earlier")
    store = folder_of(tmp_path, Platform.MOODLE, ("71", "Ann Lee", decision))
    for known, left in (("Ace is 11", False), ("From a colleague", True)):
        filled = export(store, WORKSHEET.format("4", comment=known).encode(), Choices(overwrite=True))
        assert (known.encode() in filled.gradebook) == left
        assert "earlier files" in filled.report.uncommented["71"]
        assert b"Ace is" not in b"".join(unzipped(filled.feedback).values())
    report = export(store, WORKSHEET.format("5", comment="Ace is 11").encode(), Choices()).report
    assert "still has your comment" in report.uncommented["71"]


@pytest.mark.parametrize("mark", [3, 5])
def test_feedback_as_text_says_all_that_cost_marks(tmp_path, mark):
    store, found = folder_of(tmp_path, Platform.CANVAS, ("71", "Ann Lee", mark)), result()
    chart = found.parts[0].forms[0]
    chart.file = "one.pdf"
    chart.standard_faults = [StandardFault(Standard.DRAWING, "Display is in a box", needs_eyes=True)]
    chart.results = [CheckOutcome("", "It ends", Verdict.NOT_CHECKED, reason="it printed 0")]
    store.save_result(store.records()[0].student, "work", ResultKey("again", ""), PackedResult.of(found, []))
    [grade] = grades_of(store.assignment, store.records())
    text = pages.feedback_text(store.assignment, grade)
    assert "Not checked: It ends\n      Why: it printed 0" in text
    for told in (text, pages.feedback(store.assignment, grade, []).decode()):
        assert "(one.pdf): judged by your marker, since it could not be checked" in told and "0 of" not in told
        assert ("Possible fault of drawing: Display is in a box" in told) == (mark < 5)
