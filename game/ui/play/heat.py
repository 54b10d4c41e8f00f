"""One race in real time: the plan or the look, the running, and the time after the finish."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Final

from game.modes.rounds import Round
from game.race.live_race import Event
from game.race.plan.block_cursor import BlockCursors
from game.race.race import Race
from game.race.replay import Replay
from game.race.rules.clock import to_seconds, to_ticks
from game.race.rules.command import Command, Tape, tick_by_tick
from game.race.rules.state import Happening
from game.ui.play.countdown import Timeline
from game.ui.play.pilots import Pilot

_LONGEST_ROUTE_CUED: Final = 1000
"""Routes with more steps than this get no cue to lift, since the cue rescans the route at every step."""


class Heat:
    def __init__(self, round_: Round, pilots: Sequence[Pilot], ghost: Replay | None = None) -> None:
        for pilot in pilots:
            round_ = pilot.prepare(round_)
        self.round, self.course, self.pilots = round_, round_.course, pilots
        self.race = Race(self.course, len(pilots))
        if round_.blocks:
            self.race.set_blocks([round_.blocks])
        self.cursors = BlockCursors(self.course, len(pilots)) if round_.has_plan else None
        """None once the plan is over, or if the round has no plan."""
        self.planned = 0
        """Ticks spent on the plan so far."""
        self.timeline = Timeline(round_.wait_seconds)
        self.timeline.waiting = bool(self.cursors) or round_.look_seconds is None
        self.ghost = ghost.lined_up() if ghost else None
        self.cues = [False] * len(pilots)
        """For each player, whether a lift now would maroon a robot."""
        self.stops_at: int | None = None
        """The tick on which a recording that was cut short runs out."""
        self._ghost_commands = tick_by_tick(ghost.script if ghost else ())
        self._commands: list[Iterator[Command]] = []
        self._tape = Tape()

    @property
    def running(self) -> bool:
        return self.timeline.clock >= 0 and not self.cursors and not self.race.state.ending

    @property
    def awaits_lift(self) -> bool:
        """Whether the lesson on lifting has stopped the clock until the player lifts."""
        teaching = self.round.lesson == "lift" and self.round.look_seconds is None
        return teaching and self.running and self.cues[0] and not self.pilots[0].is_lifting

    @property
    def cut_short(self) -> bool:
        return self.timeline.clock == self.stops_at

    @property
    def since_finish(self) -> int:
        return self.timeline.clock - self.race.tick if self.race.state.ending else 0

    @property
    def plan_seconds_left(self) -> float | None:
        allowed = self.round.plan_seconds
        return None if allowed is None else max(0.0, allowed - to_seconds(self.planned))

    def advance(self, ticks: int) -> list[Event]:
        events, timeline = [], self.timeline
        for _ in range(ticks):
            timeline.age += 1
            if self.cursors:
                self._plan(self.cursors)
            elif not self._is_held_up():
                timeline.waiting = False
                if self.running:
                    events += self._step()
                timeline.clock += 1
        return events

    def skip_to_signal(self) -> None:
        self.cursors, self.timeline.clock, self.timeline.waiting = None, 0, False

    def recording(self) -> Replay:
        return Replay.of(self.race, self._tape)

    def _is_held_up(self) -> bool:
        if self.timeline.waiting:
            return not any(pilot.is_moving for pilot in self.pilots)
        return self.awaits_lift or self.cut_short

    def _plan(self, cursors: BlockCursors) -> None:
        self.planned += 1
        for who, pilot in enumerate(self.pilots):
            pilot.plan(cursors, who, self.planned)
        if self.round.plan_seconds is not None and self.planned >= to_ticks(self.round.plan_seconds):
            for who, player in enumerate(cursors.players):
                if not player.ready and cursors.blocks_left(who):
                    cursors.set_block(who)  # Time is up, and a block at the cursor is better than no block.
                player.ready = True
        if cursors.placing != self.race.placing and (any(cursors.placing) or any(self.race.placing)):
            if not set(chain(*self.race.placing)) <= set(chain(*cursors.placing)):
                self.planned += to_ticks(self.round.seconds_to_move_a_block)
            self.race.set_blocks(cursors.placing)
        if all(player.ready for player in cursors.players):
            self.cursors, self.timeline.waiting = None, self.round.look_seconds is None

    def _step(self) -> list[Event]:
        self._commands = self._commands or [pilot.commands(self.race) for pilot in self.pilots]
        commands = [next(each) for each in self._commands]
        self._tape.add(commands[0])
        events = self.race.step(commands)
        if self.ghost:
            self.ghost.step((next(self._ghost_commands),))
        if self.race.placing and any(event.happening is not Happening.STEP for event in events):
            cued = not self.race.state.ending and all(
                len(each.route) <= _LONGEST_ROUTE_CUED for each in self.course.rivals
            )
            self.cues = [cued and self.race.lift_would_maroon(who) for who in range(len(self.pilots))]
        return events
