"""A mouse that keeps its right hand on the wall. Make it cleverer.

Watch it with: mazerace watch --walker "run:python mouse.py"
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
    while True:
        if not wall("Right"):
            ask("turnRight")
        while wall("Front"):
            ask("turnLeft")
        ask("moveForward")


if __name__ == "__main__":
    main()
