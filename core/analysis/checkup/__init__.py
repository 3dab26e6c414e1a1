"""The check-up: what is wrong with a design, whether that depends on who plays, and what would help."""
