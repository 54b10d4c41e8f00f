"""The animals that a player can be: their colours, heads and tails."""

from dataclasses import dataclass

from assets.scripts.art.pixels import Inks, inks, ramp
from game.ui.art.palette import INK, PLAYER_COLORS


@dataclass(frozen=True)
class Animal:
    """In the maps: 0 to 3 fur, c and W pale fur, p pink, s and S scarf, k paws, # ink. Other letters are its own."""

    inks: Inks
    heads: str
    """From the front, the side and behind."""
    tails: str
    """Two frames from the side, then two from behind."""
    shells: str = ". . ."
    """From the front, the side and behind."""
    eyelids: str = "2#"
    """The letters for the fur round a shut eye, and for its line."""


_SHARED = {"#": INK, **inks("cWpt", ramp("e8c4a8 fff8e8 ff90a8 78d0ff"))}

FOX = Animal(
    inks={**_SHARED, "2": PLAYER_COLORS[0], **inks("013ksS", ramp("88302c c8522c ffb058 6c3040 1c68b8 40a8f0"))},
    heads="""
        kk..........kk ..kk...kk...... kk..........kk
        k2k........k2k ..k1k..k2k..... kkk........kkk
        2p23......32p1 ..112..2p23.... 2223......3221
        2pp23333332pp1 ..112332pp23... 22223333332221
        22233333222221 .223333222223.. 22233333222221
        22222222222221 .2222222222222. 22222222222221
        222W#2222W#221 .2222222W#2222. 22222222222221
        222##2222##221 22222222##2222# 22222222222211
        WW2##2WW2##2Wc 12WW2222##2WWW# c122222222211c
        .WWWWW##WWWWc. .1cWWWWWWWWWWc. .c1122222111c.
        ..ccWWWWWWcc.. ...ccWWWWccc... ...11111111...
    """,
    tails="""
        WW..... ....... .WW.. ..WW.
        WWW3... ....... WWWc. .WWWc
        cW223.. WW333.. 3W21. .3W21
        .22222. WWW2223 32221 32221
        .122222 cW22222 22211 22211
        ..1111. ..1111. .111. .111.
    """,
)

RABBIT = Animal(
    inks={**_SHARED, "2": PLAYER_COLORS[1], **inks("013ksS", ramp("583c98 9468d8 ecd8ff fff8e8 d89020 ffdc50"))},
    heads="""
        ..33......33.. .33..33........ ..33......33..
        .3p2.....3p21. .211.3p2....... .322.....3221.
        .3p2.....3p21. .211.3pp2...... .322.....3221.
        .2pp2...2pp1.. ..211.2p2...... .2222...2221..
        ..2p2...2p1... ..211.2pp2..... ..222...221...
        ..222...221... ...11..222..... ..222...221...
        ..2233333221.. ...22333222.... ..2233333221..
        .233333222221. ..2333322222... .233333222221.
        .222222222221. .222222222222.. .222222222221.
        .22W#2222W#21. .2222222W#222.. .222222222221.
        222##2222##221 .2222222##222p. 22222222222211
        2pp##WppW##pp1 .122222p##WWWW. 12222222222111
        .12WWWWWWWW21. ..1222WWWWWWc.. .112222221111.
        ..1cWW##WWc1.. ...111cWWWcc... ...11111111...
    """,
    tails="""
        ....... ....... ..... .....
        ....... ....WW. ..... .....
        ....WW. ...WWWc .WW.. ..WW.
        ...WWWc ...WWcc WWWc. .WWWc
        ...WWcc ....cc. WWcc. .WWcc
        ....cc. ....... .cc.. ..cc.
    """,
)

MOLE = Animal(
    inks={
        **_SHARED,
        **inks("0123ksS", ramp("503038 805448 b07c60 d0a080 ffb0b8 188870 40d0a0")),
        **inks("bgGYnm", ramp("9c5428 e08c28 ffd040 fff8c0 e0507c 8088a8")),
    },
    heads="""
        .....mmmm..... .....YYGG..... .....YYGG.....
        ...YmWWWWmG... ...YYGGGGGmW.. ...YYGYGGGg...
        ..YGmWWWWmGg.. ..YGGGGGGGmWW. ..YGGGYGGGGg..
        .YGGGmmmmGGGg. .YGGGGGGGGmW.. .YbbbbbbbbbbG.
        YGGGGGGGGGGGGg gGGGGGGGGGGGG. YGGGGGGGGGGGGg
        .111111111111. .11111111111.. .gggggggggggg.
        .222#2222#221. .2222222#222.. .111111111111.
        2222#2pp2#2221 22222222#233pp 22222222222211
        22223pWpp32221 1222222223ccpn 12222222222111
        .123cnppnc321. .11222223ccc.. .112222221111.
        ..11ccWWcc11.. ...11111ccW... ...11111111...
    """,
    tails="""
        ....... ....... ..... .....
        ....... ....... ..... .....
        ...p... ....... ..... .....
        ...pp.. ....... ..p.. ..p..
        ....ppn ...pppn .pp.. ..pp.
        ....... ..pp... .n... ...n.
    """,
)

RACCOON = Animal(
    inks={**_SHARED, **inks("0123ksSmc", ramp("404058 707890 a0a8b8 d0d4dc 504c68 b02c48 ff5058 444060 c8c8d8"))},
    heads="""
        .WW........WW. ..cc...WW..... .WW........WW.
        WmmW......WmmW .c11c.WmmW.... W22W......W21W
        Wmm23311332mmW .c1123Wmm23... 22223333332221
        .2333311222221 .223333222223. .223333322221.
        .2WWWW11WWWW1. .22222WWWWWW1. .222222222221.
        2mmmmm11mmmmm1 .222mmmmmmmmm. 22222222222221
        mmmW#mmmm#Wmmm 22mmmmmmW#mmm. m222222222221m
        mmmW#mmmm#Wmmm WWmmmmmmW#mWW# W122222222211W
        WmmmmW##Wmmmmc .WWWWmmmmmWWWW WW1222222211cc
        .cWWWWWWWWWWc. WWcWWWWWWWWWc. .c1122222111c.
        ...ccWWWWcc... ...ccWWWccc... ...11111111...
    """,
    tails="""
        .mm.... ....... .mmm. .mmm.
        mmm3... ....... 33332 33332
        m333m.. .m3m3.. mmmmm mmmmm
        .33mm3. mm3m3m2 33322 33322
        .2mm33m mm2m2m2 mmmmm mmmmm
        ..m22mm ..2m2m. .221. .221.
    """,
    eyelids="mW",
)

TORTOISE = Animal(
    inks={
        **_SHARED,
        **inks("0123ksS", ramp("306030 68982c a8cc40 dcec80 68982c c8c8d8 ffffff")),
        **inks("WcdbgYRr", ramp("fff0b0 e0c070 60301c a85c28 e09838 ffd878 ff5058 b02c48")),
    },
    heads="""
        ....333322.... ......33332... ....333322....
        ..3333222222.. ..R.33332222.. ..3333222222..
        .RRRRRRRRRRRr. ...RRRRRRRRRR. .RRRRRrrRRRRr.
        .222222222221. ..r.222222222. .22222RR22221.
        .22W#2222W#21. ....22222W#222 .2222R22R2221.
        .22##2222##21. ....22222##222 .222222222211.
        .2p##2222##p1. ....1222p##222 .122222222111.
        .1222#22#2221. .....122222000 ..1122221111..
        ..1133##3311.. ......1133331. ...11111111...
    """,
    tails="""
        ....... ....... ..... .....
        ....... ....... ..... .....
        ....... ....... ..... .....
        ....... ....... ..33. .33..
        ...32.. ..332.. ..2.. ..2..
        ..32... ....1.. ..... .....
    """,
    shells="""
        ....gggggggggggg.... ....ggggg.... .....gggggg.....
        ..ggdbbbbbbbbbbdbb.. ..ggdYggdbb.. ...ggdbbbbdbb...
        .gYgdbbbbbbbbbbdgbb. .gYgdgggdgbb. ..gYgbddddbgbb..
        .gggdbbbbbbbbbbdbbb. .gggdgbbdbbb. .gggbdYYggdbbbb.
        gddddbbbbbbbbbbddddb gdddddddddddb .ddddYggggbdddd.
        gYgbdbbbbbbbbbbdgbbb gYdYggdYggdbb gYggdggggbbdggbb
        gggbdbbbbbbbbbbdbbbb ggdggbdggbdbb gggbbdgbbbdgbbbb
        YYYYYbbbbbbbbbbYYYYg bbdbbbdbbbdbb YbbbdbddddbdbbbY
        .YggYbbbbbbbbbbYggg. YYYYYYYYYYYYg .YYYdbbbbbbdYYg.
        ...ggg........ggg... .ggggggggggg. ...gYYYYYYYYg...
    """,
)
