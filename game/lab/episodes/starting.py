"""Kernels that put a new race on the line. The result is what `plan` and `LiveRace.load` would give."""

from game.lab.episodes.observing import observe
from game.lab.episodes.state import Episodes
from game.maze.chance import below, maze_key
from game.maze.kernel import copy, fill, kernel
from game.maze.records import assign
from game.race.dealing import Dealer, deal, deal_any
from game.race.moving import lay_out, line_up


@kernel
def restart(episodes: Episodes, number: int) -> bool:
    """False if no maze was found."""
    arena, episode, sources = episodes.arena, episodes.episodes[number], episodes.sources
    if not episode.loaded:
        if sources.levels:
            episode.index = drawn_level(episode.seed, episode.next_index, sources.levels)
            episode.next_index += 1
            _copy_from_bank(episodes, number, episode.index)
            size = arena.shape.size
            copy(arena.layouts[number * size :], sources.bank.layouts[episode.index * size :], size)
        else:
            _copy_from_bank(episodes, number, 0)
            episode.index = deal(arena, number, sources.sieve, sources.multiple, episode.next_index)
            if episode.index < 0:
                return False
            episode.next_index = episode.index + 1
        lay_out(arena, number)
        line_up(arena, number, arena.robots_each > 1 and not arena.races[number].dead)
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
def _copy_from_bank(episodes: Episodes, number: int, place: int) -> None:
    """All that is settled before the signal, but for the map."""
    arena, bank, race = episodes.arena, episodes.sources.bank, episodes.arena.races[number]
    edition, events = race.edition, race.events
    assign(race, bank.races[place])
    race.edition, race.events, race.seed = edition, events, episodes.episodes[number].seed
    for who in range(arena.robots_each):
        ours, theirs = number * arena.robots_each + who, place * arena.robots_each + who
        arena.robots[ours].circles, arena.walkers[ours].rule = bank.robots[theirs].circles, bank.walkers[theirs].rule


@kernel
def deal_where_over(episodes: Episodes, dealer: Dealer, first: int, end: int) -> bool:
    """Load a race for each of these episodes that is over. False if no maze was found."""
    for number in range(first, end):
        if episodes.over[number] and not episodes.episodes[number].loaded and not _deal(episodes, dealer, number):
            return False
    return True


@kernel
def _deal(episodes: Episodes, dealer: Dealer, number: int) -> bool:
    arena, episode, sources = episodes.arena, episodes.episodes[number], episodes.sources
    _copy_from_bank(episodes, number, 0)
    index = deal_any(arena, number, sources.sieve, dealer, sources.multiple, episode.next_index)
    if index < 0:
        return False
    episode.index, episode.next_index, episode.loaded = index, index + 1, 1
    lay_out(arena, number)
    line_up(arena, number, 0)
    return True
