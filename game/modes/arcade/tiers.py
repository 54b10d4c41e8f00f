"""The tiers. Each adds its twist to those below it, and is opened by winning the one before."""

from math import prod
from typing import Final, NamedTuple

from game.language import tr
from game.modes.arcade.heats import Kind


class Twist(NamedTuple):
    name: str
    about: str
    speed: float = 1.0
    """A multiple of the robots' speed, in the heats that `applies_to` names."""
    applies_to: tuple[Kind, ...] = tuple(Kind)
    puddles: int = 0
    """More mud on the player's best way."""
    price: float = 1.0
    """A multiple of the points that each perk takes."""
    lives: int = 0
    hides_islands: bool = False


# fmt: off
TWISTS: Final = (
    Twist(tr("Oiled gears"), tr("Every robot is a little faster."), speed=1.06),
    Twist(tr("Bog"), tr("Two more puddles lie on your way."), puddles=2),
    Twist(tr("Proud bosses"), tr("Bosses are faster still."), speed=1.15, applies_to=(Kind.BOSS,)),
    Twist(tr("Toll"), tr("Perks take half as many points again."), price=1.5),
    Twist(tr("Sprinters"), tr("Robots are faster when you have no block."), speed=1.14, applies_to=(Kind.SPRINT,)),
    Twist(
        tr("Uncharted"), tr("Tight islands are not marked, and traps are faster."),
        speed=1.08, applies_to=(Kind.TRAP,), hides_islands=True,
    ),
    Twist(tr("Thin ice"), tr("You start with one life fewer."), lives=-1),
    Twist(tr("Overclock"), tr("Every robot is faster again."), speed=1.05),
)
# fmt: on
TOP_TIER: Final = len(TWISTS)


def speed_multiple(tier: int, kind: Kind) -> float:
    return prod(twist.speed for twist in TWISTS[:tier] if kind in twist.applies_to)
