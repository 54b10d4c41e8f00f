"""What a keyboard, a bot or a replay tells a player."""

from collections.abc import Iterable, Iterator
from itertools import chain, repeat
from typing import Final, NamedTuple


class Command(NamedTuple):
    held: tuple[int, ...] = ()
    """The headings that are held down, newest first."""
    pressed: tuple[int, ...] = ()
    """The headings that went down since the last command, in order, even if they are up again."""
    call: bool = False
    """The player says that there is no way out."""
    lift: bool = False

    def sustained(self) -> "Command":
        """This command on the ticks after its first."""
        return Command(self.held)


NOTHING: Final = Command()
CALL: Final = Command(call=True)
LIFT: Final = Command(lift=True)

Script = Iterable[tuple[Command, int]]
"""Commands, each with the number of ticks that it lasts."""


def tick_by_tick(script: Script) -> Iterator[Command]:
    """A command for each tick of the script, and then `NOTHING` for ever."""
    spans = (chain([command], repeat(command.sustained(), ticks - 1)) for command, ticks in script)
    return chain(chain.from_iterable(spans), repeat(NOTHING))


class Tape(list[tuple[Command, int]]):
    """A script being recorded."""

    def add(self, command: Command, ticks: int = 1) -> None:
        if self and command == self[-1][0].sustained():
            self[-1] = self[-1][0], self[-1][1] + ticks
        else:
            self.append((command, ticks))
