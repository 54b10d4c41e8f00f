"""The window, and the crisp scaling of the canvas into it."""

import os
import warnings
from math import ceil

import pygame
from pygame import Rect, Surface

from game.errors import InputError
from game.ui.art import fine_print
from game.ui.art.palette import INK
from game.ui.art.sprites import window_icon
from game.ui.layout import CANVAS, Point

_DRIVER = "SDL_VIDEODRIVER"
_UNSEEN_DRIVERS = ("offscreen", "dummy")
_HEADLESS_SCALE = 2
_DESKTOP_MARGIN = 44  # A title bar.
_KEY_REPEAT_MS = 350, 40
_NO_DISPLAY = "there is no display to open a window on; `mazerace play --headless` races without one"


class Window:
    def __init__(self, *, headless: bool, fullscreen: bool) -> None:
        _start_video(headless)
        self._windowed_size = _scaled(_HEADLESS_SCALE) if headless else _opening_size()
        self._typing = False
        pygame.display.set_caption("Maze Race")
        pygame.display.set_icon(window_icon())
        self._open(fullscreen)
        self.canvas = Surface(CANVAS.size).convert()

    def set_fullscreen(self, fullscreen: bool) -> None:
        if fullscreen:
            self._windowed_size = self.surface.get_size()
        else:
            # On X11 the first request only leaves fullscreen, and the size is taken from a second.
            self._open(fullscreen)
            pygame.event.pump()
        self._open(fullscreen)

    def set_typing(self, typing: bool) -> None:
        if typing != self._typing:
            self._typing = typing
            self._set_up_keyboard()

    def offer_candidates_at(self, caret: Rect) -> None:
        """Tell an input method where on the canvas its list of characters belongs."""
        zoom = self.picture.width / CANVAS.width
        pygame.key.set_text_input_rect(Rect([round(length * zoom) for length in caret]).move(self.picture.topleft))

    @property
    def surface(self) -> Surface:
        return pygame.display.get_surface()

    def present(self) -> None:
        surface = self.surface
        if surface.get_size() != self._fitted_to:
            self._fit(surface.get_size())
        for bar in self._bars:
            surface.fill(INK, bar)
        target = surface.subsurface(self.picture)
        with fine_print.sharpened(self.canvas, target):
            self._scale_onto(target)
        pygame.display.flip()

    def _scale_onto(self, target: Surface) -> None:
        if self._enlarged:
            # Whole pixels first, then smoothed down: every pixel stays the same size, and only its edge blends.
            pygame.transform.scale(self.canvas, self._enlarged.get_size(), self._enlarged)
            target.blit(pygame.transform.smoothscale(self._enlarged, self.picture.size), (0, 0))
        else:
            pygame.transform.scale(self.canvas, self.picture.size, target)

    def to_canvas(self, point: Point) -> Point:
        picture = self.picture
        return (
            (point[0] - picture.x) * CANVAS.width // picture.width,
            (point[1] - picture.y) * CANVAS.height // picture.height,
        )

    def _open(self, fullscreen: bool) -> None:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # pygame-ce warns if a window manager picks another size; any will do.
            if fullscreen:
                pygame.display.set_mode(pygame.display.get_desktop_sizes()[0], pygame.FULLSCREEN)
            else:
                pygame.display.set_mode(self._windowed_size, pygame.RESIZABLE)
        self._set_up_keyboard()
        self._fit(self.surface.get_size())

    def _set_up_keyboard(self) -> None:
        if self._typing:
            pygame.key.start_text_input()
            pygame.key.set_repeat(*_KEY_REPEAT_MS)
        else:
            pygame.key.stop_text_input()  # Or an input method would swallow the keys.
            pygame.key.set_repeat()

    def _fit(self, size: Point) -> None:
        whole = Rect((0, 0), size)
        scale = min(whole.width / CANVAS.width, whole.height / CANVAS.height)
        # From double size up, a thin border is a better price than soft edges.
        scale = int(scale) if scale >= 2 else scale
        self._fitted_to = size
        self.picture = picture = Rect((0, 0), _scaled(scale))
        picture.center = whole.center
        picture.clamp_ip(whole)
        self._enlarged = None if scale == int(scale) else Surface(_scaled(ceil(scale)), depth=32)
        bars = [
            Rect(0, 0, whole.width, picture.top),
            Rect(0, picture.bottom, whole.width, whole.height - picture.bottom),
            Rect(0, 0, picture.left, whole.height),
            Rect(picture.right, 0, whole.width - picture.right, whole.height),
        ]
        self._bars = [bar for bar in bars if bar.width and bar.height]


def _start_video(headless: bool) -> None:
    # Signals stay with Python, so that Ctrl-C is an interrupt and not a quiet quit.
    os.environ.setdefault("SDL_NO_SIGNAL_HANDLERS", "1")
    # The game draws what an input method is composing, and leaves the list of candidates to the system.
    os.environ.setdefault("SDL_IME_SHOW_UI", "1")
    asked_for = os.environ.get(_DRIVER)
    if pygame.display.get_init() and pygame.display.get_driver() in set(_UNSEEN_DRIVERS) - {asked_for}:
        pygame.display.quit()  # An earlier headless run in this process.
    try:
        if headless:
            os.environ[_DRIVER] = "dummy"
        pygame.display.init()
    except pygame.error as error:
        raise InputError(f"{_NO_DISPLAY} ({error})") from error
    finally:
        os.environ.pop(_DRIVER, None)
        os.environ.update({_DRIVER: asked_for} if asked_for else {})
    driver = pygame.display.get_driver()
    if not headless and driver in _UNSEEN_DRIVERS and driver != asked_for:
        raise InputError(_NO_DISPLAY)
    if driver == "x11":
        # X11 shows shared memory directly. SDL's default goes by way of OpenGL, at many times the cost.
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")


def _opening_size() -> Point:
    width, height = pygame.display.get_desktop_sizes()[0]
    scale = min(width / CANVAS.width, (height - _DESKTOP_MARGIN) / CANVAS.height)
    return _scaled(int(scale) if scale >= 2 else scale)


def _scaled(scale: float) -> Point:
    return max(1, int(CANVAS.width * scale)), max(1, int(CANVAS.height * scale))
