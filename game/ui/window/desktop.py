"""What SDL 2 knows of the desktop and pygame does not pass on: taskbars, refresh rates and borderless fullscreen."""

import ctypes
from itertools import count

import pygame
from pygame import Rect

from game.ui.layout import Point
from game.ui.sdl import sdl

_FULLSCREEN_DESKTOP = 0x1001

sdl.SDL_GetWindowFromID.restype = ctypes.c_void_p


class _DisplayMode(ctypes.Structure):
    _fields_ = (
        *((name, ctypes.c_int) for name in ("format", "width", "height", "refresh_rate")),
        ("driver_data", ctypes.c_void_p),
    )


def work_area() -> Rect:
    """The part of the main monitor that taskbars and docks leave free."""
    area = (ctypes.c_int * 4)(0, 0, *pygame.display.get_desktop_sizes()[0])
    sdl.SDL_GetDisplayUsableBounds(0, area)
    return Rect(*area)


def refresh_rate() -> int:
    """The refresh rate of the window's monitor, in hertz, or 0 if it is unknown."""
    mode = _DisplayMode()
    sdl.SDL_GetCurrentDisplayMode(sdl.SDL_GetWindowDisplayIndex(_window()), ctypes.byref(mode))
    return int(mode.refresh_rate)


def show_window_at(corner: Point) -> None:
    sdl.SDL_SetWindowPosition(_window(), *corner)
    sdl.SDL_ShowWindow(_window())
    # On X11 the first call put the title bar at the corner, rather than the picture.
    sdl.SDL_SetWindowPosition(_window(), *corner)


def set_fullscreen(fullscreen: bool) -> None:
    """Cover the monitor that the window is on, in its present video mode, or go back to the old size and place."""
    sdl.SDL_SetWindowFullscreen(_window(), _FULLSCREEN_DESKTOP if fullscreen else 0)


def _window() -> ctypes.c_void_p:
    """The game's SDL window. SDL numbers windows from 1, and the game has only one at a time."""
    assert pygame.display.get_surface(), "no window is open"
    return ctypes.c_void_p(next(filter(None, map(sdl.SDL_GetWindowFromID, count(1)))))
