from contextlib import suppress
from random import Random

import numpy as np
import pytest

from game import InputError
from game.episodes import planning
from game.episodes.batch import RaceBatch
from game.episodes.options import Options
from game.episodes.state import FIRST_BLOCK_ACTION
from game.maze.level import Level
from game.race.make_course import make_course
from game.race.plan.where_blocks_may_stand import prospect, tiles_on_routes
from game.race.race import Race
from tests.race.furnished import furnished_maze


def levels_against(rivals):
    chance, levels = Random(1), []
    while len(levels) < len(rivals):
        level = Level(furnished_maze(chance, ice=len(levels) % 3), rival=rivals[len(levels)], blocks=3)
        with suppress(InputError):
            levels += [] if make_course(level).dead else [level]
    return levels


@pytest.mark.parametrize("room_for_masks", [1, 10**6])
def test_masks_and_blocks_are_those_of_the_games_plan(monkeypatch, room_for_masks):
    monkeypatch.setattr(planning, "_BYTES_OF_MASKS_KEPT", room_for_masks)
    levels = levels_against(["twins", "right-hand", "left-hand", "pledge", "tremaux", "random", "shortest", "twins"])
    batch, chance = RaceBatch(1, Options(levels, blocks=None, action_mask=True)), Random(2)
    for episode in range(60):
        batch.reset(0, None if episode % 20 else episode, np.random.default_rng)
        course, standing = batch.race(0).course, []
        while not batch.arena.races[0].tick:
            on_routes = tiles_on_routes(prospect(course, standing)) if len(standing) < 3 else []
            offered = sorted(tile for tile in on_routes if not prospect(course, standing, tile).refusal)
            assert [divmod(spot, 6) for spot in np.flatnonzero(batch.masks[0, FIRST_BLOCK_ACTION:])] == offered
            race = Race(course)
            race.set_blocks([standing])
            assert (batch.race(0).deadline, batch.race(0).placing) == (race.deadline, [standing])
            row, col = tile = chance.choice([*offered[:2] * 2, (chance.randrange(5), chance.randrange(6))])
            batch.step_one(0, FIRST_BLOCK_ACTION + 6 * row + col)
            allowed = len(standing) < 3 and not prospect(course, standing, tile).refusal
            assert allowed == (not batch.arena.races[0].tick)
            standing.append(tile)
