"""What `workings verify` finds over many seeds."""

from classroom import RECTANGLE, run


def verify(folder, text, *options, fails=False):
    path = folder / "own-01.yaml"
    path.write_text(text, encoding="utf-8")
    return run("verify", path, "--seeds", 40, *options, fails=fails)


def test_mistakes_with_the_same_value_are_reported(tmp_path):
    [line] = verify(tmp_path, RECTANGLE + "  other: {half: (width + height) / 2, say: No.}", "--json").lines
    assert line["indistinguishable"] == [{"part": "half", "mistakes": ["added", "other"], "seeds": 40}]


def test_redraws_and_variety_are_counted(tmp_path):
    # 2 + 2 = 2 * 2, so half of all draws are turned down, and one variant is left.
    text = RECTANGLE.replace("from: 11, to: 499", "one_of: [2, 3]").replace(
        "from: 503, to: 997", "one_of: [2]"
    )
    [line] = verify(tmp_path, text, "--json").lines
    assert (line["distinct"], line["sharing_rate"]) == (1, 1)
    assert 0.3 < line["redraw_rate"] < 0.7


def test_widest_range_is_in_units_of_the_last_place(tmp_path):
    # A third cut off at 4 decimals is 0.3333, which is 10 units short after multiplying by 30.
    text = "title: T\nstatement: S\nsteps:\n  third: {is: 1 / 3}\n  ten: {is: 30 * third, ask: A}"
    [line] = verify(tmp_path, text, "--json").lines
    assert line["widest_range"] == {"part": "ten", "units_in_last_place": 10}


def test_an_answer_that_breaks_its_own_rule_fails(tmp_path):
    ran = verify(tmp_path, RECTANGLE.replace("places: 0,", "unit: proportion,"), fails=True)
    assert "own-01.yaml, line 7" in ran.err
    assert "seed 0" in ran.out


def test_bad_latex_fails(tmp_path):
    assert "\\frax" in verify(tmp_path, RECTANGLE.replace("A rectangle is", r"$\frax{1}$ is"), fails=True).err


def test_scaffolds_pass_and_never_overwrite(room):
    run("new", room.course, "motion")
    run("new", room.course, "motion")
    assert [line["problem"] for line in run("verify", room.course, "--seeds", 5, "--json").lines] == [
        "motion-01",
        "motion-02",
        "shapes-01",
    ]
    assert "already" in run("new", room.course, "shapes", "shapes-01", fails=True).err
    assert room.problem.read_text() == RECTANGLE
