"""The only home of pygame: the loop, input, sound, drawing and screens."""

import os
import warnings

# These must be in place before pygame is first imported.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
warnings.filterwarnings("ignore", message=".*pkg_resources.*")
