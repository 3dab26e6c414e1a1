"""People at a table: the match that they share, and each device's view of it."""
