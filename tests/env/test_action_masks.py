import numpy as np
import pytest

from game import InputError
from game.env import MazeRaceEnv, MazeRaceVectorEnv
from tests.race.tracks import level


@pytest.mark.parametrize("options", [{}, {"level": level("#####", "S.k.E", "#####")}], ids=["random", "a level"])
def test_the_masks_are_those_of_info_whether_or_not_it_holds_them(options):
    plain, many = MazeRaceEnv(**options), MazeRaceVectorEnv(1, **options)
    masked = MazeRaceEnv(**options, action_mask=True)
    plain.reset(seed=3), many.reset(seed=3)
    info, over, chance = masked.reset(seed=3)[1], False, np.random.default_rng(0)
    while not over:
        wanted = (info["action_mask"] == 1).tolist()
        assert [each.tolist() for each in (plain.action_masks(), masked.action_masks(), *many.action_masks())] == [
            wanted
        ] * 3
        action = chance.integers(4)
        plain.step(action), many.step([action])
        _, _, over, _, info = masked.step(action)


def test_masks_for_blocks_must_be_asked_for():
    with pytest.raises(InputError, match="action_mask=True"):
        MazeRaceEnv(blocks=1).action_masks()
    env = MazeRaceEnv(blocks=1, action_mask=True)
    env.reset(seed=0)
    assert env.action_masks()[6:].any()
