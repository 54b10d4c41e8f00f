"""The level editor, and the browser of level files that it shares with the Custom screen."""
