"""The file browser, for the Custom screen, the replays and the editor."""
