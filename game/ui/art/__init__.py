"""The pictures in `assets/`, ready to draw."""
