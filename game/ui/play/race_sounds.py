"""What a heat sounds like. A player who watches the fox can tell by ear what the robot is doing."""

from collections.abc import Sequence
from typing import Final

from game.race.live_race import Event
from game.race.rules.clock import TICKS_PER_SECOND, to_ticks
from game.race.rules.state import Happening
from game.ui.audio import Audio, Effect
from game.ui.play.countdown import COUNT_FROM
from game.ui.play.heat import Heat

_SOUNDS: Final[dict[Happening, Effect]] = {
    Happening.STEP: "step",
    Happening.WADE: "mud",
    Happening.BUMP: "bump",
    Happening.KEY: "key",
    Happening.UNLOCK: "unlock",
    Happening.WRONG_CALL: "wrong-call",
    Happening.PLATE: "plate",
    Happening.SKID: "skid",
    Happening.MIRRORED: "mirror",
    Happening.LIFT: "lift",
    Happening.LIFT_HELD: "lift-held",
    Happening.PUZZLED: "puzzled",
    Happening.STALLED: "stalled",
    Happening.MAROONED: "marooned",
}
_GEM_SOUNDS: Final[tuple[Effect, ...]] = "gem", "gem2", "gem3"
_CUE_BEAT: Final = to_ticks(0.15)
_HURRY_BEAT: Final = to_ticks(0.25)
_TENSE_TICKS: Final = to_ticks(2.5)
_LAST_PLAN_SECONDS: Final = 3


class RaceSounds:
    def __init__(self, audio: Audio, heat: Heat) -> None:
        self._audio, self._heat = audio, heat
        self._count, self._heading = COUNT_FROM + 1, heat.race.robots[0].heading
        self._cued_at: int | None = None
        self._beats: dict[Effect, int] = {}

    def update(self, events: Sequence[Event]) -> None:
        heat, race, play = self._heat, self._heat.race, self._audio.play
        for happening, who, _ in events:
            if happening is Happening.GEM:
                play(_GEM_SOUNDS[(race.players[who].gems - 1) % len(_GEM_SOUNDS)])
            elif happening in _SOUNDS:
                play(_SOUNDS[happening])
        if (heading := race.robots[0].heading) != self._heading and heat.running:
            play("scrape")
        self._heading = heading
        if heat.timeline.count < self._count and not heat.timeline.waiting:
            self._count = heat.timeline.count
            play("count" if self._count else "go")
        self._sound_cue(lifted=any(event.happening is Happening.LIFT for event in events))
        left = race.deadline - race.tick
        self._audio.tension(2 * (1 - left / _TENSE_TICKS) if heat.running and race.tick else 0)
        if heat.running and left < TICKS_PER_SECOND and self._cued_at is None:
            self._beat("hurry", left // _HURRY_BEAT)
        elif heat.cursors and (seconds := heat.plan_seconds_left) is not None and seconds < _LAST_PLAN_SECONDS:
            self._beat("hurry", -1 - int(seconds))

    def _sound_cue(self, *, lifted: bool) -> None:
        """A bell when a lift would maroon a robot, ticks while it still would, and a sigh if the chance goes by."""
        heat = self._heat
        if any(heat.cues) and self._cued_at is None:
            self._cued_at, self._beats["lift-tick"] = heat.race.tick, 0
            self._audio.play("lift-now")
        elif any(heat.cues) and self._cued_at is not None:
            self._beat("lift-tick", (heat.race.tick - self._cued_at) // _CUE_BEAT)
        elif self._cued_at is not None:
            self._cued_at = None
            if heat.running and not lifted:
                self._audio.play("lift-missed")

    def _beat(self, effect: Effect, number: int) -> None:
        if self._beats.get(effect) != number:
            self._beats[effect] = number
            self._audio.play(effect)
