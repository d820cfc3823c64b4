"""Makes courses as an instructor would."""

import re

from support.running import ROOT, flowdeck

ODD_NAME = 'R&D <u>"1"</u> *x*'
HOW_TO = (ROOT / "docs/manual/adding-an-assignment.md").read_text("utf-8")


def follow_the_manual(course):
    """Writes the files of its two-part assignment, and gives their folder."""
    for name, text in re.findall(r'```\w+ title="(.+?)"\n(.*?)```', HOW_TO, re.DOTALL):
        (course / name).parent.mkdir(parents=True, exist_ok=True)
        (course / name).write_text(text)
    return course / "assignments/times_table"


def new_course(folder, *options):
    """It has the assignments parking and times-table."""
    assert flowdeck("new", folder, *options).returncode == 0
    follow_the_manual(folder)
    return folder


def edit(file, old, new):
    assert old in file.read_text()
    file.write_text(file.read_text().replace(old, new))
