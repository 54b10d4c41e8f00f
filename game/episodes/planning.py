"""Kernels for the plan: they set a block, and put the tiles where one may stand into the action mask.

They leave alone a race whose robot goes by a route, since only Python can say what a block does to that route.
"""

from typing import Final, NamedTuple

import numpy as np

from game.episodes.state import FIRST_BLOCK_ACTION, Episodes
from game.kernels.kernel import Buffer, buffer, copy, fill, kernel
from game.kernels.random_numbers import below, random_bits
from game.maze.grid import Shape
from game.maze.level import MOST_BLOCKS
from game.maze.tiles import BLOCK, PLAIN
from game.maze.walkers.kinds import run_walk
from game.maze.walkers.moves import ESCAPED, FIRST_STEP, STEPS, TURNS
from game.maze.walkers.state import WalkerState, budget
from game.race.course.par_by_moves import MOST_STATES
from game.race.plan.block_rule import Proposal, RuleRoom, cut_off, new_rule_room, occupied
from game.race.rules.lifting import stand_block
from game.race.rules.setting_up import line_up
from game.race.rules.state import map_of

_BYTES_OF_MASKS_KEPT: Final = 32_000_000
_KEY_WORDS: Final = MOST_BLOCKS
"""A kept mask is known by the race's place in the bank, and by all but the last block that a race may have."""


class PlanRoom(NamedTuple):
    """The room that these kernels need. Levels come round again and again, so their masks are kept."""

    rule: RuleRoom
    walker: WalkerState
    chalk: Buffer
    log: Buffer
    on_route: Buffer
    """1 for each cell that a robot walks on."""
    slots: int
    """How many masks can be kept. A new one replaces whichever has its slot."""
    kept_keys: Buffer
    kept_masks: Buffer


def new_plan_room(shape: Shape) -> PlanRoom:
    area = shape.rows * shape.cols
    rule = new_rule_room(shape, max(MOST_STATES // area, 1).bit_length() - 1)
    walking = WalkerState(), buffer(shape.size), buffer(budget(shape) + 1), buffer(shape.size)
    slots = max(_BYTES_OF_MASKS_KEPT // (area + 8 * _KEY_WORDS), 1)
    return PlanRoom(rule, *walking, slots, buffer(slots * _KEY_WORDS, np.int64), buffer(slots * area))


@kernel
def may_set_block(episodes: Episodes, number: int) -> bool:
    race, episode = episodes.arena.races[number], episodes.episodes[number]
    return not race.tick and not race.ending and episode.blocks_set < episode.blocks_allowed


@kernel
def set_blocks(episodes: Episodes, room: PlanRoom, first: int, end: int) -> None:
    """For each of these episodes whose action is a block that may stand, set it and line the racers up again."""
    arena, cols = episodes.arena, episodes.arena.shape.cols
    for number in range(first, end):
        episode, action = episodes.episodes[number], episodes.actions[number]
        if action < FIRST_BLOCK_ACTION or episodes.over[number] or episode.by_route:
            continue
        row, col = divmod(action - FIRST_BLOCK_ACTION, cols)
        cell = (row + 1) * arena.shape.stride + col + 1
        offered = episodes.views.masks[number * episodes.actions_known + action]
        if may_set_block(episodes, number) and (
            offered or _may_stand(episodes, room, number, _proposal(episodes, number), cell)
        ):
            stand_block(arena, number, 0, episode.blocks_set, cell)
            episodes.placed[number * MOST_BLOCKS + episode.blocks_set] = cell
            episode.blocks_set += 1
            episode.action_done = 1
            line_up(arena, number, True)


@kernel
def offer_blocks(episodes: Episodes, room: PlanRoom, first: int, end: int) -> None:
    """For each of these episodes that may set a block, fill in that part of its mask."""
    area = episodes.actions_known - FIRST_BLOCK_ACTION
    for number in range(first, end):
        episode = episodes.episodes[number]
        if episode.by_route or not may_set_block(episodes, number):
            continue
        mask = episodes.views.masks[number * episodes.actions_known + FIRST_BLOCK_ACTION :]
        slot, known = _slot_for(episodes, room, number) if episode.banked else (0, False)
        if known:
            copy(mask, room.kept_masks[slot * area :], area)
        else:
            _find_tiles(episodes, room, number, mask)
            if episode.banked:
                copy(room.kept_masks[slot * area :], mask, area)


@kernel
def _slot_for(episodes: Episodes, room: PlanRoom, number: int) -> tuple[int, bool]:
    """Where this race's mask is kept, and whether it is there already. If not, the slot is claimed for it."""
    hashed = random_bits(0, 0)
    for word in range(_KEY_WORDS):
        hashed = random_bits(hashed, _key_word(episodes, number, word))
    slot, known = below(hashed, room.slots), True
    key = room.kept_keys[slot * _KEY_WORDS :]
    for word in range(_KEY_WORDS):
        known &= key[word] == _key_word(episodes, number, word)
        key[word] = _key_word(episodes, number, word)
    return slot, known


@kernel
def _key_word(episodes: Episodes, number: int, word: int) -> int:
    episode = episodes.episodes[number]
    if not word:
        return episode.banked
    return episodes.placed[number * MOST_BLOCKS + word - 1] if word <= episode.blocks_set else 0


@kernel
def _find_tiles(episodes: Episodes, room: PlanRoom, number: int, mask: Buffer) -> None:
    """Mark the legal tiles on the robots' routes. A block anywhere else changes nothing for a robot."""
    arena, shape, proposal = episodes.arena, episodes.arena.shape, _proposal(episodes, number)
    fill(room.on_route, 0, shape.size)
    for who in range(arena.robots_each):
        cell = proposal.start
        for decision in range(_walk(episodes, room, number, who)):
            entry = room.log[decision]
            for step in range(STEPS[entry]):
                cell += shape.offsets[(entry + TURNS[entry] - 2) & 3 if step else FIRST_STEP[entry]]
                room.on_route[cell] = 1
    for cell in range(shape.size):
        if room.on_route[cell]:
            mask[episodes.views.spots[cell]] = _may_stand(episodes, room, number, proposal, cell)


@kernel
def _proposal(episodes: Episodes, number: int) -> Proposal:
    """The blocks that stand, and one more, whose cell `_may_stand` fills in."""
    arena, race = episodes.arena, episodes.arena.races[number]
    layout, machinery = arena.layouts[number * arena.shape.size :], 0
    for cell in range(arena.shape.size):
        machinery |= not PLAIN[layout[cell]]
    blocks, many = episodes.placed[number * MOST_BLOCKS :], episodes.episodes[number].blocks_set + 1
    return Proposal(layout, race.start, race.keys, machinery, blocks, many)


@kernel
def _may_stand(episodes: Episodes, room: PlanRoom, number: int, proposal: Proposal, cell: int) -> bool:
    arena, cells = episodes.arena, map_of(episodes.arena, number)
    under, robot_out, robot_trapped = cells[cell], False, False
    if occupied(under, cell == proposal.start):
        return False
    proposal.blocks[proposal.many - 1], cells[cell] = cell, BLOCK
    for who in range(arena.robots_each):
        escapes = room.log[_walk(episodes, room, number, who)] == ESCAPED
        robot_out |= escapes
        robot_trapped |= not escapes and not arena.robots[number * arena.robots_each + who].circles
    cells[cell] = under
    return not cut_off(room.rule, proposal, False, robot_out, robot_trapped)


@kernel
def _walk(episodes: Episodes, room: PlanRoom, number: int, who: int) -> int:
    """Log one robot's whole walk on the live map, and return how many decisions it made."""
    arena, race = episodes.arena, episodes.arena.races[number]
    kind, cells = arena.walkers[number * arena.robots_each + who].kind, map_of(arena, number)
    return run_walk(room.walker, kind, cells, arena.shape, race.start, race.seed, room.chalk, room.log)
