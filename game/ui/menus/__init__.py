"""The title screen, and the screens on which the player picks what to play."""
