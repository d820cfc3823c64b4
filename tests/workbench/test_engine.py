"""The engine in Chromium, where things go on too long or go wrong."""

import base64

import pytest
from support.workbench import bare_engine, program_of

NO_ENTRIES = {"entries": [], "seed": 1}
ENDLESS = program_of("Declare Integer n = 0\nWhile n >= 0\n    Set n = n + 1\nEnd While\n")
GREETING = program_of('Display "Hi"\n')
UNTRANSLATED = "import fractions\nprint(fractions.Fraction(int(input('Top? ')), 6))\n"


def python(text):
    return program_of(text, "program.py")


def printed(result):
    return "".join(piece.get("output", "") for piece in result["transcript"])


@pytest.mark.parametrize(
    ("call", "program"),
    [("run", ENDLESS), ("runPython", python("print(sum(range(10 ** 12)))"))],
    ids=["ours", "real Python within one call"],
)
@pytest.mark.some(0)
def test_stop_ends_a_run_while_the_chart_still_follows(engine, call, program):
    getattr(engine, call)(python("print(1)"), NO_ENTRIES)  # so that both workers have started
    engine.analyse(GREETING)
    script = """async ([call, program, settings, other]) => {
        const running = engine[call](program, settings).catch((error) => error.kind);
        const { charts } = await engine.analyse(other);
        engine.stop();
        return [await running, charts[0].words.length];
    }"""
    outcome, symbols = engine.page.evaluate(script, [call, program, NO_ENTRIES, GREETING])
    assert (outcome, symbols) == ("stopped", 3)
    assert printed(getattr(engine, call)(python("print(6 * 7)"), NO_ENTRIES)) == "42\n"


def test_an_endless_loop_meets_a_limit_and_its_output_is_cut(engine):
    result = engine.run(python("n = 0\nwhile True:\n    n += 1\n    print('x' * 999)\n"), NO_ENTRIES)
    assert result["state"] == "stopped" and "--" not in result["error"]["hint"]
    assert len(printed(result)) < 101_000 and "characters are left out" in printed(result)


@pytest.mark.parametrize("call", ["run", "runPython"])
def test_deep_calls_work_and_endless_ones_are_an_error_of_the_programs(engine, call):
    counting = "def depth(n):\n    if n == 0:\n        return 0\n    return 1 + depth(n - 1)\nprint(depth({}))\n"
    assert printed(getattr(engine, call)(python(counting.format(900)), NO_ENTRIES)) == "900\n"
    assert getattr(engine, call)(python(counting.format(-1)), NO_ENTRIES)["error"]["line"] in (2, 4)


@pytest.mark.parametrize(
    ("call", "text"),
    [
        ("run", "class A:\n    def __str__(self):\n        return 'a' + str(self)\nprint(A())\n"),
        ("otherForm", "x = " + "1 + " * 20_000 + "1"),
    ],
    ids=["calls", "text"],
)
@pytest.mark.some(1)
def test_what_overflows_the_browsers_stack_is_explained_and_the_engine_goes_on(
    browser, workbench_site, address, call, text
):
    with bare_engine(browser, workbench_site, address) as engine:
        assert "nested too deeply" in getattr(engine, call)(python(text), NO_ENTRIES)["refused"]["message"]
        assert "42" in str(getattr(engine, call)(python("print(42)"), NO_ENTRIES))


def test_what_cannot_be_translated_runs_only_as_real_python(engine):
    assert engine.run(python(UNTRANSLATED), NO_ENTRIES)["refused"]["needsRealPython"]
    assert engine.trace(python(UNTRANSLATED), NO_ENTRIES)["refused"]["needsRealPython"]
    assert not engine.run(python("print("), NO_ENTRIES)["refused"]["needsRealPython"]
    assert engine.runPython(python(UNTRANSLATED), NO_ENTRIES)["state"] == "waiting"
    result = engine.runPython(python(UNTRANSLATED), {"entries": ["4"], "seed": 1})
    assert result["transcript"] == [{"output": "Top? \n"}, {"entry": "4"}, {"output": "2/3\n"}]


def test_real_python_waits_for_an_entry_in_spite_of_a_bare_except(engine):
    asking = "while True:\n try:\n  try: print(int(input()) * 2)\n  except: print('no')\n except: pass\n"
    result = engine.runPython(python(asking), {"entries": ["x", "4"], "seed": 1})
    assert (result["state"], printed(result)) == ("waiting", "no\n8\n")


def test_real_python_has_the_programs_files_and_the_whole_library(engine):
    main = "import helper, pickle, sys\nopen('out.txt', 'w').write(helper.WORD + open('in.txt').read())\n"
    files = {"main.py": main + "print(sys.stdin.readline(), end='')\nhelper.fail()\n", "in.txt": "!"}
    for word in ("one", "two"):
        files["helper.py"] = f"WORD = {word!r}\ndef fail():\n    return 1 / 0\n"
        result = engine.runPython({"main": "main.py", "files": files}, {"entries": ["typed"], "seed": 1})
        assert (result["written"], printed(result)) == ({"out.txt": f"{word}!"}, "typed\n")
        assert (result["error"]["file"], result["error"]["line"]) == ("helper.py", 3)


def test_real_python_has_no_origin_and_so_none_of_the_sites_storage(engine):
    engine.runPython(python("pass"), NO_ENTRIES)
    assert "null" in [worker.evaluate("self.origin") for worker in engine.page.workers]


@pytest.mark.some(0)
def test_untranslated_python_is_checked_only_on_request(engine):
    solution = engine.page.evaluate("flowdeck.loadSolution('card-sums/part2')")["files"]["part2.py"]
    right = python(f"import fractions\nfractions.Fraction(1, 2)\n{solution}")
    report = engine.check(right, "card-sums/part2")
    assert report["needsRealPython"] and report["verdict"] == "not checked" and "--run" not in str(report)
    assert engine.check(right, "card-sums/part2", {"realPython": True})["passed"]
    assert engine.check(right, "card-sums/part3", {"realPython": True})["verdict"] == "not met"


def test_only_the_latest_of_several_analyses_is_answered(engine):
    programs = [program_of(f"Display {number}\n") for number in range(3)]
    answers = engine.page.evaluate("(all) => Promise.all(all.map((one) => engine.analyse(one)))", programs)
    assert answers[:2] == [None, None] and "Display 2" in answers[2]["charts"][0]["svg"]


@pytest.mark.some(0)
def test_the_pdf_engine_is_fetched_only_when_asked_for_and_again_after_a_failure(browser, workbench_site, address):
    with bare_engine(browser, workbench_site, address) as engine:
        asked = []
        engine.page.route("**/typst-*", lambda route: asked.append(route) or route.abort())
        assert list(engine.exportChart(GREETING, "svg", {"name": "Zoë"})["files"]) == ["program-flowchart.svg"]
        assert list(engine.exportPseudocode(GREETING, "txt", {"name": "Zoë"})["files"]) == ["program-pseudocode.txt"]
        assert asked == []
        assert engine.exportChart(GREETING, "pdf", {})["refused"]["kind"] == "download"
        assert engine.page.evaluate("engine.status('documents').state") == "failed"
        engine.page.unroute("**/typst-*")
        engine.page.route("**/cjk-font-*", lambda route: asked.append(route.request.url) or route.abort())
        asked.clear()
        assert engine.exportChart(GREETING, "pdf", {"name": "Zoë"})["warnings"] == asked == []
        made = engine.exportChart(GREETING, "pdf", {"name": "李"})
        assert base64.b64decode(made["files"]["program-flowchart.pdf"]).startswith(b"%PDF")
        why, what = made["warnings"]
        assert "could not be fetched" in why and what == "the workbench has no font with 李 (U+674E)"
        engine.page.unroute("**/cjk-font-*")
        assert engine.exportChart(GREETING, "pdf", {"name": "李 陳 さくら 김민준"})["warnings"] == []


@pytest.mark.parametrize(
    "spoil",
    [
        lambda route: route.abort(),
        lambda route: route.fulfill(status=503),
        lambda route: route.fulfill(body=route.fetch().body()[:-9]),
        lambda route: route.fulfill(body=route.fetch().body()[:-9] + bytes(9)),
    ],
    ids=["no connection", "server error", "cut short", "damaged"],
)
@pytest.mark.some(0)
def test_a_failed_download_says_so_and_a_retry_answers_what_was_waiting(browser, workbench_site, address, spoil):
    with bare_engine(browser, workbench_site, address) as engine:
        engine.page.route("**/flowdeck-*.pack", spoil)
        engine.page.evaluate("(program) => { window.waiting = engine.analyse(program) }", GREETING)
        engine.page.wait_for_function("engine.status('engine').state === 'failed'", timeout=120_000)
        assert "again" in engine.page.evaluate("engine.status('engine').message")
        engine.page.unroute("**/flowdeck-*.pack")
        assert engine.page.evaluate("engine.retry(), waiting")["charts"][0]["name"] == "main"
