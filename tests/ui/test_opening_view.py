from dataclasses import replace

import pygame
import pytest

import game as api
from game.modes.rounds import level_round
from game.race.make_course import make_course
from game.storage.bundled import EXAMPLES
from game.storage.saves.settings import Settings
from game.ui.draw.board import center_of
from game.ui.draw.plan_view import PlanView
from game.ui.draw.stage import Stage
from game.ui.layout import WIDE_VIEW
from game.ui.play.heat import Heat
from game.ui.play.pilots import RecordedPilot
from game.ui.screens.race import view_for
from game.ui.screens.watch import start_watching

CAMPAIGN = sorted((EXAMPLES.parent / "campaign").rglob("*.txt"))


def player_in_view(level, seconds, again=False):
    heat = Heat(level_round(make_course(level), "", "easy", again=again), [RecordedPilot(())])
    stage = Stage(Settings(), heat.race, heat.timeline, view_for(heat.course))
    stage.plan = PlanView(heat.cursors, shows_route=False) if heat.cursors else None
    for _ in range(round(seconds * 30)):
        stage.update(1 / 30, heat.advance(4))
        if not WIDE_VIEW.inflate(-16, -16).collidepoint(stage.on_canvas(stage.players[0].point)):
            return False
    return True


def test_every_level_opens_on_its_player(game):
    large = api.generate(1, recipe=api.Recipe(29, 33, kind="braid"))
    levels = {path.name: api.load(path) for path in CAMPAIGN} | {"large": large, "planned": replace(large, blocks=1)}
    assert len(levels) > 24
    assert [name for name, level in levels.items() if not player_in_view(level, 1)] == []
    assert player_in_view(large, 1.2, again=True)


def test_the_look_keeps_the_player_in_view_where_the_exit_is_near(game):
    (mainspring,) = (path for path in CAMPAIGN if "mainspring" in path.name)
    assert player_in_view(api.load(mainspring), 4)


@pytest.mark.parametrize(("fog", "hidden"), [(2, True), (None, False)])
def test_watch_hides_what_a_level_s_fog_hides(game, fog, hidden):
    def far_corner(tile):
        level = api.from_text("\n".join(["#" * 12, "S" + "." * 10 + "E", *["#" + "." * 10 + "#"] * 2, "#" * 12]))
        level = replace(level, maze=level.maze.with_tile(tile, [(3, 9)]), fog=fog, theme="garden")
        start_watching(game.app, lambda _: level, endless=False)
        game.wait(0.3)
        canvas = game.app.window.canvas
        x, y = center_of((3, 9))
        area = pygame.Rect(320 - 6 * 24 + x - 8, 183 - 60 + y - 8, 16, 16)
        return pygame.image.tobytes(canvas.subsurface(area), "RGB")

    assert (far_corner(0) == far_corner(1)) == hidden
