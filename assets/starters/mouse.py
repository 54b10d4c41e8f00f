"""A mouse that keeps its right hand on the wall. Make it cleverer.

Watch it with: mazerace watch --walker "run:python mouse.py"
Check it with: mazerace tournament mouse.py --rule right-hand
Standard output is for commands, so print your own lines with say().
"""

import sys


def tell(command):
    print(command, flush=True)


def ask(command):
    tell(command)
    return input()


def say(line):
    print(line, file=sys.stderr, flush=True)


def wall(side):
    """The side is Front, Right, Back or Left."""
    return ask("wall" + side) == "true"


def main():
    say("The maze is " + ask("mazeWidth") + " cells wide.")
    x = y = heading = 0  # Counted from where it starts, and from how it first faces.
    first_step = None
    while True:
        if not wall("Right"):
            ask("turnRight")
            heading = (heading + 1) % 4
        while wall("Front"):
            ask("turnLeft")
            heading = (heading + 3) % 4
        if (x, y, heading) == first_step:
            say("I am about to go round again, so I can find no way out.")
            return
        ask("moveForward")
        if first_step is None:
            first_step = x, y, heading
        x += (1, 0, -1, 0)[heading]
        y += (0, 1, 0, -1)[heading]


if __name__ == "__main__":
    main()
