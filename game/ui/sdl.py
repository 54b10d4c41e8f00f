"""The copy of SDL 2 that pygame has loaded, for the calls that pygame does not pass on, and the clipboard.

The clipboard goes straight through SDL because `pygame.scrap` garbles UTF-8 on Windows.
"""

import ctypes
import sys
from typing import Final

import pygame


def _loaded_by_pygame() -> ctypes.CDLL:
    if sys.platform == "win32":
        # Loading SDL by name could find a second copy, which knows nothing of the window.
        find = ctypes.WinDLL("kernel32").GetModuleHandleW
        find.restype = ctypes.c_void_p
        return ctypes.CDLL("SDL2.dll", handle=find("SDL2.dll"))
    # Symbol lookup also searches the libraries that this module links to, which include SDL.
    return ctypes.CDLL(pygame.base.__file__)


sdl: Final = _loaded_by_pygame()


sdl.SDL_GetClipboardText.restype = ctypes.c_void_p


def copied_text() -> str:
    text = ctypes.c_char_p(sdl.SDL_GetClipboardText())
    try:
        return (text.value or b"").decode(errors="replace")
    finally:
        sdl.SDL_free(text)


def copy_text(text: str) -> bool:
    """Put text on the clipboard, and return whether that worked. On Windows another program may be holding it."""
    return bool(sdl.SDL_SetClipboardText(text.encode()) == 0)
