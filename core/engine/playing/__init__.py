"""Play games: one move at a time, many in a row, or in a bot's imagination."""
