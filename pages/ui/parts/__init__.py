"""Pieces of a page that several tabs or games use."""
