"""The copy of SDL 2 that pygame has loaded, for the calls that pygame does not pass on."""

import ctypes
import sys
from typing import Final

import pygame


def _loaded_by_pygame() -> ctypes.CDLL:
    if sys.platform == "win32":
        # Loading it by name could find a second copy, which knows nothing of the window.
        find = ctypes.WinDLL("kernel32").GetModuleHandleW
        find.restype = ctypes.c_void_p
        return ctypes.CDLL("SDL2.dll", handle=find("SDL2.dll"))
    return ctypes.CDLL(pygame.base.__file__)  # The libraries that it is linked to are searched too.


sdl: Final = _loaded_by_pygame()
