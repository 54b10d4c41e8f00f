"""The ways in which an Arcade player may bend the rules. A set of them is an integer, with a bit for each."""

from typing import Final, NamedTuple

from game.language import tr
from game.race.rules.clock import to_ticks


class Perk(NamedTuple):
    key: str
    name: str
    about: str


PERKS: Final[dict[int, Perk]] = {}


def _perk(key: str, name: str, about: str) -> int:
    bit = 1 << len(PERKS)
    PERKS[bit] = Perk(key, name, about)
    return bit


MASON: Final = _perk("mason", tr("Mason"), tr("One more block in every plan. You lift the newest first."))
BURROW: Final = _perk("burrow", tr("Burrow"), tr("Run straight through your own blocks."))
RIDDLE: Final = _perk("riddle", tr("Riddle"), tr("A robot stops to puzzle over each block that it touches."))
DAZZLE: Final = _perk("dazzle", tr("Dazzle"), tr("Each gem that you take stops the robots for a moment."))
MAGNET: Final = _perk("magnet", tr("Magnet"), tr("Take the gems beside you as you pass."))
WADERS: Final = _perk("waders", tr("Waders"), tr("Mud slows only the robots."))
SECOND_WIND: Final = _perk("second-wind", tr("Second wind"), tr("Sprint for a second and a half after each lift."))
MOMENTUM: Final = _perk("momentum", tr("Momentum"), tr("Speed up along any straight of three tiles or more."))
WHIRLPOOL: Final = _perk("whirlpool", tr("Whirlpool"), tr("Marooning gives you twice the time and twice the points."))
SURVEYOR: Final = _perk("surveyor", tr("Surveyor"), tr("In the plan, the three longest detours are flagged."))

RIDDLE_TICKS: Final = to_ticks(0.5)
DAZZLE_TICKS: Final = to_ticks(0.4)
SECOND_WIND_TICKS: Final = to_ticks(1.5)
HURRIED_TICKS: Final = 4
"""Saved on each tile."""
