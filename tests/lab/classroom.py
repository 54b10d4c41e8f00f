"""Made-up submissions, right and wrong, and the zips that Moodle and Canvas would make of them."""

import io
import re
import zipfile

from game.storage.bundled import ASSETS

STOPS = "    if senses.at_start and senses.steps:\n        return 'stop'\n"


def starter(name, old="", new=""):
    text = (ASSETS / "starters" / name).read_text(encoding="utf-8")
    assert old in text
    return text.replace(old, new)


def function(ways="right forward left back", stops=STOPS, condition="senses.open[way]"):
    return f"def move(senses):\n{stops}    return next((way for way in {ways.split()} if {condition}), 'stop')\n"


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as packed:
        for name, content in files.items():
            packed.writestr(name, content)
    return data.getvalue()


C_MOUSE = {
    "main.c": """#include "api.h"
int main(void) {
    int x = 0, y = 0, heading = 0;
    do {
        if (!ask("wallRight")) ask("turnRight"), heading = (heading + 1) % 4;
        while (ask("wallFront")) ask("turnLeft"), heading = (heading + 3) % 4;
        ask("moveForward");
        x += (heading == 0) - (heading == 2), y += (heading == 1) - (heading == 3);
    } while (x || y);
    return 1;  /* No way out. */
}
""",
    "api.h": "int ask(const char *command);\n",
    "api.c": """#include <stdio.h>
int ask(const char *command) {
    char reply[9] = "";
    puts(command), fflush(stdout);
    return fgets(reply, 9, stdin) && reply[0] == 't';
}
""",
    "scratch.c": "this is not C",
}
JAVA_IN_A_PACKAGE = {
    "src/edu/maze/Main.java": "// 迷宫\npackage edu.maze;\nimport edu.maze.parts.Mouse;\n"
    "public class Main { public static void main(String[] args) { Mouse.run(args); } }\n",
    "src/edu/maze/parts/Mouse.java": "package edu.maze.parts;\n"
    + starter("mouse.java", "class Mouse", "public class Mouse").replace("void main", "void run"),
    "test/MouseTest.java": "import org.junit.Test;\nclass MouseTest { public static void main(String[] a) {} }\n",
}
A_TEST = "import unittest\ndef move(senses): return 'back'\nif __name__ == '__main__': unittest.main()\n"
AS_A_CLASS = "class Walker:\n" + re.sub(r"(?m)^(?=.)", "    ", function().replace("move(", "move(self, "))
WITH_A_HELPER = {"walker.py": "from ways import WAYS\n" + re.sub(r"\[.*?\]", "WAYS", function(), count=1)}

# Each student's name, files, and the mistake that they made.
CLASS = [
    ("Ada Lovelace", {"walker.py": function()}, None),
    ("李雷", {"迷宫.py": function(), "test_walker.py": A_TEST}, None),
    ("Zoë O'Neil", {"work.zip": zipped({"hw/walker.py": AS_A_CLASS, "__MACOSX/hw/._walker.py": "\0"})}, None),
    ("Иван Петров", WITH_A_HELPER | {"ways.py": "WAYS = 'right', 'forward', 'left', 'back'"}, None),
    ("Sam Lee", {"mouse.py": starter("mouse.py"), "notes.txt": "hello"}, None),
    ("Sam Lee", {"walker.py": function(), "walker_old.py": function("left")}, None),
    ("محمد علي", {"mouse.cpp": starter("mouse.cpp")}, None),
    ("Dennis", C_MOUSE, None),
    ("Grace", {"homework.zip": zipped(JAVA_IN_A_PACKAGE)}, None),
    ("Lefty", {"walker.py": function("left forward right back")}, "left-hand"),
    ("Straight", {"walker.py": function("forward right left back")}, "missed-corner"),
    ("Endless", {"Mouse.java": starter("mouse.java", "x == 0 && y == 0", "x == 999")}, "never-stops"),
    ("Stuck", {"walker.py": function("right forward left")}, "dead-end"),
    (
        "Shy",
        {"walker.py": function(condition="senses.open[way] and not senses.visits[way]")},
        "avoids-trail",
    ),
    ("Hasty", {"walker.py": function("right forward back")}, "turns-back"),
    ("Chatty", {"mouse.py": starter("mouse.py", "    x = y", "    print('go', end='')\n    x = y")}, "spoiled-command"),
    ("Typo", {"mouse.cpp": starter("mouse.cpp", "int firstHeading = -1;", "int firstHeading = -1")}, "compile-error"),
    ("Oops", {"walker.py": function(stops=STOPS + "    assert senses.steps < 1, '<b>oh</b>'\n")}, "crash"),
    ("Quitter", {"walker.py": function(stops="    if senses.steps == 1: return 'stop'\n")}, "stops-early"),
    ("=Essay", {"essay.pdf": "%PDF"}, "not-run"),
]


def moodle_export(students):
    return zipped(
        {
            f"{name}_{number}_assignsubmission_file/{file}": content
            for number, (name, files, *_) in enumerate(students, 100)
            for file, content in files.items()
        }
    )


def canvas_export(students):
    """Every third student is late, and every other one has handed in twice."""
    return zipped(
        {
            f"{re.sub(r'[^a-z]', '', name.lower())}_{'LATE_' * (number % 3 == 0)}{number}_{5000 + upload}_"
            f"{file.replace('.', '-1.') if number % 2 else file}": content
            for number, (name, files, *_) in enumerate(students, 100)
            for upload, (file, content) in enumerate(files.items())
        }
    )
