"""Draws a game for one viewer."""
