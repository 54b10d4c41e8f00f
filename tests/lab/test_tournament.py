import csv
import os
import shlex
from pathlib import Path

import pytest

import game

RIGHT = "def move(senses):\n    return next(way for way in ('right', 'forward', 'left', 'back') if senses.open[way])\n"
LEFT = RIGHT.replace("'right', 'forward', 'left'", "'left', 'forward', 'right'")
BROKEN = {
    "typo": ("def move(senses)\n", "SyntaxError"),
    "raises": ("def move(senses):\n    return 1 / 0\n", "raises.py, line 2: return 1 / 0"),
    "rams": ("def move(senses):\n    return 'back'\n", "into a wall"),
    "loops": ("def move(senses):\n    while True: pass\n", "loops.py, line 2"),
    "dies": ("import os\ndef move(senses):\n    os._exit(3)\n", "with status 3"),
    "asks": ("def move(senses):\n    return input()\n", "EOFError"),
}


@pytest.fixture(autouse=True)
def hand_in(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def write(name, code):
        Path("class", name).parent.mkdir(parents=True, exist_ok=True)
        Path("class", name).write_text(code)

    return write


def words_of(command):
    if os.name == "nt":  # Only double quotes count there, and a backslash is part of a path.
        return [word.strip('"') for word in shlex.split(command, posix=False)]
    return shlex.split(command)


def by_name(ran):
    assert ran.status == 0, ran.err
    return {Path(row["walker"]).stem: row for row in ran.rows}


def test_a_class_of_twenty_with_six_broken(mazerace, hand_in):
    for name, (code, _) in BROKEN.items():
        hand_in(f"{name}.py", code)
    for number in range(12):
        hand_in(f"right{number}.py", "print('hello')\n" + RIGHT)
    hand_in("left.py", LEFT)
    hand_in("quits.py", "def move(senses):\n    return 'stop'\n")
    ran = mazerace("tournament", "class", "-n", 8, "--seed", 4, "--seconds", 0.5, "--json", "--csv", "marks.csv")
    rows = by_name(ran)
    assert (len(rows), ran.err) == (20, "")

    solutions = [game.solve(game.generate(4, index)) for index in range(60)]
    shares = [each.shortest / each.steps for each in solutions if each.shortest][:8]
    assert rows["right0"]["score"] == pytest.approx(sum(shares) / 8)
    assert [row["score"] for row in ran.rows] == sorted((row["score"] for row in ran.rows), reverse=True)
    assert [row["rank"] for row in ran.rows] in ([1] + [2] * 12 + [14] * 7, [1] * 12 + [13] + [14] * 7)
    for name, (_, cause) in BROKEN.items():
        row = rows[name]
        assert (row["escaped"], row["crashed"], row["timed_out"]) == ((0, 0, 8) if name == "loops" else (0, 8, 0))
        assert cause in row["cause"]
    assert (rows["quits"]["score"], rows["quits"]["crashed"], rows["loops"]["forfeited"]) == (0, 0, 5)
    with Path("marks.csv").open() as sheet:
        saved = [(row["walker"], float(row["score"])) for row in csv.DictReader(sheet)]
    assert saved == [(row["walker"], row["score"]) for row in ran.rows]


@pytest.mark.parametrize("fault", ["1 / 0", "__import__('os')._exit(1)", "sum(range(10**15))"])
def test_a_fault_costs_one_maze_and_its_command_shows_it(mazerace, hand_in, monkeypatch, fault):
    monkeypatch.setenv("MAZERACE_MOVE_SECONDS", "0.3")
    Path("levels").mkdir()
    for name, length in ("a", 2), ("b", 6), ("c", 3):
        Path(f"levels/{name}.txt").write_text(f"{'#' * (length + 2)}\nS{'.' * length}E\n{'#' * (length + 2)}\n")
    Path("levels/dead.txt").write_text("####\nS.#E\n####\n")
    hand_in("it's.py", f"def move(senses):\n    if senses.steps == 5: {fault}\n    return 'forward'\n")
    ran = mazerace("tournament", "class", "--levels", "levels", "--json")
    row = ran.json
    assert (row["mazes"], row["escaped"], row["crashed"] + row["timed_out"]) == (3, 2, 1)
    assert "dead.txt has no way out" in ran.err
    shown = mazerace("solve", *words_of(row["command"])[2:], "--trace")
    assert (shown.out.count("forward"), "SXXXXX.E" in shown.out, "after 5 steps" in shown.err) == (5, True, True)


def test_the_command_names_the_generated_maze(mazerace, hand_in):
    hand_in("late.py", RIGHT.replace("    return", "    assert senses.steps < 30\n    return"))
    row = mazerace("tournament", "class", "--size", "9x13", "--walls", 0.2, "--seed", 3, "-n", 20, "--json").json
    assert 0 < row["crashed"] < 20
    assert row["cause"].splitlines()[0].split(". ")[0] in mazerace("solve", *words_of(row["command"])[2:]).err


def test_a_walker_that_is_slow_at_every_move_meets_the_limit_for_a_maze(mazerace, hand_in):
    hand_in("slow.py", "import time\ndef move(s):\n    time.sleep(0.01)\n    return 'back' if s.steps else 'forward'\n")
    assert "0.2 s for one maze" in mazerace("tournament", "class", "-n", 1, "--seconds", 0.2, "--json").json["cause"]


def test_what_counts_as_a_submission(mazerace, hand_in):
    hand_in(
        "ada/src/main.py", "from ways import WAYS\n" + RIGHT.replace("('right', 'forward', 'left', 'back')", "WAYS")
    )
    hand_in("ada/src/ways.py", "WAYS = 'right', 'forward', 'left', 'back'")
    mazerace("starter", "class/ben.py")
    hand_in("cy.cpp", "int main() {")
    hand_in("dee/essay.txt", "")
    hand_in("notes.txt", "")
    hand_in("__pycache__/x.py", RIGHT)
    ran = mazerace("tournament", "class", "right-hand", "-n", 2, "--json")
    assert {name: row["rank"] for name, row in by_name(ran).items()} == {
        "ada": 1,
        "ben": 1,
        "right-hand": 1,
        "cy": 4,
        "dee": 4,
    }
    assert "notes.txt is no walker" in ran.err


def test_the_csv_keeps_names_as_text_and_replaces_only_itself(mazerace):
    Path("=1+1.py").write_text(RIGHT)
    for _ in range(2):
        assert mazerace("tournament", "=1+1.py", "-n", 1, "--csv", "marks.csv").status == 0
    assert Path("marks.csv").read_text().splitlines()[1].startswith("'=1+1.py,1,")
    Path("marks.csv").write_text("name,mark\n")
    assert mazerace("tournament", "right-hand", "--csv", "marks.csv").status == 2
    assert Path("marks.csv").read_text() == "name,mark\n"


@pytest.mark.parametrize(
    ("line", "report"),
    [
        ("clas", "no walker called"),
        ("nobody.py", "no file"),
        (".", "holds no walkers"),
        ("random --levels . -n 3", "either"),
    ],
)
def test_a_slip_is_explained(mazerace, line, report):
    ran = mazerace("tournament", *line.split())
    assert (ran.status, report in ran.err) == (2, True)


def test_the_command_reads_a_level_in_the_same_way(mazerace, hand_in):
    hand_in("ada.py", "def move(senses): return 'forward'")
    Path("odd.txt").write_text("aaaaa\nbbbba\naaaba\naaaca\n")
    reading = "--wall", "a", "--floor", "b", "--exit-symbol", "c", "--start", "1,1"
    row = mazerace("tournament", "class", "--levels", "odd.txt", *reading, "--json").json
    assert "at 1,3, facing east after 2 steps" in mazerace("solve", *words_of(row["command"])[2:]).err


GRADING = "tournament", "class", "-n", 3, "--csv", "marks.csv"


@pytest.mark.parametrize(
    "edit",
    [
        lambda text: text + "late.py,3,0.5,3,3,0,0,0,,\n",
        lambda text: text.replace(",,\n", ",,,8/10\n", 1),
        lambda text: text.replace(",0.", ",1.", 1),
    ],
    ids=["a row", "a cell", "a score"],
)
def test_what_the_teacher_put_in_the_csv_is_kept(mazerace, hand_in, edit):
    hand_in("ada.py", RIGHT)
    assert mazerace(*GRADING).status == mazerace(*GRADING).status == 0
    Path("marks.csv").write_text(marked := edit(Path("marks.csv").read_text()), newline="")
    ran = mazerace(*GRADING)
    assert (ran.status, "--force" in ran.err, Path("marks.csv").read_text()) == (2, True, marked)


def test_a_class_is_graded_again_after_late_and_mended_work_but_not_on_other_mazes(mazerace, hand_in):
    hand_in("ada.py", BROKEN["typo"][0])
    mazerace(*GRADING)
    os.utime("marks.csv", (0, 0))
    hand_in("ada.py", RIGHT)
    hand_in("ben.py", LEFT)
    assert mazerace(*GRADING).status == 0
    marks = Path("marks.csv").read_text()
    assert (marks.count("\n"), "SyntaxError" in marks) == (3, False)
    assert (mazerace(*GRADING, "--seed", 1).status, Path("marks.csv").read_text()) == (2, marks)


@pytest.mark.parametrize("code", [BROKEN["loops"][0], "while True: pass"], ids=["moving", "loading"])
def test_a_time_out_names_the_option_that_sets_it(mazerace, hand_in, code):
    hand_in("slow.py", code)
    cause = mazerace("tournament", "class", "-n", 1, "--seconds", 0.1, "--json").json["cause"]
    assert "--seconds" in cause
    assert "MAZERACE" not in cause
