"""Arcade: one heat after another until three are lost."""

import os
from datetime import date
from functools import partial

from pygame import Rect, Surface

from game.race.arcade import GEM_POINTS, LIVES, Award, Run
from game.race.arcade_levels import FIRST_DEAD_HEAT, FIRST_FOG_HEAT, FIRST_KEY_HEAT, FIRST_MUD_HEAT
from game.race.course import Course
from game.race.state import Ending
from game.storage.records import Records, Score
from game.ui.app import App
from game.ui.art.palette import DIM, GOLD, GOOD, PLAYER_COLORS
from game.ui.buttons import HEADINGS, Button
from game.ui.draw.hud import Card, draw_key_cluster
from game.ui.heat import HumanPilot, Pilot
from game.ui.layout import LEFT_PANEL
from game.ui.screens.chain import ChainScreen
from game.ui.screens.game_over import GameOverScreen
from game.ui.seeds import fresh_seed
from game.ui.widgets.menu import Item
from game.ui.widgets.text import draw_panel, write

_LESSONS = {
    1: "Get to the exit before the robot does!",
    2: f"A gem is worth {GEM_POINTS}, but only if you still win.",
    3: "Win in a row to multiply your score. A photo finish doubles it.",
    FIRST_DEAD_HEAT: "From now on, some mazes have no way out. Spot one, and press {call} after GO!",
    FIRST_MUD_HEAT: "Mud halves your speed, and the robot's.",
    FIRST_KEY_HEAT: "The exit is shut until you have the key. The robot needs none.",
    FIRST_FOG_HEAT: "Fog! Head for the glow.",
}
_LESSON_LOOK_SECONDS = 3.0
_CALL_REMINDER = "When a maze has no way out, press {call} before the robot is back."
_KEYS_LESSON = Rect(LEFT_PANEL.x, 228, LEFT_PANEL.width, 64)
_COUNT_UP = 0.12  # The share of the gap that the displayed score closes on each frame.


class ArcadeScreen(ChainScreen):
    def __init__(self, app: App, seed: int | None = None, pilot: Pilot | None = None) -> None:
        super().__init__(app, [pilot or HumanPilot(app.controls)])
        self.run = Run(fresh_seed() if seed is None else seed, app.settings.difficulty)
        self._id = os.urandom(8).hex()
        self._record = max((score.points for score in app.profile.records.scores), default=0)
        self._furthest = max((score.heats for score in app.profile.records.scores), default=0)
        self._shown_score = 0
        self._award: Award | None = None
        self._missed_call = False
        self.start()

    def next_heat(self) -> tuple[Course, float] | None:
        run = self.run
        is_news = run.heat in _LESSONS and run.heat > self._furthest
        return (run.course(), _LESSON_LOOK_SECONDS if is_news else run.look_seconds) if run.lives else None

    def on_begin(self) -> None:
        self.title = self.heat.course.level.title
        self.takes_calls = self.run.heat >= FIRST_DEAD_HEAT
        lesson = _LESSONS.get(self.run.heat, _CALL_REMINDER if self._missed_call else "")
        self.caption = lesson.format(call=self.app.controls.label(Button.CALL))

    def on_finish(self) -> None:
        race = self.heat.race
        assert race.result
        self._award = self.run.settle(race)
        self._missed_call = race.result.ending is Ending.NO_CALL
        if race.result.winners:
            # Saved after every win, so that not even a crash can take a score away.
            self.app.profile.change_records(partial(Records.add_score, score=self._score()))
        else:
            self.app.audio.play("life-lost" if self.run.lives else "game-over")

    def on_end(self) -> None:
        self.app.replace(self, GameOverScreen(self.app, self._score(), ArcadeScreen))

    def pause_items(self) -> list[Item]:
        return [Item("End this run", self.on_end)]

    def cards(self) -> tuple[Card, Card]:
        run = self.run
        facts = ("Streak", str(run.streak)), ("Multiplier", f"×{run.multiplier}"), ("Record", f"{self._record:,}")
        hearts = tuple(life < run.lives for life in range(LIVES))
        player = self.player_card()._replace(big=f"{self._shown_score:,}", hearts=hearts, facts=facts)
        return player, self.rival_card()._replace(
            facts=(("Difficulty", run.difficulty.title()), ("Seed", str(run.seed)))
        )

    def update(self, seconds: float) -> None:
        if gap := self.run.score - self._shown_score:
            self._shown_score += max(min(gap, 5), round(gap * _COUNT_UP))
            self.app.audio.play("tick")
        super().update(seconds)

    def draw(self, canvas: Surface) -> None:
        super().draw(canvas)
        if self.run.heat == 1 and not self.heat.race.players[0].steps:
            self._draw_first_lesson(canvas)
        if self.announcement and self._award and not self.sliding:
            self.draw_announcement(
                canvas, f"{self.announcement.detail} · {_sum_up(self._award)}" if self._award.points else None
            )

    def _draw_first_lesson(self, canvas: Surface) -> None:
        (x, y), (goal_x, goal_y) = self.stage.on_canvas(self.stage.start), self.stage.on_canvas(self.stage.goal)
        write(canvas, "YOU", (x - 15, y + 16), PLAYER_COLORS[0], anchor="topright", outlined=True)
        write(canvas, "EXIT", (goal_x + 14, goal_y), GOOD, anchor="midleft", outlined=True)
        if self.app.controls.using_pad:
            return
        lesson = draw_panel(canvas, _KEYS_LESSON)
        write(canvas, "Run with", lesson.midtop, GOLD, anchor="midtop")
        for side, across in enumerate((-30, 30)):
            keys = [self.app.controls.label(button, side) for button in HEADINGS]
            draw_key_cluster(canvas, keys, (lesson.centerx + across, lesson.y + 32))
        write(canvas, "or", (lesson.centerx, lesson.y + 20), DIM, anchor="midtop")

    def _score(self) -> Score:
        run, initials = self.run, self.app.settings.initials
        return Score(self._id, initials, run.score, run.wins, run.difficulty, run.seed, date.today().isoformat())


def _sum_up(award: Award) -> str:
    factors = [f"{award.base}"]
    if award.multiplier > 1:
        factors.append(str(award.multiplier))
    if award.narrow:
        factors.append("2")
    return f"+{award.points:,}" + (f" ({' × '.join(factors)})" if len(factors) > 1 else "")
