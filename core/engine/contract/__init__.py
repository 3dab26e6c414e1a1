"""What a game declares, and what shared code may ask of it."""
