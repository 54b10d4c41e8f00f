"""Generated mazes. `recipes.py` names each kind, and the other modules carve them."""
