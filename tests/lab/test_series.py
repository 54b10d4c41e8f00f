"""However a series is run, its races end as they would one by one."""

from random import Random

import pytest

from game import Recipe, run_races
from game.race.bots import human, raced
from game.race.human_model import Dice
from game.race.streams.courses import Courses


@pytest.mark.parametrize(
    ("recipe", "walker", "speed"),
    [
        (Recipe(), "tremaux", None),
        (Recipe(), "random", None),
        (Recipe(), "pledge", None),
        (Recipe(), "shortest", None),
        (Recipe(), None, 7.0),
        (Recipe(9, 13, kind="braid"), "left-hand", None),
    ],
)
def test_with_any_walker_kind_or_speed(recipe, walker, speed):
    courses, dice, wins = Courses(recipe, "hard", walker, 5, speed), Dice(Random(5)), [0]
    for _ in range(30):
        course = next(courses)
        wins.append(wins[-1] + raced(course, human(course, dice.chance), dice).state.winners)
    assert 0 < wins[-1] < 30
    for count in 7, 19, 30:
        series = run_races(count, recipe, bot="human", difficulty="hard", walker=walker, speed=speed, seed=5)
        assert series.player_wins == wins[count]
