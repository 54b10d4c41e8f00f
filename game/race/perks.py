"""The ways in which an Arcade player may bend the rules. A set of them is an integer, with a bit for each."""

from typing import Final, NamedTuple

from game.race.clock import to_ticks


class Perk(NamedTuple):
    key: str
    name: str
    about: str


PERKS: Final[dict[int, Perk]] = {}


def _perk(key: str, name: str, about: str) -> int:
    bit = 1 << len(PERKS)
    PERKS[bit] = Perk(key, name, about)
    return bit


MASON: Final = _perk("mason", "Mason", "One more block in every plan. You lift the newest first.")
BURROW: Final = _perk("burrow", "Burrow", "Run straight through your own blocks.")
RIDDLE: Final = _perk("riddle", "Riddle", "A robot stops to puzzle over each block that it touches.")
DAZZLE: Final = _perk("dazzle", "Dazzle", "Each gem that you take stops the robots for a moment.")
MAGNET: Final = _perk("magnet", "Magnet", "Take the gems beside you as you pass.")
WADERS: Final = _perk("waders", "Waders", "Mud slows only the robots.")
SECOND_WIND: Final = _perk("second-wind", "Second wind", "Sprint for a second and a half after each lift.")
MOMENTUM: Final = _perk("momentum", "Momentum", "Speed up along any straight of three tiles or more.")
WHIRLPOOL: Final = _perk("whirlpool", "Whirlpool", "Marooning gives you twice the time and twice the points.")
SURVEYOR: Final = _perk("surveyor", "Surveyor", "In the plan, the three longest detours are flagged.")

RIDDLE_TICKS: Final = to_ticks(0.5)
DAZZLE_TICKS: Final = to_ticks(0.4)
SECOND_WIND_TICKS: Final = to_ticks(1.5)
HURRIED_TICKS: Final = 4
"""Saved on each tile."""
