"""The bar along the bottom that says which key does what."""

from pygame import Rect, Surface

from game.language import cache_per_language
from game.ui.art.font import render, text_width
from game.ui.art.frames import frame
from game.ui.art.palette import DIM, INK, PANEL_LIGHT
from game.ui.layout import HINT_BAR
from game.ui.widgets.text import place

Hints = tuple[tuple[tuple[str, ...], str], ...]
"""The keys' names and a label, for each action."""

_KEYCAP_HEIGHT = 13
_WIDEST_GAP = 16


def draw_hints(canvas: Surface, hints: Hints) -> list[tuple[Rect, int, int]]:
    """Returns the areas that can be clicked, each with the numbers of its hint and of its key."""
    bar, areas = _bar(hints)
    place(canvas, bar, HINT_BAR.center)
    return areas


@cache_per_language(64)
def keycap(name: str) -> Surface:
    cap = frame("keycap", (max(_KEYCAP_HEIGHT, text_width(name) + 8), _KEYCAP_HEIGHT)).copy()
    place(cap, render(name, INK), (cap.get_width() // 2, 1), "midtop")
    return cap


@cache_per_language(8)
def _bar(hints: Hints) -> tuple[Surface, list[tuple[Rect, int, int]]]:
    bar = Surface(HINT_BAR.size).convert()
    bar.fill(INK)
    bar.fill(PANEL_LIGHT, (0, 0, HINT_BAR.width, 1))
    ink = sum(sum(keycap(name).get_width() + 1 for name in names) + 3 + text_width(label) for names, label in hints)
    gap = min(_WIDEST_GAP, (HINT_BAR.width - ink) // (len(hints) + 1))
    x, middle = (HINT_BAR.width - ink - gap * (len(hints) - 1)) // 2, HINT_BAR.height // 2
    areas = []
    for hint, (names, label) in enumerate(hints):
        caps = []
        for name in names:
            caps.append(place(bar, keycap(name), (x, middle), "midleft"))
            x = caps[-1].right + 1
        words = place(bar, render(label, DIM), (x + 3, middle + 1), "midleft")
        caps[-1].union_ip(words)
        areas += [(cap.move(HINT_BAR.topleft), hint, key) for key, cap in enumerate(caps)]
        x = words.right + gap
    return bar, areas
