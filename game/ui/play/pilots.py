"""Whoever gives a player its commands: a person, a bot, a policy or a recording."""

from collections.abc import Iterator
from random import Random

from game.episodes.policies import Policy, rehearse
from game.modes.bot_names import bot_called
from game.modes.rounds import Round
from game.race.bots import Bot, BotPlan, script_for
from game.race.human_model import Dice
from game.race.plan.block_cursor import BlockCursors
from game.race.race import Race
from game.race.rules.command import Command, Script, tick_by_tick
from game.ui.input.buttons import HEADINGS, Button, Press
from game.ui.input.key_and_pad_presses import Controls

_CURSOR_TICKS = 36


class Pilot:
    def prepare(self, round_: Round) -> Round:
        """Get ready for a round, which may be slow. The round returned may have its blocks already set."""
        return round_

    def plan(self, cursors: BlockCursors, who: int, tick: int) -> None:
        """Called on each tick of the plan, to move the cursor and set blocks."""

    def commands(self, race: Race) -> Iterator[Command]:
        """Yield a command for each tick, from the signal on."""
        raise NotImplementedError

    @property
    def is_moving(self) -> bool:
        """Whether a race that waits for the first move may start."""
        return True

    @property
    def is_lifting(self) -> bool:
        """Whether a lesson that waits for a lift may go on."""
        return True


class HumanPilot(Pilot):
    """A person, using one side of the controls or both.

    The same button lifts in a race with blocks, and calls "no way out" in a race without.
    """

    def __init__(self, controls: Controls, side: int | None = None) -> None:
        self._controls, self.side = controls, side
        self._pressed: list[int] = []
        self._acted = False

    def prepare(self, round_: Round) -> Round:
        self._pressed, self._acted = [], False
        return round_

    def take(self, press: Press) -> None:
        if press.button in HEADINGS:
            self._pressed.append(HEADINGS[press.button])
        self._acted |= press.button is Button.CALL

    def commands(self, race: Race) -> Iterator[Command]:
        lifts = bool(race.course.blocks or any(race.placing))
        while True:
            held = self._controls.held_headings(self.side)
            command = Command(held, tuple(self._pressed), call=self._acted and not lifts, lift=self._acted and lifts)
            self._pressed, self._acted = [], False
            yield command

    @property
    def is_moving(self) -> bool:
        return bool(self._pressed) or self._acted

    @property
    def is_lifting(self) -> bool:
        return self._acted


class BotPilot(Pilot):
    def __init__(self, bot: str | Bot, seed: int, *, seen_planning: bool = True) -> None:
        self._bot = bot_called(bot) if isinstance(bot, str) else bot
        self._dice, self._seen_planning = Dice(Random(seed)), seen_planning
        self._plan = BotPlan(None)

    def prepare(self, round_: Round) -> Round:
        self._plan = self._bot(round_.course, self._dice.chance, round_.blocks or ())
        return round_ if self._plan.ticks and self._seen_planning else round_._replace(blocks=self._plan.blocks)

    def plan(self, cursors: BlockCursors, who: int, tick: int) -> None:
        """Move the cursor at random for a while, as if thinking, and then set the blocks chosen in `prepare`."""
        player, blocks = cursors.players[who], self._plan.blocks
        player.ready = tick >= self._plan.ticks and len(player.blocks) == len(blocks)
        if tick % _CURSOR_TICKS or len(player.blocks) == len(blocks):
            return
        block = blocks[len(player.blocks)]
        if tick < self._plan.ticks - 3 * _CURSOR_TICKS * (len(blocks) - len(player.blocks)):
            cursors.move(who, Random(tick + sum(block)).randrange(4))
        elif not cursors.point_at(who, block):
            player.blocks.append(block)

    def commands(self, race: Race) -> Iterator[Command]:
        return tick_by_tick(script_for(race, self._plan, self._dice))


class RecordedPilot(Pilot):
    def __init__(self, script: Script) -> None:
        self._script = script

    def commands(self, race: Race) -> Iterator[Command]:
        return tick_by_tick(self._script)


class PolicyPilot(RecordedPilot):
    """Plays a user's policy. The race is run beforehand and replayed, so that no frame waits for the policy."""

    def __init__(self, policy: Policy) -> None:
        super().__init__(())
        self._policy = policy

    def prepare(self, round_: Round) -> Round:
        blocks, self._script = rehearse(self._policy, round_.course, list(round_.blocks) if round_.blocks else None)
        return round_._replace(blocks=blocks)
