"""The name of a designer's game, which lasts while its text changes. Importing this compiles nothing."""

import re

PREFIX = "own-"  # so that none can be taken for a built-in game


def is_name(name: str) -> bool:
    return bool(re.fullmatch(rf"{PREFIX}[a-z0-9-]{{1,60}}", name))
