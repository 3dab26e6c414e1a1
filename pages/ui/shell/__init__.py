"""The router, the server's addresses, and the page of a game."""
