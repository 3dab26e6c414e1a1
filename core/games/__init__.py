"""The games, a folder each. `core.registry` lists them."""
