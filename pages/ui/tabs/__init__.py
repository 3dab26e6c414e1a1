"""The tabs of a game's page. None imports another."""
