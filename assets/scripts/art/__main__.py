"""Draws every picture, into `assets/images/` or the folder given."""

import sys
from pathlib import Path

from assets.scripts.art.backdrops import BACKDROPS
from assets.scripts.art.blocks import blocks
from assets.scripts.art.emotes import emotes
from assets.scripts.art.font import font
from assets.scripts.art.frames import frames
from assets.scripts.art.icons import icons
from assets.scripts.art.logo import logo, window_icon
from assets.scripts.art.mechanisms import mechanisms
from assets.scripts.art.perks import perks
from assets.scripts.art.props import props
from assets.scripts.art.racers import racers
from assets.scripts.art.sheets import save_picture, save_sheet
from assets.scripts.art.tiles import tiles
from assets.scripts.art.trophy import trophy
from assets.scripts.art.worlds import WORLDS, high_contrast
from game.ui.art.font import DRAWN_SCALES
from game.ui.art.sprite_sheets import IMAGES


def draw_all(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for scale in DRAWN_SCALES:
        save_sheet(folder, f"font-{scale}", font(scale))
    for theme, world in WORLDS.items():
        save_sheet(folder, f"tiles-{theme}", tiles(world))
        save_sheet(folder, f"tiles-{theme}-contrast", tiles(high_contrast(world)))
        save_picture(folder, f"backdrop-{theme}", BACKDROPS[theme]())
    for kind, strips in racers():
        save_sheet(folder, f"racer-{kind}", strips)
    large = {"logo": [logo()], "trophy": [trophy()]}
    save_sheet(folder, "props", props() | mechanisms() | blocks() | emotes() | perks() | icons() | large)
    save_sheet(folder, "frames", frames())
    save_picture(folder, "icon", window_icon())


if __name__ == "__main__":
    draw_all(Path(sys.argv[1]) if len(sys.argv) > 1 else IMAGES)
