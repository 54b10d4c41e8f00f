"""Keyboards, gamepads and the mouse, as presses of the game's buttons."""
