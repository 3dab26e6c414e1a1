"""Playbench: play, simulate and tune tabletop games.

The names here are the public API, and are kept working from release to release. Every other module may change.

>>> from core import design, simulate
>>> simulate(design("stressor", {"players": 2}), games=1000).metrics["score_mean"].value
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from core.errors import InputError

if TYPE_CHECKING:
    from core.api import claims, compare, design, link, simulate, solve, sweep

__all__ = ["InputError", "claims", "compare", "design", "link", "simulate", "solve", "sweep"]


def __getattr__(name: str) -> Any:
    """Import on first use, so that the home page and `--help` do not wait for numba."""
    if name not in __all__:
        raise AttributeError(f"module 'core' has no attribute '{name}'")
    return getattr(import_module("core.api"), name)
