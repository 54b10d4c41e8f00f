"""The window, and the place of the canvas in it."""

import os
import warnings
from functools import partial

import pygame
from pygame import Rect, Surface

from game.errors import InputError
from game.language import tr
from game.ui.art import sharp_chinese
from game.ui.art.palette import INK
from game.ui.art.sprites import window_icon
from game.ui.layout import CANVAS, Point
from game.ui.window import desktop
from game.ui.window.dirty_rectangles import Changes
from game.ui.window.scaling import Scaler

_DRIVER = "SDL_VIDEODRIVER"
_UNSEEN_DRIVERS = ("offscreen", "dummy")
_HEADLESS_SCALE = 2
_TITLE_BAR = 44
_KEY_REPEAT_MS = 350, 40
_NO_DISPLAY = tr("there is no display to open a window on; `mazerace play --headless` races without one")


class Window:
    def __init__(self, *, headless: bool, fullscreen: bool) -> None:
        _start_video(headless)
        self._typing = False
        pygame.display.set_caption("Maze Race")
        pygame.display.set_icon(window_icon())
        place = Rect((0, 0), _scaled(_HEADLESS_SCALE)) if headless else _opening_place(desktop.work_area())
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # pygame-ce warns if a window manager picks another size; any will do.
            pygame.display.set_mode(place.size, pygame.RESIZABLE | pygame.HIDDEN)
        desktop.show_window_at(place.topleft)
        self.set_fullscreen(fullscreen)
        self._set_up_keyboard()
        self.canvas = Surface(CANVAS.size).convert()
        self._changes, self._forgotten = Changes(self.canvas), True
        self._fit(self.surface.get_size())

    def set_fullscreen(self, fullscreen: bool) -> None:
        desktop.set_fullscreen(fullscreen)

    def set_typing(self, typing: bool) -> None:
        if typing != self._typing:
            self._typing = typing
            self._set_up_keyboard()

    def offer_candidates_at(self, caret: Rect) -> None:
        """Tell an input method where the caret is, so that its list of candidates appears there."""
        zoom = self.picture.width / CANVAS.width
        pygame.key.set_text_input_rect(Rect([round(length * zoom) for length in caret]).move(self.picture.topleft))

    @property
    def surface(self) -> Surface:
        return pygame.display.get_surface()

    def present(self) -> None:
        surface = self.surface
        if surface.get_size() != self._fitted_to:
            self._fit(surface.get_size())
        target, areas = surface.subsurface(self.picture), self._changes.take()
        if self._forgotten or (areas and not self._scaler.works_by_parts):
            areas = [CANVAS]
        if self._forgotten:
            surface.fill(INK)
        drawn = sharp_chinese.enlarge(self.canvas, areas, target, partial(self._scaler.draw, target))
        pygame.display.update(
            [surface.get_rect()] if self._forgotten else [area.move(self.picture.topleft) for area in drawn]
        )
        self._forgotten = False

    def forget_picture(self) -> None:
        """The desktop may have lost what the window showed, so the next picture is shown whole."""
        self._forgotten = True

    def to_canvas(self, point: Point) -> Point:
        picture = self.picture
        return (
            (point[0] - picture.x) * CANVAS.width // picture.width,
            (point[1] - picture.y) * CANVAS.height // picture.height,
        )

    def _set_up_keyboard(self) -> None:
        if self._typing:
            pygame.key.start_text_input()
            pygame.key.set_repeat(*_KEY_REPEAT_MS)
        else:
            pygame.key.stop_text_input()  # An active input method would swallow the game's keys.
            pygame.key.set_repeat()

    def _fit(self, size: Point) -> None:
        whole = Rect((0, 0), size)
        scale = min(whole.width / CANVAS.width, whole.height / CANVAS.height)
        self._fitted_to = size
        self.picture = picture = Rect((0, 0), _scaled(scale))
        picture.center = whole.center
        picture.clamp_ip(whole)
        self._scaler = Scaler(self.canvas, picture.size)
        self.forget_picture()


def _start_video(headless: bool) -> None:
    # Signals stay with Python, so that Ctrl-C is an interrupt and not a quiet quit.
    os.environ.setdefault("SDL_NO_SIGNAL_HANDLERS", "1")
    # The game draws what an input method is composing, and leaves the list of candidates to the system.
    os.environ.setdefault("SDL_IME_SHOW_UI", "1")
    # Without this, Windows would stretch the window by the desktop's scaling, and blur it.
    os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
    asked_for = os.environ.get(_DRIVER)
    if pygame.display.get_init() and pygame.display.get_driver() in set(_UNSEEN_DRIVERS) - {asked_for}:
        pygame.display.quit()  # An earlier headless run in this process left the dummy driver active.
    try:
        if headless:
            os.environ[_DRIVER] = "dummy"
        pygame.display.init()
    except pygame.error as error:
        raise InputError(tr("{no_display} ({error})", no_display=_NO_DISPLAY, error=error)) from error
    finally:
        os.environ.pop(_DRIVER, None)
        os.environ.update({_DRIVER: asked_for} if asked_for else {})
    driver = pygame.display.get_driver()
    if not headless and driver in _UNSEEN_DRIVERS and driver != asked_for:
        raise InputError(_NO_DISPLAY)
    if driver == "x11":
        # X11 shows shared memory directly. SDL's default goes by way of OpenGL, at many times the cost.
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")


def _opening_place(work_area: Rect) -> Rect:
    """Centre the window. From double size up its scale is a whole number, which is the quickest to draw."""
    room = Rect(work_area.x, work_area.y + _TITLE_BAR, work_area.width, work_area.height - _TITLE_BAR)
    scale = min(room.width / CANVAS.width, room.height / CANVAS.height)
    place = Rect((0, 0), _scaled(int(scale) if scale >= 2 else scale))
    place.center = room.center
    return place.clamp(room)


def _scaled(scale: float) -> Point:
    return max(1, round(CANVAS.width * scale)), max(1, round(CANVAS.height * scale))
