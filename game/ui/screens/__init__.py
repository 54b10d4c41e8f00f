"""The race screen, the screens around a race, and those shared by every mode, such as dialogs and settings."""
