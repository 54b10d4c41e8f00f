"""The tiers. Each adds its twist to those below it, and is opened by winning the one before."""

from math import prod
from typing import Final, NamedTuple

from game.language import tr
from game.modes.arcade.heats import FINAL_HEAT, Brief, Kind


class Twist(NamedTuple):
    name: str
    about: str
    speed: float = 1.0
    """A multiple of the robots' speed, in the heats that `applies_to` names."""
    applies_to: tuple[Kind, ...] = tuple(Kind)
    speed_a_heat: float = 0.0
    """The share of their speed that the robots gain with each heat, up to the final boss."""
    locks_exits: bool = False
    """In a trap, a key lies just off the player's best way."""
    takes_toll: bool = False
    """The meter gains only what gems and islands add to a heat's points."""
    lives: int = 0
    hides_islands: bool = False


# fmt: off
TWISTS: Final = (
    Twist(tr("Oiled gears"), tr("Every robot is a little faster."), speed=1.08),
    Twist(tr("Locked doors"), tr("In most traps, the exit needs a key."), locks_exits=True),
    Twist(tr("Proud bosses"), tr("Bosses are faster still."), speed=1.15, applies_to=(Kind.BOSS,)),
    Twist(tr("Toll"), tr("Only the points that gems and islands add will buy perks."), takes_toll=True),
    Twist(tr("Sprinters"), tr("Robots are faster when you have no block."), speed=1.2, applies_to=(Kind.SPRINT,)),
    Twist(
        tr("Uncharted"), tr("Tight islands are not marked, and traps are faster."),
        speed=1.08, applies_to=(Kind.TRAP,), hides_islands=True,
    ),
    Twist(tr("Thin ice"), tr("You start with one life fewer."), lives=-1),
    Twist(tr("Overclock"), tr("The robots gain speed with every heat."), speed_a_heat=0.015),
)
# fmt: on
TOP_TIER: Final = len(TWISTS)


def speed_multiple(tier: int, brief: Brief) -> float:
    twists, heats = [twist for twist in TWISTS[:tier] if brief.kind in twist.applies_to], min(brief.number, FINAL_HEAT)
    return prod(twist.speed * (1 + twist.speed_a_heat * heats) for twist in twists)
