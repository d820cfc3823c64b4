"""Publishing to a local bare repository."""

import subprocess

import pytest
from support.answers import written
from support.courses import edit, new_course
from support.running import flowdeck

from flowdeck.publishing.push import branch_of
from flowdeck.saving import RECORD

SOLUTION_PAGE = "assignments/parking/fee.html"


def git(folder, *arguments):
    command = ["git", "-c", "user.name=A", "-c", "user.email=a@example.org", *map(str, arguments)]
    return subprocess.run(command, cwd=folder, check=True, capture_output=True, text=True).stdout


@pytest.fixture
def course(tmp_path, system_program):
    """It is kept in git, with the remotes `own` and `public`."""
    system_program("git")
    course = new_course(tmp_path / "cs101")
    git(course, "init")
    git(course, "add", ".")
    git(course, "commit", "-m", "Begin")
    for remote in ("own", "public"):
        git(tmp_path, "init", "--bare", remote)
        git(course, "remote", "add", remote, f"../{remote}")
    return course


@pytest.mark.some(0)
def test_the_student_edition_goes_alone_after_the_full_one(course):
    own, public = course.parent / "own", course.parent / "public"
    assert "every solution" in flowdeck("publish", "own", "--with-solutions", cwd=course).stdout
    assert SOLUTION_PAGE in git(own, "ls-tree", "-r", "gh-pages")
    git(course, "fetch", "own", "gh-pages:gh-pages")  # as ghp-import would leave it

    result = flowdeck("publish", "public", cwd=course)
    assert (result.stderr, "with no solution" in result.stdout) == ("", True)
    reachable = git(public, "rev-list", "--all", "--objects")
    stored = git(public, "cat-file", "--batch-all-objects", "--batch-check")
    assert len(stored.splitlines()) == len(reachable.splitlines())
    assert git(public, "rev-list", "--all", "--count") == "1\n"
    assert "assignments/parking/index.html" in reachable and SOLUTION_PAGE not in reachable

    git(course, "push", "own", "HEAD:refs/heads/main")
    written(course, {"site-student/answers.txt": "42"})
    warnings = flowdeck("publish", own, cwd=course).stderr
    assert "also has main" in warnings and "not answers.txt" in warnings
    names = git(own, "ls-tree", "--name-only", "gh-pages").split()
    assert "workbench.html" in names and not {"answers.txt", RECORD} & set(names)
    assert SOLUTION_PAGE not in git(own, "rev-list", "--objects", "gh-pages")


def test_a_domain_is_kept_and_a_branch_that_others_changed_is_not_replaced(course):
    public, clone = course.parent / "public", course.parent / "clone"

    def commit(name, *options):
        (clone / name).write_text("cs101.example.org\n")
        git(clone, "add", ".")
        git(clone, "commit", *(options or ("-m", f"Create {name}")))
        git(clone, "push", "--force", public, "HEAD:refs/heads/gh-pages")

    def is_refused():
        before, result = git(public, "rev-parse", "gh-pages"), flowdeck("publish", "public", cwd=course)
        return "did not put there" in result.stderr and git(public, "rev-parse", "gh-pages") == before

    git(course.parent, "init", "clone")
    commit("index.html")
    assert is_refused()
    commit("index.html", "--amend", "-m", "Publish the site")  # as the first release left it
    commit("CNAME")
    site = written(course / "site-student", {"workbench.html": "Ours", "answers.txt": "42"})
    with branch_of(str(public)) as branch:
        branch.replace(site, ["workbench.html"])
    assert git(public, "ls-tree", "--name-only", "gh-pages").split() == [".nojekyll", "CNAME", "workbench.html"]
    assert git(public, "show", "gh-pages:CNAME") == "cs101.example.org\n"

    git(clone, "fetch", public, "gh-pages")
    for options in ((), ("--amend", "--no-edit")):
        git(clone, "reset", "--hard", "FETCH_HEAD")
        commit("syllabus.html", *options)
        assert is_refused()


def test_nothing_is_published_to_nowhere_or_with_a_mistake_though_the_rest_is_built(course):
    assert "nothing was published" in flowdeck("publish", "../missing", cwd=course).stderr
    edit(course / "assignments/parking/assignment.toml", "title =", "titel =")
    result = flowdeck("publish", "public", cwd=course)
    assert result.returncode == 1 and "titel" in result.stderr
    assert git(course.parent / "public", "branch") == ""

    built = course / "site-student/assignments"
    assert (built / "times-table/index.html").exists() and not (built / "parking/index.html").exists()
    assert flowdeck("verify", "times-table", cwd=course).returncode == 0
