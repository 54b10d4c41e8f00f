"""Kernels that begin an episode's next race."""

from game.episodes.observing import observe
from game.episodes.state import Episodes
from game.kernels.kernel import fill, kernel
from game.kernels.random_numbers import below, maze_key
from game.race.rules.setting_up import copy_race, start_afresh
from game.race.streams.compiled_loading import RaceRecipe, load_any_race, load_default_race


@kernel
def restart(episodes: Episodes, number: int) -> bool:
    """False if no maze was found."""
    arena, episode, sources = episodes.arena, episodes.episodes[number], episodes.sources
    if not episode.loaded:
        arena.races[number].seed = episode.seed
        if sources.levels:
            episode.index = drawn_level(episode.seed, episode.next_index, sources.levels)
            episode.next_index += 1
            copy_race(arena, number, sources.bank, episode.index)
        else:
            episode.index = load_default_race(arena, number, sources.sieve, sources.multiple, episode.next_index)
            if episode.index < 0:
                return False
            episode.next_index = episode.index + 1
        start_afresh(arena, number)
    episode.loaded = 0
    episode.restarts += 1
    if arena.races[number].fog:
        area = arena.shape.rows * arena.shape.cols
        fill(episodes.views.seen[number * area :], 0, area)
    observe(episodes, number)
    return True


@kernel
def drawn_level(seed: int, draws: int, levels: int) -> int:
    return below(maze_key(seed, draws), levels)


@kernel
def deal_where_over(episodes: Episodes, dealer: RaceRecipe, first: int, end: int) -> bool:
    """Load a race for each of these episodes that is over. False if no maze was found."""
    for number in range(first, end):
        if episodes.over[number] and not episodes.episodes[number].loaded and not _deal(episodes, dealer, number):
            return False
    return True


@kernel
def _deal(episodes: Episodes, dealer: RaceRecipe, number: int) -> bool:
    arena, episode, sources = episodes.arena, episodes.episodes[number], episodes.sources
    arena.races[number].seed = episode.seed
    index = load_any_race(arena, number, sources.sieve, dealer, sources.multiple, episode.next_index)
    if index < 0:
        return False
    episode.index, episode.next_index, episode.loaded = index, index + 1, 1
    start_afresh(arena, number)
    return True
