"""Arcade: one heat after another, until the final boss is beaten or the lives are gone."""

import os
from concurrent.futures import Future
from copy import deepcopy
from datetime import date
from functools import partial

from pygame import Surface

from game.language import term, tr
from game.modes.arcade.gambler import favourite_perk
from game.modes.arcade.heats import Kind
from game.modes.arcade.run import Run
from game.modes.arcade.runners import RUNNERS
from game.modes.arcade.scoring import Award
from game.modes.arcade.tiers import TOP_TIER, TWISTS
from game.modes.rounds import Round, interlude_seconds
from game.race.course.course import Course
from game.race.rules.clock import to_seconds
from game.storage.saves.records import SCORING, Records, Score
from game.ui.app import App
from game.ui.art.palette import BAD
from game.ui.directors.arcade_panels import ArcadePanels
from game.ui.directors.heat_prefetcher import HeatPrefetcher
from game.ui.draw.cards import Card, Facts, player_card, rival_card
from game.ui.draw.stage import Stage
from game.ui.play.commentary import Announcement, announcement_for
from game.ui.play.heat import Heat
from game.ui.play.pilots import HumanPilot, Pilot
from game.ui.screen import Screen
from game.ui.screens.director import Director
from game.ui.screens.game_over import GameOverScreen
from game.ui.screens.perks import PerkScreen
from game.ui.screens.race import SLIDE_SECONDS, RaceScreen
from game.ui.screens.victory import VictoryScreen
from game.ui.seeds import fresh_seed
from game.ui.widgets.menu import Item

_COUNT_UP = 0.12  # The share of the gap to the real score that the displayed score closes on each frame.
_SECONDS_TO_SEE_THE_POINTS = 1.3


def arcade_screen(
    app: App,
    seed: int | None = None,
    difficulty: str | None = None,
    pilot: Pilot | None = None,
    *,
    tier: int = 0,
    runner: str = "fox",
) -> RaceScreen:
    seed = fresh_seed() if seed is None else seed
    run = Run(seed, difficulty or app.settings.difficulty, set(app.profile.records.taught), tier, runner)
    return ArcadeDirector(app, run, pilot).screen


class ArcadeDirector(Director):
    goes_on_unasked = True

    def __init__(
        self, app: App, run: Run, pilot: Pilot | None = None, *, run_id: str = "", dealt: Course | None = None
    ) -> None:
        """A run that is taken up again comes with its `run_id`, and with its next heat `dealt`."""
        self.run, self._app, self._pilot = run, app, pilot or HumanPilot(app.controls)
        self._id = run_id or os.urandom(8).hex()
        self._record = max((score.points for score in app.profile.records.table(run.difficulty)), default=0)
        self._shown_score, self._celebrated = run.score, run.won
        self._award = Award()
        self._scoring: Future[Award] | None = None
        self._under_way = False
        self._opened: list[str] = []
        """What this run has earned, in words."""
        self._prefetcher = HeatPrefetcher(app, Run(run.seed, run.difficulty).deal)
        self._panels = ArcadePanels(app)
        self.screen = RaceScreen(app, self, Heat(self._round_on(dealt or run.deal(run.step)), [self._pilot]))

    def cards(self, heat: Heat, stage: Stage) -> tuple[Card, Card]:
        run, rival = self.run, rival_card(stage)
        player = player_card(stage)._replace(
            big=f"{self._shown_score:,}",
            hearts=tuple(life < run.lives for life in range(run.hearts)),
            facts=((tr("Win streak"), f"×{run.multiplier}"), (tr("Record"), f"{self._record:,}")),
        )
        if heat.round.boss:
            rival = rival._replace(name=tr("The Warden"), color=BAD)
        return player, rival._replace(note="" if self._award.points or heat.cursors else rival.note)

    def caption(self, heat: Heat) -> str:
        if heat.race.tick or heat.race.result:
            return ""
        if self.run.brief.boss:
            return self.run.brief.boss.about
        return tr("A sprint: no block. It may have no way out.") if heat.round.takes_calls else ""

    def pause_items(self) -> list[Item]:
        return [Item(tr("End this run"), self._end)]

    def standing(self) -> Facts:
        run = self.run
        leaving = tr("loses this heat") if self._under_way else tr("keeps the run")
        return (
            (tr("Score"), f"{run.score:,}"),
            (tr("Heat"), str(run.brief.number)),
            (tr("Lives"), str(run.lives)),
            *self._facts(),
            *([(tr("Leaving"), leaving)] if self._is_kept else []),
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
        if screen.heat.race.tick and not over and not self._under_way:
            # Otherwise a player could leave a heat that is going badly, and have it again.
            self._under_way, forfeit = True, deepcopy(run)
            forfeit.lose()
            self._keep(forfeit)
        course = self._prefetcher.ready(run.step + (not over), keeping=run.step) if run.lives else None
        if not paused and over and not screen.sliding and to_seconds(screen.heat.since_finish) >= self._linger_seconds:
            self._go_on(course)

    def draw(self, canvas: Surface, heat: Heat, stage: Stage) -> None:
        self._panels.draw(canvas, self.run, heat, stage, self._award)
        if heat.round.lesson == "run" and not heat.race.tick and isinstance(self._pilot, HumanPilot):
            self._panels.draw_first_lesson(canvas, stage)

    @property
    def _is_kept(self) -> bool:
        return isinstance(self._pilot, HumanPilot) and not self.run.contest and self.run.step > 1

    @property
    def _linger_seconds(self) -> float:
        """The points stay in view while the next maze slides in, but a perk or the victory covers them."""
        run = self.run
        if run.offer or (run.won and not self._celebrated):
            return _SECONDS_TO_SEE_THE_POINTS
        return interlude_seconds(won=bool(self.screen.heat.race.state.winners)) - SLIDE_SECONDS

    def _keep(self, run: Run | None) -> None:
        if self._is_kept:
            self._app.profile.keep_run(self._id, run if run and run.lives else None)

    def _go_on(self, course: Course | None) -> None:
        run, screen = self.run, self.screen
        if not run.lives:
            self._end()
        elif run.won and not self._celebrated:
            self._celebrated = True
            self._app.push(VictoryScreen(self._app, run, self._opened, self._end, may_go_on=not run.contest))
        elif run.offer and isinstance(self._pilot, HumanPilot):
            keep = partial(self._keep, run)
            self._app.push(PerkScreen(self._app, run, screen.stage.board.tileset, screen.music, keep))
        elif run.offer:
            run.choose(favourite_perk(run.offer))
        elif course:
            screen.slide_to(Heat(self._round_on(course), [self._pilot]))
            if run.brief.kind is Kind.BOSS:
                self._app.audio.play("boss")

    def _settle(self, heat: Heat, award: Award) -> None:
        run, profile, announcement = self.run, self._app.profile, announcement_for(heat.race)
        self._award, self._under_way = award, False
        run.settle(heat.round, heat.race, to_seconds(heat.planned), award)
        self._keep(run)
        # A contest does not mark lessons as learned, so that Arcade still teaches them in full.
        if run.taught != profile.records.taught and not run.contest:
            profile.change_records(partial(Records.add_lessons, lessons=set(run.taught)))
        if not heat.race.state.winners:
            self._app.audio.play("life-lost" if run.lives else "game-over")
            return
        # Saved after every win, so that not even a crash can take a score away.
        profile.change_records(partial(Records.add_score, score=self._score()))
        if isinstance(self._pilot, HumanPilot):
            self._record_progress()
        detail = tr("{detail} · +{points}", detail=announcement.detail, points=f"{award.points:,}")
        self.screen.announcement = announcement._replace(detail=detail)

    def _record_progress(self) -> None:
        run, records = self.run, self._app.profile.records
        tiers_open = run.tier + 1 if run.won and run.difficulty != "easy" else 0
        news = [tr("New runner: {name}", name=RUNNERS[key].name) for key in sorted(run.feats() - records.runners)]
        if records.tiers_open < tiers_open <= TOP_TIER:
            news.append(tr("Tier {tier} is open: {name}", tier=tiers_open, name=TWISTS[run.tier].name))
        for line in news if not run.won or self._celebrated else ():  # The victory screen tells them itself.
            self._app.toasts.show(line)
            self._app.audio.play("medal")
        self._opened += news
        change = partial(Records.add_progress, tiers_open=tiers_open, runners=run.feats(), tally=dict(run.tally))
        self._app.profile.change_records(change)

    def _end(self) -> None:
        self._keep(None)
        self._app.replace(self.screen, self._game_over())

    def _round_on(self, course: Course) -> Round:
        return self.run.round_on(course)

    def _facts(self) -> Facts:
        """The facts that identify this run."""
        run = self.run
        tier = ((tr("Tier"), str(run.tier)),) if run.tier else ()
        return (tr("Difficulty"), term(run.difficulty).title()), *tier, (tr("Seed"), str(run.seed))

    def _game_over(self) -> Screen:
        run = self.run
        another = partial(arcade_screen, self._app, difficulty=run.difficulty, tier=run.tier, runner=run.runner)
        same = partial(another, run.seed)
        return GameOverScreen(self._app, self._score(), self._facts(), same, another, RUNNERS[run.runner].sprite)

    def _score(self) -> Score:
        run, initials, today = self.run, self._app.settings.initials, date.today().isoformat()
        return Score(
            self._id, initials, run.score, run.wins, run.difficulty, run.seed, today, SCORING, run.tier, run.won
        )
