"""Drawing a maze and what happens in it."""
