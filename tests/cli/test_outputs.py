"""A command destroys nothing that it is not about to write again, and finished work is kept."""

import errno
import shutil
from pathlib import Path

import pytest
from PIL import Image

from game.ui.app import App

RELEASED = Path(__file__).parents[1] / "fixtures" / "outputs"
MAZE = b"#####\nS...#\n#.#.#\n#.#.E\n#####\n"
RACE = "play --headless --seed 1"
WRITERS = {
    "out.replay": f"{RACE} --record out.replay",
    "shot.png": f"{RACE} --seconds 0 --screenshot shot.png",
    "out.csv": "simulate -n 3 --csv out.csv",
    "out.png": "simulate -n 3 --plot out.png",
    "out.svg": "simulate -n 3 --plot out.svg",
    "out.pdf": "simulate -n 3 --plot out.pdf",
    "out.txt": "convert level.txt out.txt",
    "classic-12x12-seed1-000001.txt": "generate --seed 1 --count 2 --out .",
}


@pytest.fixture
def run(mazerace, tmp_path, monkeypatch):
    (folder := tmp_path / "work").mkdir()
    monkeypatch.chdir(folder)
    Path("level.txt").write_bytes(b"###\nS.E\n###\n")
    return lambda line: mazerace(*line.split())


def files():
    return {path.name: path.read_bytes() for path in Path().iterdir()}


@pytest.mark.parametrize("name", WRITERS)
def test_another_file_is_replaced_only_by_force_and_a_rerun_works(run, name):
    Path(name).write_bytes(MAZE)
    before, refused = files(), run(WRITERS[name])
    assert (refused.status, refused.out, "--force" in refused.err, files()) == (2, "", True, before)
    assert run(f"{WRITERS[name]} --force").status == 0
    assert Path(name).read_bytes() != MAZE
    assert run(WRITERS[name]).status == 0


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("convert level.txt a.png", f"{RACE} --screenshot a.png"),
        ("convert level.txt a.png", "simulate -n 1 --plot a.png"),
        ("convert level.txt a.csv", "simulate -n 1 --csv a.csv"),
        (f"{RACE} --seconds 0 --screenshot a.png", "simulate -n 1 --plot a.png"),
        ("simulate -n 1 --csv a", f"{RACE} --record a"),
    ],
)
def test_no_option_replaces_what_another_wrote(run, first, second):
    assert run(first).status == 0
    before = files()
    assert (run(second).status, files()) == (2, before)


def test_a_figure_of_ones_own_is_not_taken_for_a_plot(run):
    from matplotlib.figure import Figure

    for name in "a.png", "a.svg", "a.pdf":
        Figure().savefig(name)
        assert run(f"simulate -n 1 --plot {name}").status == 2


def test_a_screenshot_is_a_sound_png(run):
    run(WRITERS["shot.png"])
    with Image.open("shot.png") as picture:
        picture.verify()


@pytest.mark.parametrize("line", ["simulate -n 1 --csv", f"{RACE} --record", f"{RACE} --screenshot"])
def test_not_even_force_replaces_the_walker(run, line):
    Path("w.py").write_text(source := "def w(senses):\n    return 'stop'\n")
    assert "already uses" in run(f"{line} w.py --walker w.py:w --force").err
    assert Path("w.py").read_text() == source


def test_an_empty_file_may_be_filled(run):
    Path("out.csv").touch()
    assert run(WRITERS["out.csv"]).status == 0


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("simulate -n 500 --first 500 --csv a.csv", "simulate -n 500 --csv a.csv"),
        ("simulate -n 10 --csv a.csv", "simulate -n 9 --csv a.csv"),
        ("simulate -n 10 --csv a.csv", "simulate -n 10 --seed 1 --csv a.csv"),
        ("simulate -n 10 --walker pledge,tremaux --csv a.csv", "simulate -n 10 --walker pledge --csv a.csv"),
        ("simulate level.txt --csv a.csv", "simulate -n 10 --csv a.csv"),
        ("simulate level.txt --csv a.csv", "simulate other.txt --csv a.csv"),
        ("simulate -n 1 --csv a.csv", "simulate level.txt --csv a.csv"),
        ("simulate -n 9 --plot a.svg", "simulate -n 3 --plot a.svg"),
        ("generate --seed 1 --count 9 --out a.npz", "generate --seed 1 --count 3 --out a.npz"),
        ("generate --seed 1 --count 9 --out a.npz", "generate --seed 2 --count 9 --out a.npz"),
        ("generate --seed 1 --count 9 --out a.npz", "generate --seed 1 --count 9 --size 9 --out a.npz"),
        *((f"draw level.txt a.{kind}", f"draw other.txt a.{kind}") for kind in ("png", "svg", "gif", "pdf")),
        ("draw --seed 1 --count 3 a.pdf", "draw --seed 2 --count 3 a.pdf"),
        ("play --headless other.txt --record a", "play --headless level.txt --record a"),
        (f"{RACE} --record a", "play --headless --seed 2 --record a"),
        (f"{RACE} --seconds 0 --screenshot a.png", "play --headless level.txt --seconds 0 --screenshot a.png"),
    ],
)
def test_a_commands_own_file_is_kept_from_a_run_that_would_not_write_it_again(run, first, second):
    Path("other.txt").write_bytes(MAZE)
    assert run(first).status == run(first).status == 0
    before, refused = files(), run(second)
    assert (refused.status, "--force" in refused.err, files()) == (2, True, before)
    assert run(f"{second} --force").status == 0


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("simulate -n 5 --first 5 --csv a.csv", "simulate -n 20 --walker right-hand,pledge --csv a.csv"),
        ("simulate level.txt --csv a.csv", "simulate level.txt other.txt --walker right-hand,pledge --csv a.csv"),
        ("generate --seed 1 --count 3 --out a.npz", "generate --seed 1 --count 9 --out a.npz"),
        ("play --headless level.txt --record a", "play --headless level.txt --bot human --record a"),
    ],
)
def test_a_run_that_writes_it_all_again_needs_no_force(run, first, second):
    Path("other.txt").write_bytes(MAZE)
    assert run(first).status == run(second).status == 0


@pytest.mark.parametrize(
    "edit",
    [
        lambda lines: [*lines, "total,,,,,\n"],
        lambda lines: [*lines[:2], lines[2].replace("\n", ",odd one\n"), *lines[3:]],
        lambda lines: [lines[0], *lines[1:], *lines[1:3]],
    ],
)
@pytest.mark.parametrize("mazes", ["-n 5", "level.txt level.txt"])
def test_rows_and_cells_that_the_user_added_are_kept(run, edit, mazes):
    run(f"simulate {mazes} --csv a.csv")
    lines = Path("a.csv").read_text().splitlines(keepends=True)
    if len(edit(lines)) == len(lines) + 2 and "txt" in mazes:
        lines[1] = lines[1].replace("level.txt", "elsewhere.txt")
    Path("a.csv").write_text("".join(edit(lines)), newline="")
    before = files()
    assert (run(f"simulate {mazes} --csv a.csv").status, files()) == (2, before)


@pytest.mark.parametrize("text", ['{"format": 2}', '{"format": 2, "sha256": "", "race": {}}'])
def test_json_that_only_looks_like_a_replay_is_kept(run, text):
    Path("a.replay").write_text(text)
    assert (run(f"{RACE} --record a.replay").status, Path("a.replay").read_text()) == (2, text)


@pytest.mark.parametrize("force", ["", "--force"])
@pytest.mark.parametrize("line", ["simulate -n 200 --csv a.csv", "simulate -n 200 --plot a.svg", "draw --seed 4 a.svg"])
def test_an_unfinished_run_goes_beside_a_finished_one(run, line, force):
    name = line.split()[-1]
    Path("w.py").write_text("def move(senses):\n    return 'stop'\n")
    assert run(f"{line} --walker w.py").status == 0
    finished, odds = Path(name).read_bytes(), 0.05 if "simulate" in line else 1
    Path("w.py").write_text(f"def move(senses):\n    assert senses.random.random() > {odds}\n    return 'stop'\n")
    ran, beside = run(f"{line} --walker w.py {force}"), name.replace(".", "-2.")
    assert (ran.status, Path(name).read_bytes(), beside in ran.err, Path(beside).exists()) == (2, finished, True, True)


def test_a_level_that_no_longer_reads_keeps_its_rows(run):
    Path("other.txt").write_bytes(MAZE)
    run(line := "simulate level.txt other.txt --csv a.csv")
    finished = Path("a.csv").read_bytes()
    Path("other.txt").write_text("")
    assert (run(line).status, Path("a.csv").read_bytes()) == (2, finished)


@pytest.mark.parametrize("name", [name for name in WRITERS if name.startswith(("out", "shot"))])
def test_a_file_that_windows_will_not_replace_gets_a_neighbour(run, monkeypatch, name):
    def replace(source, target, usual=Path.replace):
        if Path(target).name == name:
            raise PermissionError(errno.EACCES, "Access is denied", str(source))
        return usual(source, target)

    Path(name).write_bytes(MAZE)
    monkeypatch.setattr(Path, "replace", replace)
    ran, kept = run(f"{WRITERS[name]} --force"), name.replace(".", "-2.")
    assert (ran.status, kept in ran.err, Path(name).read_bytes()) == (2, True, MAZE)
    assert set(files()) == {"level.txt", name, kept}
    assert run(WRITERS[name].replace(name, kept)).status == 0  # It is known as that option's own.
    assert ran.out or name == "out.txt"


@pytest.mark.parametrize("frames", [1, 400])
def test_closing_the_window_early_keeps_a_good_replay(run, monkeypatch, frames):
    run(WRITERS["out.replay"])
    before = files()
    monkeypatch.setattr(App, "run", lambda app, until=None: (app.frame(frames), app.quit()))
    monkeypatch.setattr(App, "is_soon_done", lambda app, job: bool(job.result()))  # Or the loop would run for that.
    ran = run("play --seed 1 --difficulty easy --record out.replay")
    assert (ran.status, "left as it was" in ran.err, files()) == (0, True, before)


def test_a_headless_race_that_was_cut_short_is_recorded_unless_it_is_empty(run):
    run(f"{RACE} --record a --seconds 0")
    assert run("replay a --verify --json").json["ticks"] == 0
    for seconds in 1, 0:
        run(f"{RACE} --record a --seconds {seconds}")
        assert run("replay a --verify --json").json["ticks"] == 120


def test_a_race_that_was_cut_short_goes_beside_a_finished_replay(run):
    run(f"{RACE} --record a.replay")
    assert run(f"{RACE} --record a.replay --seconds 1").status == 2
    assert [run(f"replay {name}.replay --verify --json").json["winner"] for name in ("a", "a-2")] == ["player", None]


SWEEP = "simulate --walls 0.2,0.3 --walker right-hand,pledge --csv"


@pytest.mark.parametrize("force", ["", "--force"])
def test_a_run_that_continues_a_csv_adds_to_it(run, force):
    run(f"{SWEEP} whole.csv -n 30")
    run(f"{SWEEP} parts.csv -n 1")
    for part in "-n 9 --first 1", "-n 20 --first 10", "-n 20 --first 10":
        assert run(f"{SWEEP} parts.csv {part} {force}").status == 0
    assert Path("parts.csv").read_bytes() == Path("whole.csv").read_bytes()


@pytest.mark.parametrize(
    "change",
    ["--seed 1", "--size 13", "--kind prim", "--walls 0.3", "--walker tremaux", "--first 11", "--first 2 -n 3"],
)
def test_a_run_that_does_not_fit_on_to_a_csv_is_refused(run, change):
    run(f"{SWEEP} a.csv -n 10")
    before, line = files(), f"{SWEEP} a.csv -n 10 --first 10 {change}"
    assert (run(line).status, files()) == (2, before)
    assert run(f"{line} --force").status == 0
    assert not Path("a.csv").read_text().splitlines()[1].startswith("0,")


def test_a_csv_of_the_first_release_can_be_continued(run):
    old = Path(shutil.copy(RELEASED / "1.0.0.csv", "a.csv")).read_text().splitlines()
    for _ in range(2):
        assert run("simulate -n 2 --first 5 --size 5x5 --csv a.csv").status == 0
    lines = Path("a.csv").read_text().splitlines()
    assert lines[1:6] == [f"{line},,,," for line in old[1:]]
    assert (len(lines), {line.count(",") for line in lines}) == (8, {9})


@pytest.mark.parametrize("options", ["--jobs 1", "--jobs 2", "--jobs 1 --walls 0.3,0.1"])
def test_the_mazes_before_a_walkers_failure_are_kept(run, monkeypatch, options):
    monkeypatch.setattr("game.lab.simulate.simulation._WORTH_PROCESSES", 0)
    Path("w.py").write_text("def w(senses):\n    assert senses.random.random() > 0.002\n    return 'stop'\n")
    line = f"simulate --walker w.py:w,pledge --json {options}"
    ran = run(f"{line} -n 5000 --csv cut.csv")
    done = ran.rows[0]["mazes"]
    assert (ran.status, f"--index {done}:" in ran.err, "rows are in cut.csv" in ran.err) == (2, True, True)
    assert ran.rows == [row | {"complete": False} for row in run(f"{line} -n {done} --csv whole.csv").rows]
    assert Path("cut.csv").read_bytes() == Path("whole.csv").read_bytes()


def test_a_run_that_finishes_nothing_leaves_the_csv_alone(run):
    run(WRITERS["out.csv"])
    before = Path("out.csv").read_bytes()
    Path("w.py").write_text("def w(senses):\n    1 / 0\n")
    assert run("simulate --walls 0 --walker w.py:w --csv out.csv").status == 2
    assert Path("out.csv").read_bytes() == before
