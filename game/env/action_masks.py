"""The masks that sb3-contrib's `MaskablePPO` asks an environment for."""

import numpy as np
from numpy.typing import NDArray

from game.episodes.batch import RaceBatch
from game.episodes.state import CALL_ACTION, LIFT_ACTION
from game.errors import InputError
from game.race.rules.player_moves import can_step


def action_masks_of(batch: RaceBatch, *, kept_up: bool) -> NDArray[np.bool_]:
    """A row for each race. Unless they are `kept_up` at every step, the moves are worked out now."""
    if kept_up:
        return batch.masks.astype(np.bool_)
    if batch.actions_known > LIFT_ACTION:  # Finding where a block may stand is slow, so it is done only on request.
        raise InputError("with blocks, action_masks() needs the environment to be made with action_mask=True")
    arena, masks = batch.arena, np.ones(batch.masks.shape, np.bool_)
    for number, mask in enumerate(masks):
        cell = arena.players[number].cell
        mask[:CALL_ACTION] = [can_step(arena, number, cell, heading) for heading in range(CALL_ACTION)]
    return masks
