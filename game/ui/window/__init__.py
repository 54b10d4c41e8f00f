"""The window, and how the canvas is enlarged into it."""
