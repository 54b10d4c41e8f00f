"""Interface icons, at most 12×12 with their outlines."""

from assets.scripts.art.pixels import Strips, draw, inks, mix, outlined, ramp
from game.ui.art.palette import DIM, GOLD, GOOD, INK, PANEL, PANEL_LIGHT, PLAYER_COLORS, ROBOT_COLOR, TEXT, TWIN_COLOR

INKS = {
    "#": INK,
    "W": TEXT,
    "G": GOLD,
    "p": PANEL,
    "P": mix(PANEL_LIGHT, DIM, 0.3),
    "O": PLAYER_COLORS[0],
    "V": PLAYER_COLORS[1],
    "C": ROBOT_COLOR,
    "T": TWIN_COLOR,
    "E": GOOD,
    **inks("bgY", ramp("9c5428 e08c28 fff8c0")),
    **inks("rRq", ramp("b02c48 ff5868 ffb0b0")),
    **inks("dml", ramp("444868 8088a8 c8d0e4")),
    **inks("1234", ramp("801c80 d030a0 ff68c0 ffc8ec")),
    **inks("ovcBteh", ramp("c8522c 9468d8 48a8c4 3c68c8 d05c98 409c48 ffc078")),
}
MAPS = {
    "heart": ".RR...RR. RqqR.RRRr RqRRRRRRr RRRRRRRRr .RRRRRRr. ..RRRRr.. ...RRr... ....r....",
    "heart-empty": ".PP...PP. PppP.PppP PpppPpppP PpppppppP .PpppppP. ..PpppP.. ...PpP... ....P....",
    "gem-icon": "..44443.. .4W43332. 444433222 .3332221. ..33221.. ...321... ....2....",
    "key-icon": ".YYG...... YG.gG..... Y...GYGGGG GG.Gg..g.g .ggg...g.g",
    "flag": "GWWddWWdd GWWddWWdd GddWWddWW GddWWddWW GWWddWWdd GWWddWWdd g........ g........ g........ b........",
    "clock": "..lllll.. .lWW#WWm. lWWW#WWWm lWWW#WWWm lWWW###Wm lWWWWWWWm lWWWWWWWm .mWWWWWm. ..mmmmm..",
    "lock": "..lllm.. .lm..md. .l....d. .l....d. YYYYYYYG YGG##GGg YGG##GGg YGGG#GGg Gggggggg",
    "folder": "gggg...... gggggggggb gWWWWWWWWb YYYYYYYYYG YGGGGGGGGg YGGGGGGGGg YGGGGGGGGg Gggggggggg",
    "file": "WWWWWl.. WWWWWll. WmmWWlll WWWWWWWW WmmmmmWl WWWWWWWl WmmmmmWl WWWWWWWl llllllll",
    "warning": "....YG.... ...YGGg... ...Y##g... ..YG##Gg.. ..YG##Gg.. .YGGGGGGg. .YGG##GGg. YGGGGGGGGg gggggggggg",
    "player-icon": "oo......oo OqO....OqO OqOOOOOOqO OOOOOOOOOO OO#OOOO#OO OO#OOOO#OO WWWW##WWWW .WWWWWWWW. ...WWWW...",
    "player2-icon": """
        .VV....VV. .Vq....qV. .Vq....qV. .VV....VV. .VVVVVVVV. VVVVVVVVVV VV#VVVV#VV VV#WqqW#VV vVWWWWWWVv .vvWWWWvv.
    """,
    "robot-icon": "....RR.... ....mm.... .WWWWWWWC. CCCCCCCCCc C########c C#YY##YY#c C#YY##YY#c C########c .Cccccccc.",
    "twin-icon": ".G......G. ..m....m.. .WWWWWWWT. TTTTTTTTTt T########t T#YY##YY#t T#YY##YY#t T########t .Tttttttt.",
    "block-icon": "lhhhhhhhl hOOOOOOOo hOWOOOWOo hOWWWWWOo hOOWWWOOo hOOOWOOOo lhhhhhhhl moooooood dbbbbbbbd",
    "bank-icon": "ggggggggb .lBBBBBm. .lYGGGGm. ..lGGGm.. ...lGm... ..lBGBm.. .lBBGBBm. .lYGGGGm. ggggggggb",
    "boss-icon": "Y...G...G YG.GGG.Gg GGGGGGGGg qRRRRRRRr R##RRR##r R#Y#R#Y#r RR##R##Rr .RRRRRRr. .rWrWrWr.",
    "medal-win": """
        ..YYYYYG.. GGYGGGGggg G.YWGGGg.g G.YGGGGg.g .GYGGGGgg. ...GGGg... ....Gg.... ....Gg.... ..YGGGgg.. ..bbbbbb..
    """,
    "medal-par": """
        ...CCCc... ..CCCYYc.. .CCCYYccc. CCCYYccccc CCYYYYYYcc CCcccYYccc CcccYYcccc .ccYYcccc. ..cYcccc.. ...cccc...
    """,
    "medal-gems": """
        ...YYYG... ..Y####g.. .Y#4443#g. Y#4W4332#g Y#443322#g Y##3321##g G###32###g .G######g. ..g####g.. ...gggg...
    """,
    "medal-empty": """
        ...PPPP... ..PppppP.. .PppppppP. PppppppppP PpppPPpppP PpppPPpppP PppppppppP .PppppppP. ..PppppP.. ...PPPP...
    """,
}


def icons() -> Strips:
    return {name: [outlined(draw(pixel_map, INKS))] for name, pixel_map in MAPS.items()}
