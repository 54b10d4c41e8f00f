"""What each heat of an Arcade run is to be like. Its maze is then dealt to suit."""

from enum import StrEnum, auto
from random import Random
from typing import Final, NamedTuple

from game.language import term, tr
from game.maze.level import THEMES, TWINS

HEATS_A_WORLD: Final = 5
FIRST_LIFT_HEAT: Final = 3
FIRST_DEAD_HEAT: Final = 4
FIRST_WINDING_HEAT: Final = 6
FIRST_MUD_HEAT: Final = 6
FIRST_CHOICE_HEAT: Final = 6
FIRST_DECOY_HEAT: Final = 10
FIRST_LOCKED_HEAT: Final = 10
FIRST_KEY_HEAT: Final = 11
FIRST_FOG_HEAT: Final = 19

FINAL_HEAT: Final = 20
_DEAD_SHARE: Final = 0.2
_DECOY_SHARE: Final = 0.6
_WARDEN_SPEED: Final = 1.15
_FINAL_SQUEEZE: Final = 0.9
"""The final boss leaves this share of its heat's slack, because by then the player holds perks."""
_KEY_SHARE: Final = 0.3
_FOG_SHARE: Final = 0.3
_FOG_ALLOWANCE: Final = 1.3
_LOCKED_SPEED: Final = 9.0
"""A slower robot can hardly beat par, however short its route."""


class Kind(StrEnum):
    SPRINT = auto()
    TRAP = auto()
    BOSS = auto()


# A world's five heats. L is a trap that, once the robots are fast enough, cannot be won by running alone.
_KINDS: Final = {"S": Kind.SPRINT, "T": Kind.TRAP, "L": Kind.TRAP, "B": Kind.BOSS}
_MACHINERY: Final = "", "plate", "ice", "mirror"
_ORDERS: Final = "TSTLB", "TTSLB", "TLTSB", "TSLTB", "TLSTB"
_TEACHING_ORDERS: Final = {0: "STTSB", 3: "TTLSB"}


class Boss(NamedTuple):
    name: str
    rival: str
    blocks: int
    about: str
    sprite: str = ""


BOSSES: Final = (
    Boss(tr("The Twins"), TWINS, 2, tr("One right hand, one left. Either can beat you, so delay them both.")),
    Boss(tr("Southpaw"), "left-hand", 1, tr("It keeps its left hand on the wall. Read the maze the other way round.")),
    Boss(tr("The Twins"), TWINS, 2, tr("They are back, and faster. Delay them both.")),
    Boss(tr("The Chalker"), "tremaux", 2, tr("It marks its way, so no island holds it. Make it walk.")),
)


FINAL_STAGES: Final = (
    Boss(tr("The Warden's twins"), TWINS, 2, tr("Stage 1 of 3. Either twin can beat you, so delay them both.")),
    Boss(tr("The Warden's chalker"), "tremaux", 2, tr("Stage 2 of 3. No island holds it, and the exit needs a key.")),
    Boss(tr("The Warden"), "right-hand", 1, tr("Last stage. It is far too fast to outrun. Maroon it!"), "warden"),
)
LAST_STEP: Final = FINAL_HEAT + len(FINAL_STAGES) - 1
"""A run's races are counted in steps: one for each heat, and one for each stage of the final boss."""


class _Curve(NamedTuple):
    """From `first` at heat 1 towards `last`, keeping a share of what is left with each heat."""

    first: float
    last: float
    kept: float

    def at(self, heat: int) -> float:
        return self.last + (self.first - self.last) * self.kept ** (heat - 1)


# The robots' tiles a second; and the time that good play leaves, as a multiple of par.
_SPEEDS: Final = {
    "easy": _Curve(4.0, 12.0, 0.95),
    "normal": _Curve(5.0, 14.0, 0.925),
    "hard": _Curve(6.0, 15.0, 0.915),
    "expert": _Curve(7.0, 16.0, 0.90),
}
_SLACKS: Final = {
    "easy": _Curve(4.4, 1.05, 0.978),
    "normal": _Curve(3.6, 1.05, 0.972),
    "hard": _Curve(3.0, 1.05, 0.964),
    "expert": _Curve(2.6, 1.05, 0.958),
}

# What is left with no block, as shares of the slack.
_BARE_LEAST: Final = _Curve(0.8, 0.0, 0.9)
_BARE_MOST: Final = _Curve(0.98, 0.45, 0.86)


class Brief(NamedTuple):
    number: int
    kind: Kind
    speed: float
    slack: float
    """Good play leaves at least this multiple of par."""
    bare: tuple[float, float]
    """In a trap, running alone leaves a multiple in this range. Under 1, it cannot win."""
    boss: Boss | None
    dead: bool
    keyed: bool
    foggy: bool
    machinery: str = ""
    """Its world's, if it has any."""

    two_islands: bool = False
    """It offers a tight island as well as a long detour."""
    decoy: bool = False
    """A detour through a mire buys more time than the tile with the biggest number."""
    stage: int = 0
    """Of the final boss, from 1."""

    @property
    def title(self) -> str:
        name = self.boss.name if self.boss else term(self.kind).title()
        if self.number > FINAL_HEAT:
            return tr("Heat {heat} · {name}", heat=self.number, name=name)
        return tr("{heat}/{heats} · {name}", heat=self.number, heats=FINAL_HEAT, name=name)

    @property
    def theme(self) -> str:
        return THEMES[(self.number - 1) // HEATS_A_WORLD % len(THEMES)]

    @property
    def blocks(self) -> int:
        return self.boss.blocks if self.boss else int(self.kind is Kind.TRAP)


def speed_at(heat: int, difficulty: str) -> float:
    return round(_SPEEDS[difficulty].at(heat), 1)


def brief_for(seed: int, step: int, difficulty: str) -> Brief:
    if not FINAL_HEAT <= step <= LAST_STEP:
        return _brief_of_heat(seed, step if step < FINAL_HEAT else step - (LAST_STEP - FINAL_HEAT), difficulty)
    stage = step - FINAL_HEAT + 1
    brief = _brief_of_heat(seed, FINAL_HEAT, difficulty)._replace(boss=FINAL_STAGES[stage - 1], stage=stage)
    brief = brief._replace(slack=brief.slack * _FINAL_SQUEEZE)
    if step < LAST_STEP:
        return brief._replace(keyed=stage == 2)
    return brief._replace(speed=round(brief.speed * _WARDEN_SPEED, 1), bare=(0.0, 0.999))


def _brief_of_heat(seed: int, heat: int, difficulty: str) -> Brief:
    world, place = divmod(heat - 1, HEATS_A_WORLD)
    # Only `random()` is drawn, as that alone is stable across Python releases.
    chance, order = Random(f"{seed}/{heat}"), _ORDERS[int(Random(f"{seed}/world {world}").random() * len(_ORDERS))]
    letter = _TEACHING_ORDERS.get(world, order)[place]
    kind, speed, slack = _KINDS[letter], speed_at(heat, difficulty), _SLACKS[difficulty].at(heat)
    keyed = letter == "T" and _appears(heat, FIRST_KEY_HEAT, _KEY_SHARE, chance)
    foggy = kind is Kind.SPRINT and _appears(heat, FIRST_FOG_HEAT, _FOG_SHARE, chance)
    # Fog would turn the call into a guess.
    dead = kind is Kind.SPRINT and heat >= FIRST_DEAD_HEAT and not foggy and chance.random() < _DEAD_SHARE
    locked = letter == "L" and heat >= FIRST_LOCKED_HEAT and speed >= _LOCKED_SPEED
    bare = (0.0, 0.999) if locked else (slack * _BARE_LEAST.at(heat), max(1.2, slack * _BARE_MOST.at(heat)))
    # A world's first heat has something else to show, and few mazes with ice or a mirror can be locked.
    machinery = _MACHINERY[world % len(_MACHINERY)] if kind is Kind.TRAP and place and not locked else ""
    boss = BOSSES[world % len(BOSSES)] if kind is Kind.BOSS else None
    slack *= _FOG_ALLOWANCE if foggy else 1
    decoy = kind is Kind.TRAP and heat >= FIRST_DECOY_HEAT and not place and chance.random() < _DECOY_SHARE
    two_islands = kind is Kind.TRAP and heat >= FIRST_CHOICE_HEAT and not decoy
    return Brief(heat, kind, speed, slack, bare, boss, dead, keyed, foggy, machinery, two_islands, decoy)


def _appears(heat: int, first_heat: int, share: float, chance: Random) -> bool:
    """A new thing is certain on the heat that introduces it, and a matter of chance after."""
    return heat == first_heat or (chance.random() < share and heat > first_heat)
