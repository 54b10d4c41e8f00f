"""Kernels that begin an episode's next race."""

from game.episodes.observing import observe
from game.episodes.state import Episodes
from game.kernels.kernel import fill, kernel
from game.kernels.random_numbers import below, maze_key
from game.kernels.structs import assign
from game.maze.walkers.kinds import GOES_BY_ROUTE
from game.race.rules.robot_moves import copy_memory
from game.race.rules.setting_up import copy_race, lay_out, line_up_players, start_afresh
from game.race.streams.compiled_loading import RaceRecipe, load_any_race, load_default_race


@kernel
def restart(episodes: Episodes, number: int) -> bool:
    """Begin the race that is loaded, or else the next one. Returns False if no maze was found."""
    arena, episode, sources = episodes.arena, episodes.episodes[number], episodes.sources
    if not episode.loaded:
        arena.races[number].seed, episode.blocks_set = episode.seed, 0
        if sources.levels:
            episode.index = drawn_level(episode.seed, episode.next_index, sources.levels)
            episode.next_index += 1
            _copy_from_bank(episodes, number)
        else:
            index = load_default_race(arena, number, sources.sieve, sources.multiple, episode.next_index)
            if index < 0:
                return False
            _line_up_dealt(episodes, number, index)
    episode.loaded = 0
    episode.restarts += 1
    if arena.races[number].fog:
        area = arena.shape.rows * arena.shape.cols
        fill(episodes.views.seen[number * area :], 0, area)
    observe(episodes, number)
    return True


@kernel
def _copy_from_bank(episodes: Episodes, number: int) -> None:
    """The robots are copied as they stand at the signal, which spares their head start and their forecast."""
    arena, episode, sources = episodes.arena, episodes.episodes[number], episodes.sources
    bank, place = sources.bank, sources.place_of[episode.index] + number * sources.by_chance[episode.index]
    episode.banked, episode.blocks_allowed = sources.places[place].stamp, sources.places[place].blocks_allowed
    copy_race(arena, number, bank, place)
    lay_out(arena, number)
    line_up_players(arena, number)
    episode.by_route = 0
    for who in range(arena.robots_each):
        index, theirs = number * arena.robots_each + who, place * arena.robots_each + who
        assign(arena.robots[index], bank.robots[theirs])
        assign(arena.walkers[index], bank.walkers[theirs])
        copy_memory(arena, index, bank, theirs)
        episode.by_route |= GOES_BY_ROUTE[arena.walkers[index].kind]


@kernel
def _line_up_dealt(episodes: Episodes, number: int, index: int) -> None:
    """Make ready the recipe's race that has just been loaded, whose index in the stream is `index`."""
    episode = episodes.episodes[number]
    episode.index, episode.next_index = index, index + 1
    episode.blocks_allowed, episode.blocks_set = episodes.sources.blocks, 0
    episode.banked = episode.by_route = 0
    start_afresh(episodes.arena, number)


@kernel
def drawn_level(seed: int, draws: int, levels: int) -> int:
    return below(maze_key(seed, draws), levels)


@kernel
def deal_where_over(episodes: Episodes, dealer: RaceRecipe, first: int, end: int) -> bool:
    """Load a race for each of these episodes that is over. Returns False if no maze was found."""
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
    _line_up_dealt(episodes, number, index)
    episode.loaded = 1
    return True
