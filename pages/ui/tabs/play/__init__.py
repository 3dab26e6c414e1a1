"""The Play tab: one game, a move at a time."""
