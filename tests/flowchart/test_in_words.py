"""A chart in words goes by the numbers that its symbols have."""

from flowdeck.flowchart.in_words import in_words
from flowdeck.publishing.site.spoiled_charts import spoiled_figure

PROGRAM = """Module main()
    Declare Integer n

    For n = 1 To 3
        If n == 2 Then
            Display "two"
        End If
    End For
End Module
"""


def test_steps_have_their_lines_numbers_and_those_that_share_one_are_told_apart(target):
    assert in_words(target(PROGRAM, "a.pseudo").charts.chart("main")) == [
        "1: Start.",
        "2: Declare Integer n.",
        "4: Set n = 1.",
        "4: n <= 3? If Yes, go to 5. If No, go to 9.",
        "5: n == 2? If Yes, go to 6. If No, go to 4, “Set n = n + 1”.",
        '6: Display "two".',
        "4: Set n = n + 1. Go to 4, “n <= 3?”.",
        "9: End.",
    ]


def test_a_wrong_chart_is_told_as_it_is_drawn(target):
    chart = target(PROGRAM, "a.pseudo").charts.chart("main")
    for mistake, words in {
        "no-labels": "5: n == 2? An arrow with no label goes to",
        "dead-end": "4: Set n = n + 1. No arrow leads on.",
        "wrong-shapes": "not in parallelograms or diamonds: “n &lt;= 3?”, “n == 2?”, “Display &quot;two&quot;”.",
        "spaghetti": "<li>n &lt;= 3? If Yes, go to “n == 2?”. If No, go to “End”.",
    }.items():
        assert words in spoiled_figure(chart, mistake, "Wrong")
