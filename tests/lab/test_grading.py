"""`tournament --rule` and `--exercise trail`, from an exported class to its marks and pages."""

import csv
import html
import re
import shutil
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import game
from game.lab.grading.trails import TrailFormat, trail_of
from game.maze.grid import unspell
from game.user_code.time_limit import seconds_charged
from tests.lab.classroom import CLASS, canvas_export, function, moodle_export, starter, zipped
from tests.lab.test_tournament import words_of

RULE = "--rule", "right-hand"
SEED = 2
"""Its first few mazes are enough to tell a walker that avoids its trail from one that cannot turn round."""
needs_compilers = pytest.mark.skipif(not all(map(shutil.which, ["cc", "c++", "javac"])), reason="needs compilers")


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def hand_in(files):
    for name, content in files.items():
        Path("class", name).parent.mkdir(parents=True, exist_ok=True)
        Path("class", name).write_bytes(content if isinstance(content, bytes) else content.encode())


def by_student(ran):
    assert ran.status == 0, ran.err
    return {row["student"]: row for row in ran.rows}


def text_of(page):
    return html.unescape(re.sub(r"<[^>]*>", "", Path(page).read_text(encoding="utf-8")))


@needs_compilers
@pytest.mark.parametrize("export", [moodle_export, canvas_export])
def test_a_class_of_twenty_in_three_languages(mazerace, export, tmp_path):
    Path("class.zip").write_bytes(export(CLASS))
    options = (
        "-n",
        8,
        "--seed",
        SEED,
        "--seconds",
        0.5,
        "--jobs",
        4,
        "--csv",
        "marks.csv",
        "--feedback",
        "pages",
        "--json",
    )
    ran = mazerace("tournament", "class.zip", *RULE, *options)
    rows = sorted(by_student(ran).values(), key=lambda row: row["student_id"])
    assert [(row["diagnosis"], row["score"] == 1) for row in rows] == [(fault, not fault) for *_, fault in CLASS]
    endless, typo, essay = rows[11], rows[16], rows[19]
    assert [endless[key] for key in ("score", "matched", "live", "live_matched")] == [0.75, 6, 6, 6]
    assert ("mouse.cpp:" in typo["cause"], "essay.pdf" in essay["cause"]) == (True, True)
    assert "'gowallRight' was ignored" in rows[15]["cause"]

    assert Path("marks.csv").read_bytes().isascii() or Path("marks.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    with Path("marks.csv").open(encoding="utf-8-sig", newline="") as sheet:
        saved = {row["student"] for row in csv.DictReader(sheet)}
    assert len(saved) == 20
    if export is moodle_export:
        assert {"李雷", "Zoë O'Neil", "Sam Lee (104)", "Sam Lee (105)", "'=Essay"} < saved
    pages = [page.read_text(encoding="utf-8") for page in Path("pages").iterdir()]
    assert len(pages) == 21
    assert not [page for page in pages if re.search(r"<b>|class\.zip|[/\\]mazerace-|" + re.escape(str(tmp_path)), page)]


def test_a_page_shows_the_step_and_its_command_repeats_the_check(mazerace, monkeypatch, tmp_path):
    code = function("left forward right back").replace(
        "    return next", "    print('<i>', senses.steps)\n    return next"
    )
    hand_in({"ada/walker.py": code})
    Path("levels").mkdir()
    Path("levels/a.txt").write_text("######\nS....#\n#.##.#\n#....E\n######\n")
    Path("levels/b.txt").write_text("#####\nS...#\n#.#.#\n#...E\n#####\n")
    Path("levels/dead.txt").write_text("####\nS.#E\n####\n")
    grading = "tournament", tmp_path / "class", *RULE, "--levels", tmp_path / "levels", "--feedback", "pages", "--json"
    row = mazerace(*grading).json
    assert (row["matched"], row["live"], row["live_matched"], row["diagnosis"]) == (1, 2, 0, "left-hand")
    page = text_of("pages/ada.html")
    for words in "is step 2", "The rule turns right, but yours goes straight on", "row 1 and column 1", "<i> 1":
        assert words in page
    pictures = re.findall(
        r'<svg xmlns.*?viewBox="0 0 (.*?) (.*?)".*?<polyline', Path("pages/ada.html").read_text("utf-8"), re.S
    )
    assert [width == height for width, height in pictures] == [True, True]  # Only the smaller maze is square.
    assert str(tmp_path) not in page

    shutil.copytree("levels", "class/ada/levels")
    monkeypatch.chdir("class/ada")
    assert mazerace(*words_of(re.search("mazerace tournament .*", page)[0])[1:]).status == 0
    assert text_of("feedback/walker.html").partition("Score")[2] == page.partition("Score")[2]


def test_an_edited_page_and_another_classes_are_kept(mazerace):
    hand_in({"ada.py": function(), "index.py": function()})
    grading = *RULE, "-n", 1, "--feedback", "class/pages"
    for _ in range(2):
        assert len(mazerace("tournament", "class", *grading, "--json").rows) == 2
    assert sorted(page.name for page in Path("class/pages").iterdir()) == ["ada.html", "index-2.html", "index.html"]
    assert "--force" in mazerace("tournament", "class/ada.py", *grading).err
    Path("class/pages/ada.html").write_text(edited := "Well done!" + text_of("class/pages/ada.html"), encoding="utf-8")
    assert mazerace("tournament", "class", *grading).status == 2
    assert Path("class/pages/ada.html").read_text(encoding="utf-8") == edited


def test_feedback_without_a_rule_shows_a_maze_that_was_not_escaped(mazerace):
    hand_in({"cy.py": "def move(senses):\n    return 'back'\n"})
    assert "student" not in mazerace("tournament", "class", "-n", 2, "--feedback", "pages", "--json").json
    assert "into a wall" in text_of("pages/cy.html")


def test_every_student_has_one_row_whatever_they_handed_in(mazerace):
    odd = {
        "ada.zip": zipped({"a.py": function(), "b.py": function(), "../../out.py": "", "aux.c": "", "a:b": ""}),
        "ben.zip": b"not a zip",
        "cy.rar": "Rar!",
        "dee.java": "class Dee {}",
        "eve/": "",
        "fay/.DS_Store": "",
        "test_all.py": "import unittest",
        "README.md": "",
    }
    Path("class.zip").write_bytes(zipped({f"class/{name}": content for name, content in odd.items()}))
    ran = mazerace("tournament", "class.zip", *RULE, "-n", 4, "--json")
    rows = by_student(ran)
    assert {name: row["score"] for name, row in rows.items()} == dict.fromkeys(
        ["ben", "cy", "dee", "eve", "fay"], 0
    ) | {"ada": 1}
    assert ("not a zip" in rows["ben"]["cause"], "cy.rar" in rows["cy"]["cause"]) == (True, True)
    assert "several programs" in ran.err


def test_a_script_or_a_number_in_a_name_hides_no_ones_work(mazerace):
    hand_in(
        {"ada/w.py": function(), "ada/build.sh": "#!/bin/sh\n", "hw_1_2_ben.py": function(), "hw_1_3_cy.py": function()}
    )
    Path("class/ada/build.sh").chmod(0o755)
    assert [row["score"] for row in mazerace("tournament", "class", *RULE, "-n", 1, "--json").rows] == [1, 1, 1]


def test_one_damaged_file_costs_only_its_owner(mazerace):
    data = bytearray(moodle_export([("Ada", {"a.py": function()}), ("Ben", {"b.py": function()})]))
    data[data.index(b"/a.py") + 10] ^= 0xFF
    Path("class.zip").write_bytes(data)
    rows = by_student(mazerace("tournament", "class.zip", *RULE, "-n", 1, "--json"))
    assert (rows["Ben"]["score"], "a.py could not be unpacked" in rows["Ada"]["cause"]) == (1, True)


def test_the_frozen_ranking_is_graded_again_in_place(mazerace):
    Path("class.zip").write_bytes(moodle_export([("李雷", {"a.py": function()}), ("Ben", {"b.py": "1 / 0"})]))
    frozen = Path(__file__).parents[1] / "fixtures/rankings/by_rule.csv"
    shutil.copy(frozen, "marks.csv")
    assert mazerace("tournament", "class.zip", *RULE, "-n", 4, "--csv", "marks.csv").status == 0
    assert Path("marks.csv").read_bytes() == frozen.read_bytes()


@pytest.mark.parametrize("mazes", ["", "--kind prim --size 9", "--walls 0"])
def test_a_quarter_of_the_mazes_are_dead(mazerace, mazes):
    hand_in({"endless.py": function(stops="")})
    row = mazerace("tournament", "class", *RULE, "-n", 8, *mazes.split(), "--json").json
    assert (row["score"], row["live"], row["diagnosis"]) == (0.75, 6, "never-stops")
    assert mazerace("solve", *words_of(row["command"])[2:], "--json").json["verdict"] == "gave-up"


def trail(old, new):
    return starter("trail.py", old, new)


PRINT = 'print("".join(line))'
TRAILS = {
    "plain": (starter("trail.py"), None),
    "file": (trail("sys.stdin", "open('maze.txt')"), None),
    "lists": (trail(PRINT, "print(line, end='\\n\\n')"), None),
    "twice": (trail("    got_out =", "    print(*map(' '.join, maze), sep='\\n')\n    got_out ="), None),
    "status": (trail('print("I got out." if got_out else', "sys.exit(0 if got_out else"), None),
    "pauses": (starter("trail.py") + "    input('Press Enter')\n", None),
    "left": (trail("1, 0, 3, 2", "3, 0, 1, 2"), "left-hand"),
    "stuck": (trail("1, 0, 3, 2", "1, 0, 3"), "dead-end"),
    "endless": (trail("if maze[row][col] in (START, EXIT)", "if maze[row][col] == EXIT"), "never-stops"),
    "straight": (trail("1, 0, 3, 2", "0, 1, 3, 2").replace("while True", "for _ in range(999)"), "missed-corner"),
    "silent": (trail(PRINT, "pass"), "no-grid"),
    "unmarked": (trail("= TRAIL\n", "= '.'\n"), "no-trail"),
}


def test_programs_that_print_a_trail(mazerace):
    hand_in({f"{name}.py": code for name, (code, _) in TRAILS.items()})
    options = "-n", 16, "--seconds", 0.4, "--jobs", 4, "--feedback", "pages", "--json"
    rows = by_student(mazerace("tournament", "class", "--exercise", "trail", *options))
    assert {name: (row["diagnosis"], row["score"] == 1) for name, row in rows.items()} == {
        name: (mistake, not mistake) for name, (_, mistake) in TRAILS.items()
    }
    assert (rows["endless"]["score"], rows["endless"]["forfeited"]) == (0.75, 1)
    assert "tournament left.py --exercise trail" in text_of("pages/left.html")


def test_a_trail_in_other_symbols_with_a_size_line(mazerace):
    code = trail('"#", "S", "E", "X"', "'1', 'a', 'b', '*'").replace(
        "    maze = [", "    assert input() == '9 14'\n    maze = ["
    )
    hand_in({"ada/main.py": "import maze\nmaze.main()", "ada/maze.py": code, "ada/test_maze.py": "1 / 0"})
    options = "--exercise", "trail", "--symbols", "1 ab*", "--size-line", "--size", "9x14", "-n", 4, "--json"
    assert mazerace("tournament", "class", *options).json["score"] == 1


@needs_compilers
@pytest.mark.parametrize("file", ["ada.cpp", "ada.java"])
def test_each_compiled_trail_starter_is_right(mazerace, file):
    mazerace("starter", file, "--exercise", "trail")
    assert mazerace("tournament", file, "--exercise", "trail", "-n", 4, "--json").json["score"] == 1


@given(
    st.integers(0, 99),
    st.sampled_from(["#.SEX", "# SEX", "#...X", "█ SE*", "10002"]),
    st.sampled_from(["", " ", "  ", "\t", ", "]),
    st.sampled_from(["", "  ", "| "]),
    st.sampled_from(["\n", "\r\n", "\n\n"]),
)
def test_a_trail_is_read_however_it_is_spaced(index, symbols, between, margin, ending):
    level, trails = game.generate(0, index), TrailFormat(symbols)
    marked = trail_of(level.maze, unspell(game.solve(level).route))
    rows = [
        margin + between.join(symbols[-1] if (row, col) in marked else tile for col, tile in enumerate(line))
        for row, line in enumerate(trails.rows(level.maze))
    ]
    output = trails.text(level.maze) + ending.join(["Solved:", *(row.rstrip() for row in rows), "12 steps"])
    assert trails.trail_in(output, level.maze) == marked


def test_time_spent_off_the_processor_does_not_cost_a_mark(mazerace):
    """Sleeping stands in for waiting on a busy machine."""
    hand_in({"ada.py": "import time\ntime.sleep(0.7)\n" + starter("trail.py")})
    assert (
        mazerace("tournament", "class", "--exercise", "trail", "-n", 1, "--seconds", 0.5, "--json").json["score"] == 1
    )
    assert (seconds_charged(1, 8), seconds_charged(1, 30), seconds_charged(0, 8)) == (1, 3, 8)


def test_a_missing_compiler_is_named_in_the_students_row(mazerace, monkeypatch):
    hand_in({"ada.cpp": starter("mouse.cpp")})
    monkeypatch.setenv("PATH", "")
    assert "needs c++, which is not installed" in mazerace("tournament", "class", *RULE, "--json").json["cause"]


@pytest.mark.parametrize(
    ("line", "report"),
    [
        ("random --symbols 12345", "Add --exercise trail"),
        ("random --exercise trail --symbols #.SE", "five characters"),
        ("random --exercise trail --symbols #.SE#", "five characters"),
        ("random --rule right", "no walker called"),
        ("random --rule right-hand --size 3", "no room for a dead one"),
        ("class.zip", "no file"),
    ],
)
def test_a_slip_is_explained(mazerace, line, report):
    ran = mazerace("tournament", *line.split())
    assert (ran.status, report in ran.err) == (2, True)
