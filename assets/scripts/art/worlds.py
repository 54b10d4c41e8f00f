"""Each world's palette and surfaces.

In the maps, 0 to 5 are the wall's shades and w to z the floor's, darkest first; a to c are the world's bright colours.
In every world the walls are light and the floor is dark.
"""

from dataclasses import dataclass
from functools import cached_property

from assets.scripts.art.pixels import Paint, inks, mix, ramp


@dataclass(frozen=True)
class World:
    wall_codes: str
    floor_codes: str
    bright_codes: str
    mud_codes: str
    rounding: int
    top: str
    """Repeats over the wall's top."""
    face: str
    """Repeats along the wall's south side."""
    ornaments: tuple[str, ...]
    """A few tops carry one."""
    bevel: str
    """The light on each flagstone's top left."""
    litter: tuple[str, ...]
    """A few floor tiles carry one."""
    ragged: bool = False
    tuft: str = "."
    """Heaped over the top, like leaves."""
    piped: bool = False
    """Whether a pipe runs round the rim of the top."""

    @cached_property
    def inks(self) -> dict[str, Paint]:
        walls, floors = inks("012345", ramp(self.wall_codes)), inks("wxyz", ramp(self.floor_codes))
        return walls | floors | inks("abc", ramp(self.bright_codes))


GARDEN = World(
    wall_codes="0f2420 2c743c 409448 5cb04c 84d05c c0ec84",
    floor_codes="2c221c 3c2e24 46362c 584634",
    bright_codes="ff7ea0 fff0dc ffd048",
    mud_codes="241814 64401c 805824 c09048",
    rounding=3,
    ragged=True,
    top="3",
    tuft="..4554... .45554443 445444443 444444433 344434332 .3333322. ..2.22...",
    face="""
        111111111111 111111111111 122211112211 223221122321 222211122221 121112211211 111122221111 111112111111
    """,
    ornaments=(
        "..aa....... .abaa...... .aaaa...aa. 2.aa2..abaa .222...aaaa ....aa.2aa2 ...abaa.22. ...aaaa.... ...2aa2....",
        ".b....... bcb...... 2b2...b.. .2...bcb. ..b..2b2. .bcb..2.. .2b2.....",
        "..b.. .bbb. bbcbb 2bbb2 .2b2. ..2..",
    ),
    bevel="..zzzzzzz..zzz .zz .z .z .z . .z",
    litter=(
        ".zz.... zzzx... .xx..z. .....xx",
        "x..... .xx... ...x.. ...xxx ..x...",
        "2...2 .2.1. .121. wwwww",
        "..2.... 2.2.1.. .121... .www..1",
        "zz..... xx..... ....zzz ....xxx",
    ),
)

TOMB = World(
    wall_codes="26142a 94503c b07048 c89458 deb06a f5d896",
    floor_codes="33243f 422f4c 4b3754 56405c",
    bright_codes="3cc8b8 fff0c0 1e7c88",
    mud_codes="2c1c28 54382c 6c4a34 a87c4c",
    rounding=1,
    top="""
        444444444443544444444444 444444444443444444444444 444444444443444444434444 444434444443444444444444
        444444444443444444444444 444444444444444444444444 444444444443444444444444 333333433333333333334333
        555443555555444444355554 444443444444444444344444 444443444444444444344444 444443444443444444344444
        444444444444444444344444 444443444444444444344444 444443444444444444344444 333333333333343333333333
        555544444443555555444444 444444444443444444444444 444444444443444444444444 444444344443444444444444
        444444444443444444444444 444444444443444444443444 444444444443444444444444 333343333333333333333333
    """,
    face="111111111111 222222222221 2ac2ac2ac221 222222222221 111111111111 222221222222 121111112111 111111111111",
    ornaments=(
        "444444444444 444222222444 442455554244 42445aa54424 44245cc54244 444222222444 444424442444 444244442244",
        "4442224444 4425452444 4424442444 4442224444 4222222244 4555255544 4444244444 4444544444",
        "2...... .22.... .552... ...2... ...522. ..2.552",
        "424444424 442222244 422aac224 442acc244 422ccc224 442222244 425555524",
    ),
    bevel=". .zzzzzzzzzzzzz.zz .z .z .z .z .z .z .z . .z",
    litter=(
        "w...... .ww.... .zzw... ...w... ...zww. ..w.zzw",
        ".zz.... zzzx... .ww..z. .....ww",
        "xxxxxxx x.....x x.xxx.x x.x...x x.xxxxx",
        "...zzz... .zzzzzzz. zzz...xxz",
    ),
)

GLACIER = World(
    wall_codes="141c48 5490d0 7cbce8 a8d4f4 d8ecfa ffffff",
    floor_codes="1c305c 223c6c 274678 325488",
    bright_codes="8cf0f0 ffffff b49cf0",
    mud_codes="242848 4c4048 64544c a09080",
    rounding=3,
    top="""
        444444444444444444444444 444444444444444444444444 444444444444444444444444 444455554444444444444444
        444544443344444444444444 444444444444444444444444 444444444444444444444444 444444444444444444444444
        444444444444444555544444 444444444444445444433444 444444444444444444444444 444444444444444444444444
        444444444444444444444444 444444444444444444444444 444444444444444444444444 444444444444444444444444
        444444444444444444444444 444444445554444444444444 444444454443344444444444 444444444444444444444444
        444444444444444444444444 444444444444444444444444 444444444444444444444444 444444444444444444444444
    """,
    face="""
        333313333331133333311333 131112333112213331122131 121222131222221312222121 22a221121222a21212222222
        2a222122221a222222122a22 222212222112222221122221 121112121111212111112111 111111111111111111111111
    """,
    ornaments=(
        "...2..... ..2b1.... ..2a1..2. 2.2a1.2b1 a12a112a1 2122112213 .33333333",
        "...3... .3.3.3. ..353.. 3355533 ..353.. .3.3.3. ...3...",
        "..555.. .54443. 2222113 .33333.",
    ),
    bevel=". ..zzzzz .z .z .z",
    litter=(
        "......z... .....z...z ....z...z. ...z...z.. ..z...z... .z........ z.........",
        "z....... .z...z.. ..zzz... ..z..z.. .z....zz",
        ".zz.... z..z... z..z... .zz...z",
        "...zz ..zz. .zz.. zz...",
    ),
)

FOUNDRY = World(
    wall_codes="14121e 606880 7c869c 9ca8bc bcc8d8 eef4f8",
    floor_codes="2c1e28 3a282e 443034 503a3a",
    bright_codes="ff9030 ffe070 c03c28",
    mud_codes="201418 58401c 745428 b08c48",
    rounding=3,
    piped=True,
    top="344332",
    face="""
        111111111111111111111111 000000000000000000000000 232210000000000001222321 21221cacacacacaca1222121
        222210b0b0a0b0b0a1222221 222222222222222222222221 111111111111111111111111 111111111111111111111111
    """,
    ornaments=(
        "..00000.. .0555550. 05555c550 0555c5550 055505540 055555440 .0444440. ..00000..",
        "..00000.. .0aaacc0. 0a00a00c0 0aaabccc0 0a00c00c0 0c00c00c0 .0ccccc0. ..00000..",
        "..00000.. .0444430. 040ccc030 04cabac20 04abbba20 030cac020 .0322220. ..00000..",
    ),
    bevel="zzzzzzzzzzzzzzzzzzzzzz z z.z.................z z..x.................x z z z z z z z z",
    litter=(
        "wwwwwwwww zzzzzzzzz ......... wwwwwwwww zzzzzzzzz ......... wwwwwwwww zzzzzzzzz",
        ".z...z... z...z...z ......... ..z...z.. ...z...z.",
        "..xxx.. xxxxxx. .xxxxxx ...xx..",
        ".zz. z.wz zw.z .zzw",
    ),
)

WORLDS = {"garden": GARDEN, "tomb": TOMB, "glacier": GLACIER, "foundry": FOUNDRY}


def high_contrast(world: World) -> World:
    """Plain, near-white walls on a plain, near-black floor, with only a tint of the world left."""
    tint = bytes(mix(world.inks["2"], (200, 200, 200), 0.6)).hex()
    return World(
        wall_codes=f"000000 {tint} {tint} d8d8d8 f4f4f4 ffffff",
        floor_codes="000000 14141c 282834 282834",
        bright_codes=world.bright_codes,
        mud_codes="b07030 583010 6c4018 ffb060",
        rounding=1,
        top="4",
        face="2",
        ornaments=(),
        bevel=".",
        litter=(),
    )
