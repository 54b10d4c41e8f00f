"""Who the player may run as. All but the fox are earned by a feat, and each has a rule of its own."""

from typing import Final, NamedTuple

from game.language import tr
from game.race.rules.perks import BURROW


class RunnerKind(NamedTuple):
    sprite: str
    name: str
    rule: str
    feat: str = ""
    """What earns it, in words."""
    tally: str = ""
    needed: int = 0
    """It is earned when the run's `tally` of that name reaches this."""
    lives: int = 3
    more_blocks: int = 0
    rules: int = 0
    """Bits from `perks.py` that it always has."""
    price: float = 1.0
    """A multiple of the points that each perk takes."""
    needs_a_gem: bool = False
    has_streak: bool = True


# fmt: off
RUNNERS: Final = {
    "fox": RunnerKind("player", tr("Fox"), tr("Three lives, and no tricks.")),
    "tortoise": RunnerKind(
        "tortoise", tr("Tortoise"), tr("Five lives, but no streak, and perks at half price."),
        tr("Win 10 heats in one run."), "wins", 10, lives=5, price=0.5, has_streak=False,
    ),
    "raccoon": RunnerKind(
        "raccoon", tr("Raccoon"), tr("Perks come sooner, but a way out with no gem scores nothing."),
        tr("Take 30 gems in one run."), "gems", 30, price=0.6, needs_a_gem=True,
    ),
    "mole": RunnerKind(
        "mole", tr("Mole"), tr("One more block, and runs through them all, but has two lives."),
        tr("Maroon 8 robots on tight islands in one run."), "tight islands", 8, lives=2, more_blocks=1, rules=BURROW,
    ),
}
# fmt: on
