"""A room: a match, its seats, and who sees what. On one device it is in memory; with guests it is in SQLite."""
