"""The only home of pygame: the loop, input, sound, drawing and screens."""

import os
import sys

# These must be in place before pygame is first imported.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")

if "pkg_resources" not in sys.modules:
    # pygame does well without it. With it, pygame warns, and takes half as long again to import.
    sys.modules["pkg_resources"] = None  # type: ignore[assignment]
    try:
        import pygame  # noqa: F401
    finally:
        del sys.modules["pkg_resources"]
