"""`run:COMMAND`, the protocol of mms, and the starters."""

import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import game
from game.formats import parse
from game.kernels.kernel import interpreted
from game.maze.grid import spell, unspell
from game.maze.tiles import BLOCK, SOLID
from game.maze.walkers.prints_and_marks import Journal
from game.maze.walkers.trace import route_of
from game.maze.walkers.user_walker import Attempt, Leg, WalkerError
from game.maze.walkers.walking import route_after, walk_to_fault
from game.user_code.finding import find_walker
from game.user_code.mms_protocol import Mouse

LEVEL = "#####\nS...#\n#.#.#\n#.#.E\n#####\n"
TILES = parse(LEVEL.encode(), "level").maze
CELLS = parse(b"o---o---o---o\n|           |\no   o---o   o\n| S | G     |\no---o---o---o\n", "level").maze
ASK = "import sys\ndef ask(line):\n    print(line)\n    return input()\n"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("level.txt").write_text(LEVEL)


def python(file="program.py"):
    return "run:" + shlex.join([Path(sys.executable).as_posix(), "-S", file])


def program(code):
    Path("program.py").write_text(ASK + code)
    return python()


def converse(maze, commands):
    log, journal = bytearray(), Journal()
    mouse = Mouse("mouse", Attempt(maze, 0), log, journal)
    replies = " ".join(filter(None, map(mouse.obey, commands.split(";"))))
    return replies, spell(route_of(bytes(log))), journal


@pytest.mark.parametrize(
    ("maze", "commands", "replies", "route"),
    [
        (TILES, "mazeWidth;mazeHeight;wasReset", "5 5 false", ""),
        (TILES, "wallFront;wallRight;wallBack;wallLeft", "false true true true", ""),
        (TILES, "wallFront 6;wallFront 7;wallFront 99999999999;wallFront 0", "false true true false", ""),
        (TILES, "moveForward 0;moveForward x;moveForward 4;moveForward", "crash crash crash crash", "EEE"),
        (CELLS, "moveForwardHalf 2;turnRight;moveForwardHalf;wallLeft;wallFront", "ack ack ack true false", "NN"),
        (CELLS, "moveForwardHalf;wallFrontRight;wallBackRight;moveForwardHalf 5", "ack false true crash", "NN"),
        (CELLS, "moveForwardHalf;turnLeft;moveForward;turnLeft;moveForward", "ack ack crash ack crash", ""),
        (TILES, "moveForward;turnRight90;moveForward;turnLeft;wallFront", "ack ack ack ack true", "ES"),
        (TILES, "moveForward;turnRight;moveForward;ackReset;moveForward", "ack ack ack ack ack", "ESNWE"),
        (TILES, "hello;;MOVEFORWARD;setColor;setWall 0 0;setText 99 0 x;wallFrontLeft", "true", ""),
        (
            TILES,
            "moveForward 3;getStat total-effective-distance;getStat best-run-turns;getStat",
            "ack 2.5 -1 -1",
            "EEE",
        ),
        (CELLS, "mazeWidth;mazeHeight;wallFront;wallRight;wallFront 3", "3 2 false true true", ""),
        (CELLS, "moveForward;turnRight;moveForward 2;getStat total-distance", "ack ack ack 3", "NNEEEE"),
    ],
)
def test_the_protocol(maze, commands, replies, route):
    assert converse(maze, commands)[:2] == (replies, route)


@pytest.mark.parametrize("command", ["turnRight45", "turnLeft45"])
def test_diagonal_running_is_refused_by_name(command):
    with pytest.raises(WalkerError, match=command):
        converse(CELLS, command)


@pytest.mark.parametrize(
    "text",
    [
        "+---+---+---+\n|       |   |\n+   +   +   +\n|   |       |\n+---+---+---+\n",
        "┌──┬──┬──┐\n│     │  │\n├  ┼  ┼  ┤\n│  │     │\n└──┴──┴──┘\n",
        " _ _ _\n|   | |\n|_|_ _|\n",
        "0 0 0 1 1 1\n0 1 1 0 0 1\n1 0 0 0 1 1\n1 1 1 1 0 0\n2 0 0 1 1 0\n2 1 1 1 0 1",
    ],
)
def test_a_closed_drawing_or_list_of_any_size_is_in_cells_and_stays_so(mazerace, text):
    Path("small.map").write_text(text, encoding="utf-8")
    mazerace("convert", "small.map", "small.txt")
    for file in "small.map", "small.txt":
        assert converse(game.load(file).maze, "mazeWidth;mazeHeight")[0] == "3 2"
    assert "mouse" in mazerace("convert", "small.map", "small.csv").err


def test_marks_count_from_the_bottom_left_and_show_from_their_step():
    commands = "setColor 0 0 G;setText 2 1 two words;setWall 1 0 w;moveForward;clearAllColor;clearWall 0 0 e"
    journal = converse(CELLS, commands)[2]
    assert journal.marks_at(2) == {"color": {}, "text": {((1, 5), 0): "two words"}, "wall": {}}
    assert (journal.marks_at(1)["color"], journal.marks_at(1)["wall"]) == ({((3, 1), 0): "G"}, {((3, 1), 0): "|"})
    assert converse(TILES, "setColor 0 3 r")[2].marks_at(0) == {"color": {(TILES.start, 0): "r"}}


WORDS = ["moveForward", "moveForward 2", "moveForward -1", "turnLeft", "turnRight", "ackReset", "wallBack 3"]


@given(st.sampled_from([TILES, CELLS]), st.lists(st.sampled_from(WORDS) | st.text(max_size=8), max_size=60))
def test_no_commands_take_it_through_a_wall(maze, commands):
    route = unspell(converse(maze, ";".join(commands))[1])
    assert not any(SOLID[maze.cells[cell]] for cell in maze.cells_along(route))


@pytest.mark.parametrize(
    ("file", "build", "run"),
    [
        ("ada.py", "", python("ada.py")),
        ("ada.cpp", "c++ -o ada ada.cpp", "run:./ada"),
        ("ada.java", "javac ada.java", "run:java Mouse"),
    ],
)
def test_each_starter_follows_the_right_hand_wall(mazerace, file, build, run):
    assert mazerace("starter", file).status == 0
    if build:
        if not shutil.which(build.split()[0]):
            pytest.skip("Its compiler is not installed.")
        subprocess.run(build.split(), check=True)
    maze = "--seed", 2, "--kind", "prim", "--json"
    ran = mazerace("solve", *maze, "--walker", run)
    assert (ran.json["verdict"], ran.json["route"]) == ("escaped", mazerace("solve", *maze).json["route"])
    assert ran.err == "The maze is 12 cells wide.\n"


def test_a_starter_runs_as_it_says_with_no_python_on_the_path(mazerace, monkeypatch):
    mazerace("starter", "ada.py")
    monkeypatch.setattr(shutil, "which", lambda name: None)
    assert game.solve(game.load("level.txt"), "run:python ada.py").route == "ESSNNEESSE"


def test_a_starter_does_not_replace_a_students_work(mazerace):
    Path("ada.py").write_text("mine")
    assert (mazerace("starter", "ada.py").status, Path("ada.py").read_text()) == (2, "mine")


def test_a_program_goes_wherever_a_walker_goes(mazerace, monkeypatch):
    monkeypatch.setattr("game.lab.simulate.simulation._WORTH_PROCESSES", 0)
    mazerace("starter", "a,b.py")
    walker = python("a,b.py")
    options = "-n", 4, "--kind", "prim", "--jobs", 2, "--json"
    built_in, own = mazerace("simulate", *options, "--walker", f"right-hand,{walker}").rows
    assert own == built_in | {"walker": walker}
    assert game.solve(game.load("level.txt"), walker).route == "ESSNNEESSE"
    assert (
        mazerace("play", "level.txt", "--headless", "--bot", "idle", "--walker", walker, "--json").json["winner"]
        == "walker"
    )
    assert mazerace("race", "level.txt", "-n", 2, "--walker", walker).status == 0


def test_it_meets_a_block_only_from_the_step_when_that_was_set(mazerace):
    mazerace("starter", "program.py")
    blocked = TILES.with_tile(BLOCK, [(2, 1), (2, 3)])
    assert spell(route_after([Leg(TILES, unspell("ESSNN"))], blocked, find_walker(python()), 0)).startswith(
        "ESSNNEEWWW"
    )


def test_each_printed_line_belongs_to_its_step():
    walker, journal = find_walker(program("for n in 'abc':\n print(n, file=sys.stderr); ask('moveForward')")), Journal()
    assert walk_to_fault(TILES, walker, 0, interpreted, journal).verdict == "trapped"
    assert journal.lines_at(1, 9) == [(0, "a"), (1, "b")]


@pytest.mark.parametrize(
    ("code", "report"),
    [
        ("ask('moveForward'); 1 / 0", "after 1 steps. The walker"),
        ("1 / 0", "  ZeroDivisionError: division by zero"),
        ("sys.exit('Exception in thread main: Oops' + '\\n at' * 9)", "1.\n  Exception in thread main: Oops"),
        ("while True: pass", "time limit of 1 s"),
        ("while True: print('hello')", "time limit of 1 s"),
        ("import os, time; os.close(1); time.sleep(99)", "time limit of 1 s"),
        ("while True: print('turnLeft')", "10,000 times without a step"),
        ("while True: print('x' * 99999, file=sys.stderr)", "printed over 16 MB"),
    ],
)
def test_a_fault_gets_a_clear_report(mazerace, monkeypatch, code, report):
    monkeypatch.setenv("MAZERACE_MOVE_SECONDS", "1" if "limit" in report else "30")
    ran = mazerace("solve", "level.txt", "--walker", program(code))
    assert (ran.status, report in ran.err) == (2, True), ran.err[-300:]


def test_what_a_slow_program_has_started_is_stopped_with_it(mazerace, monkeypatch):
    """As under a batch file, the child holds the pipe, and the walk cannot end while it lives."""
    monkeypatch.setenv("MAZERACE_MOVE_SECONDS", "2")
    Path("child.py").write_text("import time; time.sleep(60); open('survived', 'w')")
    walker = program("import subprocess; subprocess.run([sys.executable, 'child.py'], stdout=sys.stdout)")
    ran = mazerace("solve", "level.txt", "--walker", walker)
    assert ("time limit of 2 s" in ran.err, Path("survived").exists()) == (True, False)


@pytest.mark.parametrize(
    ("walker", "report"), [("run:", "needs a command"), ("run:'a", "quote"), ("run:level.txt", "not a program")]
)
def test_a_command_that_cannot_start(mazerace, walker, report):
    assert report in mazerace("solve", "level.txt", "--walker", walker).err


def test_no_shell_reads_the_command(mazerace):
    ran = mazerace("solve", "level.txt", "--walker", program("print(*sys.argv[1:], file=sys.stderr)") + " > out $HOME")
    assert (ran.err, Path("out").exists()) == ("> out $HOME\n", False)
