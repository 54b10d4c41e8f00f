"""Kernels that carry out an action and reward it, for one race or for all."""

from typing import Final

from game.episodes.observing import can_lift, observe
from game.episodes.starting import restart
from game.episodes.state import CALL_ACTION, LIFT_ACTION, Episodes
from game.kernels.kernel import kernel
from game.race.rules.advance import advance
from game.race.rules.clock import NEVER, TILE_TICKS
from game.race.rules.lifting import lift
from game.race.rules.player_moves import call_dead_maze, set_off
from game.race.rules.robot_moves import reconsider
from game.race.rules.state import Happening, announce, map_of

GEM_REWARD: Final = 0.1

# What `step_all` may answer instead of 0.
NO_MAZE: Final = -1
BAD_ACTION: Final = -2

# The tasks of `perform`.
STEP_ONE: Final = 0
STEP_ALL: Final = 1
RESTART: Final = 2


@kernel
def perform(episodes: Episodes, task: int, number: int, action: int) -> float:
    """Python's one way in to these three kernels. They share most of their code, which is thus compiled only once."""
    if task == STEP_ONE:
        return step_one(episodes, number, action)
    return step_all(episodes) if task == STEP_ALL else restart(episodes, number)


@kernel
def step_all(episodes: Episodes) -> int:
    """Step every episode. One that is over is restarted instead, as Gymnasium's vector environments do."""
    for number in range(episodes.many):
        if not 0 <= episodes.actions[number] < episodes.actions_known:
            return BAD_ACTION
    for number in range(episodes.many):
        if episodes.over[number]:
            episodes.rewards[number] = 0.0
            if not restart(episodes, number):
                return NO_MAZE
        else:
            episodes.rewards[number] = step_one(episodes, number, episodes.actions[number])
        episodes.over[number] = episodes.arena.races[number].ending != 0
    return 0


@kernel
def step_one(episodes: Episodes, number: int, action: int) -> float:
    """Returns the reward. An action that does nothing costs a tile's time, so every race comes to an end.

    If it leaves the episode `unsettled`, Python must settle the race and call again, and the same action goes on.
    """
    arena, episode = episodes.arena, episodes.episodes[number]
    race, player = arena.races[number], arena.players[number]
    if not episode.unsettled:
        episode.gems_before, episode.cell_before = player.gems, player.cell
        episode.until = race.tick + _begin(episodes, number, action)
    episode.unsettled = 0
    while not race.ending:
        if race.walls_moved:
            if episode.by_route:
                episode.unsettled = 1
                return 0.0
            reconsider(arena, number)
        if race.tick >= episode.until and player.cell == player.target:
            break
        advance(arena, number, episode.until if race.tick < episode.until else NEVER)
    reward = GEM_REWARD * (player.gems - episode.gems_before) + (0 if not race.ending else 1 if race.winners else -1)
    if episodes.shaping.reward:
        distances = episodes.shaping.distances[number * arena.shape.size :]
        if distances[episode.cell_before] and distances[player.cell]:
            reward += episodes.shaping.reward * (distances[episode.cell_before] - distances[player.cell])
    observe(episodes, number)
    return reward


@kernel
def _begin(episodes: Episodes, number: int, action: int) -> int:
    """Start the action, and return the fewest ticks that it takes."""
    arena, player = episodes.arena, episodes.arena.players[number]
    if action < CALL_ACTION:
        if set_off(arena.races[number], player, map_of(arena, number), arena.shape.offsets, action):
            return 0
        player.heading = action
        announce(arena, number, Happening.BUMP, 0, player.cell)
    elif action == CALL_ACTION:
        call_dead_maze(arena, number, 0)
    elif action == LIFT_ACTION and can_lift(arena, number):
        lift(arena, number, 0)
        return 1
    elif episodes.episodes[number].action_done:
        episodes.episodes[number].action_done = 0
        return 0
    return TILE_TICKS
