"""Run Maze Race from a checkout: the same as the `mazerace` command."""

from game.cli import main

if __name__ == "__main__":
    main()
