"""Nine-slice frames. The middle row and column are the ones that stretch."""

from assets.scripts.art.pixels import Strips, draw, inks, mix, ramp
from game.ui.art.palette import DIM, GOLD, INK, PANEL, PANEL_LIGHT, TEXT

INKS = {
    "#": INK,
    "d": mix(INK, PANEL, 0.45),
    "p": PANEL,
    "m": mix(PANEL, PANEL_LIGHT, 0.5),
    "l": PANEL_LIGHT,
    "h": mix(PANEL_LIGHT, DIM, 0.45),
    "D": DIM,
    "T": TEXT,
    "t": mix(TEXT, DIM, 0.25),
    "G": GOLD,
    **inks("YgoFfe", ramp("fff4b8 d88c30 8c4c2c 6c5cb0 54469a 40347c")),
}
MAPS = {
    "panel": """
        .###########.
        #YGGghhhGGGg#
        #Ggdddddddgo#
        #Gdpppppppdo#
        #gdpppppppdo#
        #hdpppppppdl#
        #hdpppppppdl#
        #hdpppppppdl#
        #Gdpppppppdg#
        #Gdpppppppdo#
        #Ggdddddddgo#
        #gooolllgooo#
        .###########.
    """,
    "button": """
        ..#####..
        .#hhhhh#.
        #hmmmmml#
        #lmmmmml#
        #lmmmmml#
        #lmmmmml#
        #pmmmmmp#
        .#ppppp#.
        ..#####..
    """,
    "button-focus": """
        ..#####..
        .#YYYYY#.
        #YGFFFGG#
        #GFffffG#
        #GfffffG#
        #GfffffG#
        #gGeeeGg#
        .#ggggg#.
        ..#####..
    """,
    "inset": """
        .###.
        ####m
        #dddm
        #dddm
        .mmm.
    """,
    "keycap": """
        .#####.
        #tTTTt#
        #TTTTT#
        #TTTTT#
        #TTTTT#
        #DtttD#
        .#####.
    """,
}


def frames() -> Strips:
    return {style: [draw(pixel_map, INKS)] for style, pixel_map in MAPS.items()}
