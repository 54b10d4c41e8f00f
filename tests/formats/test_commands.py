"""`check` and `convert`."""

import io
import shutil

import pytest

from game.formats import level_files, load
from game.storage.bundled import EXAMPLES

CORRIDOR = "#########\nS.......E\n#########\n"


@pytest.fixture
def level(tmp_path):
    def write(text, name="我的 迷宫.txt"):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return path

    return write


def test_every_example_passes_with_its_doors_known(mazerace):
    ran = mazerace("check", EXAMPLES, "--json")
    assert ran.status == 0
    assert len(ran.rows) == len(list(EXAMPLES.iterdir()))
    assert not [note for row in ran.rows for note in row["notes"] if "is marked" in note]
    stuck = {path.name: row["verdict"] for path, row in zip(level_files(EXAMPLES), ran.rows, strict=True)}
    assert {name: verdict for name, verdict in stuck.items() if verdict != "escaped"} == {
        "island.txt": "trapped",
        "no_way_out.txt": "dead",
    }


def test_check_gives_par(mazerace, level):
    path = level(CORRIDOR)
    assert mazerace("check", path).out == f"ok    {path}: 3x9, escaped, par 1.00 s\n"


@pytest.mark.parametrize(("name", "note"), [("no_way_out.txt", "dead"), ("island.txt", "Race the clock")])
def test_dead_and_trapping_mazes_pass_with_a_note(mazerace, name, note):
    assert note in mazerace("check", EXAMPLES / name, "--json").json["notes"][0]


def test_a_key_out_of_reach_fails(mazerace, level):
    ran = mazerace("check", level("#####\nS...E\n#####\n#.k.#\n#####"), "--json")
    assert (ran.status, ran.rows[0]["readable"], ran.rows[0]["ok"]) == (1, True, False)
    assert "key at 3,2" in ran.err


def test_one_bad_file_does_not_stop_the_others(mazerace, level, tmp_path):
    level("###\nS?E\n###", "1.txt")
    level(CORRIDOR, "more/2.txt")
    level("Not a level.", "notes.md")
    ran = mazerace("check", tmp_path, "--json")
    assert ran.status == 1
    assert [(row["ok"], row["line"], row["column"]) for row in ran.rows] == [(False, 2, 2), (True, None, None)]
    assert "    S?E\n     ^\n" in ran.err


@pytest.mark.parametrize("name", ["missing.txt", "."])
def test_a_path_with_no_level_is_bad_input(mazerace, tmp_path, name):
    ran = mazerace("check", tmp_path / name, EXAMPLES / "first_steps.txt")
    assert ran.status == 2
    assert ran.out.startswith("ok")


def test_overrides_and_standard_input(mazerace, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO("墙墙墙墙\n路路路路\n墙墙墙墙".encode("gbk"))))
    options = ["--encoding", "gbk", "--wall", "墙", "--start", "1,1", "--exit", "(1, 2)"]
    assert mazerace("check", "-", "--json", *options).json["par"] == 0.125


def test_a_malformed_position_is_explained(mazerace, level):
    ran = mazerace("check", level(CORRIDOR), "--start", "left")
    assert ran.status == 2
    assert "row,column" in ran.err


def test_escape_codes_and_markup_stay_text(mazerace, level, tmp_path):
    title = "\x1b[2J[bold]Boo[/bold]"
    source = level(f"title: {title}\nmood: {title}\n{CORRIDOR}")
    ran = mazerace("convert", source, tmp_path / "out.txt")
    assert "\x1b" not in ran.err + mazerace("check", source).out + (tmp_path / "out.txt").read_text()
    assert "[bold]Boo" in ran.err
    assert load(tmp_path / "out.txt").title == title


@pytest.mark.parametrize(
    ("suffix", "lost"),
    [(".txt", None), (".CSV", "title, hint, pace, fog, theme."), (".png", "fog, theme, gem, mud, key.")],
)
def test_convert_names_what_the_target_cannot_hold(mazerace, tmp_path, suffix, lost):
    source, target = EXAMPLES / "night_vault.txt", tmp_path / f"新 level{suffix}"
    ran = mazerace("convert", source, target)
    assert (ran.status, ran.out) == (0, "")
    assert lost in ran.err if lost else load(target) == load(source)
    assert load(target).maze.exits == load(source).maze.exits


def test_convert_never_replaces_its_input(mazerace, tmp_path):
    source = shutil.copy(EXAMPLES / "spaced.txt", tmp_path / "in.txt")
    (tmp_path / "link.txt").hardlink_to(source)
    assert mazerace("convert", source, tmp_path / "link.txt", "--force").status == 2
    assert source.read_bytes() == (EXAMPLES / "spaced.txt").read_bytes()


def test_convert_replaces_another_file_only_when_told(mazerace, level):
    source, target = level(CORRIDOR), level("An evening's work", "old.txt")
    assert "--force" in mazerace("convert", source, target).err
    assert target.read_text() == "An evening's work"
    assert mazerace("convert", source, target, "--force").status == 0
    assert target.read_text() == CORRIDOR
    assert mazerace("convert", source, target).status == 0


@pytest.mark.parametrize(("name", "cause"), [("out.gif", ".txt, .csv, .png"), ("nowhere/out.txt", "out.txt")])
def test_convert_explains_a_target_it_cannot_write(mazerace, level, tmp_path, name, cause):
    ran = mazerace("convert", level(CORRIDOR), tmp_path / name)
    assert ran.status == 2
    assert cause in ran.err
