"""Text on the system's clipboard. It goes straight through SDL, as `pygame.scrap` garbles UTF-8 on Windows."""

import ctypes

from game.ui.sdl import sdl

sdl.SDL_GetClipboardText.restype = ctypes.c_void_p


def copied_text() -> str:
    text = ctypes.c_char_p(sdl.SDL_GetClipboardText())
    try:
        return (text.value or b"").decode(errors="replace")
    finally:
        sdl.SDL_free(text)


def copy_text(text: str) -> bool:
    """Whether it worked. On Windows, another program may be holding the clipboard."""
    return bool(sdl.SDL_SetClipboardText(text.encode()) == 0)
