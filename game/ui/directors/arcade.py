"""Arcade: one heat after another until three are lost."""

import os
from concurrent.futures import Future
from datetime import date
from functools import partial

from pygame import Rect, Surface

from game.language import term, tr
from game.modes.arcade.heats import Kind
from game.modes.arcade.run import LIVES, Run
from game.modes.arcade.scoring import Award
from game.modes.rounds import Round, interlude_seconds
from game.race.course.course import Course
from game.race.rules.clock import to_seconds
from game.race.rules.perks import PERKS
from game.storage.saves.records import SCORING, Records, Score
from game.ui.app import App
from game.ui.art.palette import DIM, GOLD, GOOD, PLAYER_COLORS
from game.ui.directors.heat_prefetcher import HeatPrefetcher
from game.ui.draw.cards import Card, Facts, player_card, rival_card
from game.ui.draw.hud import draw_key_cluster
from game.ui.draw.stage import Stage
from game.ui.input.buttons import HEADINGS
from game.ui.layout import LEFT_PANEL, RIGHT_PANEL
from game.ui.play.commentary import Announcement, announcement_for
from game.ui.play.heat import Heat
from game.ui.play.pilots import HumanPilot, Pilot
from game.ui.screen import Screen
from game.ui.screens.director import Director
from game.ui.screens.game_over import GameOverScreen
from game.ui.screens.perks import PerkScreen
from game.ui.screens.race import SLIDE_SECONDS, RaceScreen
from game.ui.seeds import fresh_seed
from game.ui.widgets.cached_panels import kept
from game.ui.widgets.menu import Item
from game.ui.widgets.text import ROW_HEIGHT, draw_panel, write, write_facts

_KEYS_LESSON = Rect(LEFT_PANEL.x, 250, LEFT_PANEL.width, 64)
_COUNT_UP = 0.12  # The share of the gap to the real score that the displayed score closes on each frame.


def arcade_screen(
    app: App, seed: int | None = None, difficulty: str | None = None, pilot: Pilot | None = None
) -> RaceScreen:
    seed = fresh_seed() if seed is None else seed
    return ArcadeDirector(
        app, Run(seed, difficulty or app.settings.difficulty, app.profile.records.taught), pilot
    ).screen


class ArcadeDirector(Director):
    goes_on_unasked = True

    def __init__(self, app: App, run: Run, pilot: Pilot | None = None) -> None:
        self.run, self._app, self._pilot = run, app, pilot or HumanPilot(app.controls)
        self._id = os.urandom(8).hex()
        self._record = max((score.points for score in app.profile.records.table(run.difficulty)), default=0)
        self._shown_score = 0
        self._award = Award()
        self._scoring: Future[Award] | None = None
        self._dealer = HeatPrefetcher(app, run.deal)
        self.screen = RaceScreen(app, self, Heat(self._round_on(run.deal(run.heat)), [self._pilot]))

    def cards(self, heat: Heat, stage: Stage) -> tuple[Card, Card]:
        run, rival = self.run, rival_card(stage)
        player = player_card(stage)._replace(
            big=f"{self._shown_score:,}",
            hearts=tuple(life < run.lives for life in range(LIVES)),
            icons=tuple(f"perk-{PERKS[perk].key}" for perk in run.perks),
            facts=(
                (tr("Multiplier"), f"×{run.multiplier}"),
                (tr("Record"), f"{self._record:,}"),
                *self._facts(),
            ),
        )
        return player, rival._replace(note="" if self._award.lines else rival.note)

    def caption(self, heat: Heat) -> str:
        return (
            tr("A sprint: no block. It may have no way out.") if heat.round.takes_calls and not heat.race.tick else ""
        )

    def pause_items(self) -> list[Item]:
        return [Item(tr("End this run"), self._end)]

    def standing(self) -> Facts:
        run = self.run
        return (
            (tr("Score"), f"{run.score:,}"),
            (tr("Heat"), str(run.heat)),
            (tr("Lives"), str(run.lives)),
            *self._facts(),
        )

    def finish(self, heat: Heat) -> Announcement:
        # Scoring a heat with several blocks can take more than a frame, so it is done in the background.
        self._scoring = self._app.background.start(partial(self.run.award_for, heat.race))
        return announcement_for(heat.race)

    def update(self, seconds: float, *, paused: bool) -> None:
        run, screen = self.run, self.screen
        if self._scoring:
            if not self._app.is_soon_done(self._scoring):
                return
            award, self._scoring = self._scoring.result(), None
            self._settle(screen.heat, award)
        if gap := run.score - self._shown_score:
            self._shown_score += max(min(gap, 5), round(gap * _COUNT_UP))
            self._app.audio.play("tick")
        over = bool(screen.announcement)
        course = self._dealer.ready(run.heat + (not over)) if run.lives else None
        linger = interlude_seconds(won=bool(self._award.points)) - SLIDE_SECONDS
        if paused or not over or screen.sliding or to_seconds(screen.heat.since_finish) < linger:
            return
        if not run.lives:
            self._end()
        elif run.offer and isinstance(self._pilot, HumanPilot):
            self._app.push(PerkScreen(self._app, run, screen.stage.board.tileset, screen.music))
        elif run.offer:
            run.choose(run.offer[0])
        elif course:
            screen.slide_to(Heat(self._round_on(course), [self._pilot]))
            if run.brief.kind is Kind.BOSS:
                self._app.audio.play("boss")

    def draw(self, canvas: Surface, heat: Heat, stage: Stage) -> None:
        if self._award.lines:
            # The award stays up through the next heat, so that nobody has to stop and read it.
            height = (len(self._award.lines) + 2) * ROW_HEIGHT + 18
            _draw_award(
                canvas, Rect(RIGHT_PANEL.x, RIGHT_PANEL.bottom - height, RIGHT_PANEL.width, height), self._award
            )
        if heat.round.lesson == "run" and not heat.race.tick and isinstance(self._pilot, HumanPilot):
            self._draw_first_lesson(canvas, stage)

    def _settle(self, heat: Heat, award: Award) -> None:
        run, profile, announcement = self.run, self._app.profile, announcement_for(heat.race)
        self._award = award
        run.settle(heat.round, heat.race, to_seconds(heat.planned), award)
        # A contest does not mark lessons as learned, so that Arcade still teaches them in full.
        if run.taught != profile.records.taught and not run.contest:
            profile.change_records(partial(Records.add_lessons, lessons=set(run.taught)))
        if not award.points:
            self._app.audio.play("life-lost" if run.lives else "game-over")
            return
        # Saved after every win, so that not even a crash can take a score away.
        profile.change_records(partial(Records.add_score, score=self._score()))
        detail = tr("{detail} · +{points}", detail=announcement.detail, points=f"{award.points:,}")
        self.screen.announcement = announcement._replace(detail=detail)

    def _draw_first_lesson(self, canvas: Surface, stage: Stage) -> None:
        (x, y), (goal_x, goal_y) = stage.on_canvas(stage.start), stage.on_canvas(stage.goal)
        write(canvas, tr("YOU"), (x - 15, y + 16), PLAYER_COLORS[0], anchor="topright", outlined=True)
        write(canvas, tr("EXIT"), (goal_x + 14, goal_y), GOOD, anchor="midleft", outlined=True)
        if self._app.controls.using_pad:
            return
        lesson = draw_panel(canvas, _KEYS_LESSON)
        write(canvas, tr("Run with"), lesson.midtop, GOLD, anchor="midtop")
        for side, across in enumerate((-30, 30)):
            keys = [self._app.controls.label(button, side) for button in HEADINGS]
            draw_key_cluster(canvas, keys, (lesson.centerx + across, lesson.y + 32))
        write(canvas, tr("or"), (lesson.centerx, lesson.y + 20), DIM, anchor="midtop")

    def _end(self) -> None:
        self._app.replace(self.screen, self._game_over())

    def _round_on(self, course: Course) -> Round:
        return self.run.round_on(course)

    def _facts(self) -> Facts:
        """The facts that identify this run."""
        return (tr("Difficulty"), term(self.run.difficulty).title()), (tr("Seed"), str(self.run.seed))

    def _game_over(self) -> Screen:
        another = partial(arcade_screen, self._app, difficulty=self.run.difficulty)
        return GameOverScreen(self._app, self._score(), self._facts(), partial(another, self.run.seed), another)

    def _score(self) -> Score:
        run, initials, today = self.run, self._app.settings.initials, date.today().isoformat()
        return Score(self._id, initials, run.score, run.wins, run.difficulty, run.seed, today, SCORING)


@kept(1)
def _draw_award(canvas: Surface, panel: Rect, award: Award) -> None:
    room = draw_panel(canvas, panel)
    write(canvas, tr("Last heat"), room.midtop, GOLD, anchor="midtop")
    y = write_facts(canvas, [(label, f"{points:,}") for label, points in award.lines], room.move(0, ROW_HEIGHT)) + 2
    write(canvas, f"×{award.multiplier}", (room.x, y), DIM)
    write(canvas, f"+{award.points:,}", (room.right, y), GOOD, anchor="topright")
