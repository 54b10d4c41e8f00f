"""The browser of level files, for the Custom screen and the editor."""
