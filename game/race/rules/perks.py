"""The ways in which an Arcade player may bend the rules. A set of them is an integer, with a bit for each."""

from typing import Final, NamedTuple

from game.language import tr
from game.race.rules.clock import to_ticks


class Perk(NamedTuple):
    key: str
    """For `--perks` and for a saved run. Its icon is `perk-KEY`."""
    family: str
    name: str
    about: str


PERKS: Final[dict[int, Perk]] = {}
"""By bit."""


def _perk(key: str, family: str, name: str, about: str) -> int:
    bit = 2 << len(PERKS)
    PERKS[bit] = Perk(key, family, name, about)
    return bit


BURROW: Final = 1
"""The player runs through blocks. It is the mole's own rule, and is never on offer."""

TRAPS, GEMS, LEGS, NERVE = tr("Traps"), tr("Gems"), tr("Legs"), tr("Nerve")

# fmt: off
MASON: Final = _perk("mason", TRAPS, tr("Mason"), tr("One more block in every plan. You lift the newest first."))
RIDDLE: Final = _perk("riddle", TRAPS, tr("Riddle"), tr("A robot stops to puzzle over each block that it touches."))
WHIRLPOOL: Final = _perk("whirlpool", TRAPS, tr("Whirlpool"), tr("Marooning a robot gives you a second more."))
LATCH: Final = _perk("latch", TRAPS, tr("Latch"), tr("Your block lifts itself to maroon a robot, for 40 more points."))
ATOLL: Final = _perk("atoll", TRAPS, tr("Atoll"), tr("Every tight island pays ×3, and larger ones pay ×2."))
LONG_WAY: Final = _perk("long-way", TRAPS, tr("Long way"), tr("A detour of 20 steps pays double, like a tight island."))
MAGNET: Final = _perk("magnet", GEMS, tr("Magnet"), tr("Take the gems beside you as you pass."))
DAZZLE: Final = _perk("dazzle", GEMS, tr("Dazzle"), tr("Each gem that you take stops the robots for a moment."))
PROSPECTOR: Final = _perk("prospector", GEMS, tr("Prospector"), tr("One more gem lies in every maze."))
SUGAR_RUSH: Final = _perk("sugar-rush", GEMS, tr("Sugar rush"), tr("Sprint for a while after each gem."))
FULL_SET: Final = _perk("full-set", GEMS, tr("Full set"), tr("Take every gem, and they count as two more."))
CASTAWAY: Final = _perk("castaway", GEMS, tr("Castaway"), tr("A marooned robot counts as a gem."))
MOMENTUM: Final = _perk("momentum", LEGS, tr("Momentum"), tr("Speed up along every straight, from its second tile."))
HANDRAIL: Final = _perk("handrail", LEGS, tr("Handrail"), tr("Run far faster with a wall at your right hand."))
SECOND_WIND: Final = _perk("second-wind", LEGS, tr("Second wind"), tr("After a lift, sprint for the rest of the heat."))
WADERS: Final = _perk("waders", LEGS, tr("Waders"), tr("Mud speeds you up, and still slows the robots."))
QUICKSAND: Final = _perk("quicksand", LEGS, tr("Quicksand"), tr("More mud lies in the robot's way, clear of yours."))
FALSE_START: Final = _perk("false-start", NERVE, tr("False start"), tr("The robots set off half a second late."))
SPARE_HEART: Final = _perk("spare-heart", NERVE, tr("Spare heart"), tr("One more life."))
HOT_STREAK: Final = _perk("hot-streak", NERVE, tr("Hot streak"), tr("Your streak grows every second win, not third."))
# fmt: on

PERK_BITS: Final = {perk.key: bit for bit, perk in PERKS.items()}

RIDDLE_TICKS: Final = to_ticks(0.7)
WHIRLPOOL_TICKS: Final = to_ticks(1)
DAZZLE_TICKS: Final = to_ticks(0.3)
SUGAR_RUSH_TICKS: Final = to_ticks(2)
FALSE_START_TICKS: Final = to_ticks(0.5)
HURRIED_TICKS: Final = 4
"""What a sprint saves on each tile. A second cause of hurry saves half as much again."""
