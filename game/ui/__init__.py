"""The only home of pygame: the loop, input, sound, drawing and screens."""

import os
import sys

# These must be in place before pygame is first imported.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")

if "pkg_resources" not in sys.modules:
    # pygame does not need pkg_resources. If it can import it, it warns, and its own import takes half as long again.
    sys.modules["pkg_resources"] = None  # type: ignore[assignment]
    try:
        import pygame  # noqa: F401
    finally:
        del sys.modules["pkg_resources"]
