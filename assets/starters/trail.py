"""Reads a maze, walks it by the right-hand rule, and prints it with the trail marked.

Run it with:   python trail.py < maze.txt
Check it with: mazerace tournament trail.py --exercise trail
"""

import sys

WALL, START, EXIT, TRAIL = "#", "S", "E", "X"
STEPS = (0, 1), (1, 0), (0, -1), (-1, 0)  # East, south, west and north: a right turn adds one.


def is_open(maze, row, col):
    return 0 <= row < len(maze) and 0 <= col < len(maze[row]) and maze[row][col] != WALL


def walk(maze):
    """Mark the trail, and return whether it got out. The start is in the left wall."""
    row, col, heading = [line[0] for line in maze].index(START), 0, 0
    while True:
        for turn in 1, 0, 3, 2:  # Right, ahead, left, back.
            down, across = STEPS[(heading + turn) % 4]
            if is_open(maze, row + down, col + across):
                break
        else:
            return False
        row, col, heading = row + down, col + across, (heading + turn) % 4
        if maze[row][col] in (START, EXIT):
            return maze[row][col] == EXIT
        maze[row][col] = TRAIL


def main():
    maze = [list(line) for line in sys.stdin.read().splitlines() if line.startswith((WALL, START))]
    got_out = walk(maze)
    for line in maze:
        print("".join(line))
    print("I got out." if got_out else "There is no way out.")


if __name__ == "__main__":
    main()
