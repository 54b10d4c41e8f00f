"""Turning taps and holds into headings. Each press is one step, and a key that stays down runs."""

from collections.abc import Iterable
from typing import Final, NamedTuple

from game.kernels.kernel import kernel
from game.kernels.structs import IntStruct, Table, int_fields
from game.race.rules.advance import advance
from game.race.rules.clock import NEVER
from game.race.rules.player_moves import set_off, turn_back
from game.race.rules.state import Arena, Happening, Player, RaceState, announce, map_of

HOLD_TICKS: Final = 20
"""A key down this long is held rather than tapped: 150 ms, and the frame by which a release may be seen late."""

_NO_HEADING: Final = -1


@int_fields
class PlayerKeys(IntStruct):
    """The state of one player's direction keys."""

    held: int
    """The headings held down, packed as by `pushed`, newest first."""
    running: int
    next_tap: int
    taps: int


@int_fields
class KeyState(IntStruct):
    ripe_at: int
    """The tick from which the key counts as held. A key that was already down at the signal counts at once."""


class Steering(NamedTuple):
    """The key state of the players of an arena's first race."""

    players: Table[PlayerKeys]
    keys: Table[KeyState]
    taps: bytearray
    """The players' queues of taps, interleaved. The caller of `press` must first make room."""


def new_steering(players: int) -> Steering:
    return Steering(Table.of(PlayerKeys, players), Table.of(KeyState, 4 * players), bytearray(players))


@kernel
def pushed(heading: int, headings: int) -> int:
    """Put a heading at the front of a packed list: 0 is empty, `& 3` gives the first, and `>> 3` the rest."""
    return headings << 3 | 4 | heading


def listed(headings: Iterable[int]) -> int:
    packed = 0
    for heading in reversed(dict.fromkeys(headings)):
        packed = pushed(heading, packed)
    return packed


@kernel
def let_go(steering: Steering, who: int) -> None:
    keys = steering.players[who]
    keys.held = keys.running = keys.next_tap = keys.taps = 0
    for heading in range(4):
        steering.keys[4 * who + heading].ripe_at = 0


@kernel
def hold(steering: Steering, who: int, held: int) -> None:
    keys = steering.players[who]
    keys.held = held
    if not held:
        keys.running = 0


@kernel
def press(arena: Arena, steering: Steering, who: int, heading: int) -> None:
    race, player, keys = arena.races[0], arena.players[who], steering.players[who]
    steering.keys[4 * who + heading].ripe_at = race.tick + HOLD_TICKS
    steerable = player.cell != player.target and not player.sliding and race.tick > player.departed
    if steerable and not keys.taps and heading == player.heading ^ 2:
        turn_back(race, player)
    else:
        steering.taps[keys.taps * arena.players_each + who] = heading
        keys.taps += 1


@kernel
def steer_and_advance(arena: Arena, steering: Steering, end: int) -> None:
    for who in range(arena.players_each):
        player, keys = arena.players[who], steering.players[who]
        if player.cell == player.target and (keys.held or keys.taps) and not player.out:
            end = min(end, _steer(arena, steering, who))
    advance(arena, 0, end)


@kernel
def _steer(arena: Arena, steering: Steering, who: int) -> int:
    """Start a resting player's next step. Returns the tick at which to try again, or `NEVER`."""
    race, player, keys = arena.races[0], arena.players[who], steering.players[who]
    cells, offsets = map_of(arena, 0), arena.shape.offsets
    just_arrived, any_ripe, next_ripe, held = player.arrives == race.tick, False, NEVER, keys.held
    while held:
        ripe_at = steering.keys[4 * who + (held & 3)].ripe_at
        any_ripe |= ripe_at <= race.tick
        next_ripe = min(next_ripe, ripe_at if ripe_at > race.tick else NEVER)
        held >>= 3
    keys.running = just_arrived and (keys.running != 0 or any_ripe)

    barred = _NO_HEADING
    while keys.taps:
        barred = _take_tap(steering.taps, keys, arena.players_each, who)
        if set_off(race, player, cells, offsets, barred):
            _wait_out_tap(steering, who, player)
            return NEVER
    held = keys.held
    while held:
        heading, held = held & 3, held >> 3
        if keys.running or _is_ripe(steering, who, heading, race):
            if set_off(race, player, cells, offsets, heading):
                keys.running = 1
                return NEVER
            if barred == _NO_HEADING and just_arrived:
                barred = heading
    if barred != _NO_HEADING:
        player.heading = barred
        announce(arena, 0, Happening.BUMP, who, player.cell)
    return next_ripe


@kernel
def _is_ripe(steering: Steering, who: int, heading: int, race: RaceState) -> bool:
    return steering.keys[4 * who + heading].ripe_at <= race.tick


@kernel
def _take_tap(taps: bytearray, keys: PlayerKeys, players: int, who: int) -> int:
    heading = taps[keys.next_tap * players + who]
    keys.next_tap += 1
    if keys.next_tap == keys.taps:
        keys.next_tap = keys.taps = 0
    return heading


@kernel
def _wait_out_tap(steering: Steering, who: int, player: Player) -> None:
    """Stretch the step until its key is known to be a tap or a hold, so that the player sees no pause."""
    keys = steering.players[who]
    held = 0 if keys.running or keys.taps else keys.held
    while held:
        if held & 3 == player.heading:
            player.arrives = max(player.arrives, steering.keys[4 * who + player.heading].ripe_at)
        held >>= 3
